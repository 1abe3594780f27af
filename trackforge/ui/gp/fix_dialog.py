"""The dialog in which the jury puts a car where it stands, and sets its points and re-throws."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from trackforge.base.colours import colour_names
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.course.gp.spots import Spot, Zone
from trackforge.engine import words
from trackforge.engine.gp.actions import GpAction, SetPenalty, SetRethrows
from trackforge.engine.gp.jury import MAX_RETHROWS
from trackforge.engine.gp.traffic import GpCar
from trackforge.ui.gp.jury_desk import JuryDesk
from trackforge.ui.gp.landmarks import landmark
from trackforge.ui.gp.numbered_box import NumberedComboBox
from trackforge.ui.gp.placing import free_lanes, placed
from trackforge.ui.gp.rethrows import explain_driver, explain_stable
from trackforge.ui.gp.scene import swatch
from trackforge.ui.play.pictures import swatch_picture
from trackforge.ui.play.prompt import DANGEROUS
from trackforge.ui.widgets.basic import label, named, push_button, spin_box
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.theme import tint


class CarFixDialog(QDialog):
    """A dialog with one car's place and counts. Only what is changed goes into the record."""

    manual_page = "refereeing.md"

    def __init__(self, parent: QWidget, desk: JuryDesk) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Put a car right"))
        self.setMinimumWidth(460)
        self._desk, self._race = desk, desk.race
        race, terms = self._race, self._race.setup.terms
        self._cars, self._fields, self._lanes = (
            named(name, NumberedComboBox()) for name in ("fix-car", "fix-field", "fix-lane")
        )
        self._back = named("fix-back", QCheckBox(_("&Back in the race")))
        self._lap = named("fix-lap", spin_box(0, terms.laps))
        self._lap.setSpecialValueText(_("Still on the grid"))
        self._pitted = named("fix-pitted", QCheckBox(_("&Has made its pit stop")))
        self._points = named("fix-points", spin_box(0, terms.penalty_limit))
        self._rethrows = named("fix-rethrows", spin_box(0, MAX_RETHROWS))
        self._note = named("fix-note", label(wrap=True))
        self._note.setMinimumHeight(4 * self.fontMetrics().height())
        names = {entrant.number: excerpt(entrant.name) for entrant in race.setup.entrants}
        for car in sorted(race.cars):  # The number comes first, so that typing it finds the car.
            self._cars.addItem(f"{car} {names[car]}", car)
        for spot in race.spots.every:
            where = landmark(spot, race.setup.course)
            self._fields.addItem(f"{spot.field} · {where}" if spot.zone is Zone.ROAD else where)
        self._lay_out()
        self._cars.setCurrentIndex(
            self._cars.findData(race.log[-1].car if race.moves else race.turn)
        )
        self._show_car()
        self._cars.currentIndexChanged.connect(self._show_car)
        self._fields.currentIndexChanged.connect(self._show_field)
        for box in self._fields, self._lanes:
            box.activated.connect(lambda: self._back.setChecked(True))

    def _lay_out(self) -> None:
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self._record)
        buttons.rejected.connect(self.reject)
        pick = push_button("fix-pick", _("&Click its place on the board"), self._pick)
        pick.setAutoDefault(False)
        pick.setEnabled(not self._race.over)
        form = QFormLayout(self)
        form.addRow(_("Car:"), self._cars)
        form.addRow("", self._back)
        form.addRow(_("Field:"), self._fields)
        form.addRow(_("Lane, from the left:"), self._lanes)
        form.addRow("", pick)
        form.addRow(_("Lap:"), self._lap)
        form.addRow("", self._pitted)
        form.addRow(_("Penalty points:"), self._points)
        form.addRow(_("Re-throws left:"), self._rethrows)
        form.addRow(self._note)
        form.addRow(buttons)

    @property
    def _car(self) -> GpCar:
        return self._race.cars[self._cars.currentData()]

    @property
    def _spot(self) -> Spot:
        return self._race.spots.every[self._fields.currentIndex()]

    def _show_car(self) -> None:
        car, race = self._car, self._race
        self._back.setChecked(car.position is not None)
        self._back.setVisible(car.position is None)
        self._fields.setCurrentIndex(car.spot.index)
        self._show_field()
        self._pitted.setChecked(car.pitted)
        self._points.setValue(car.penalty)
        self._rethrows.setValue(car.rethrows)
        notes = [explain_driver(race, car.number), explain_stable(race, car.number)]
        notes.append(_("A change to the shared ones holds for the whole stable."))
        if car.position is None:
            notes.insert(0, _("Status: {status}.").format(status=words.status_name(car.status)))
        self._note.setText(" ".join(filter(None, notes)))
        tint(self._note, None)

    def _show_field(self) -> None:
        car, spot = self._car, self._spot
        self._lanes.clear()
        for lane in free_lanes(self._race, car.number, spot):
            colours = spot.lanes[lane - 1]
            text = f"{lane} · {colour_names(colours)}"
            self._lanes.addItem(swatch_picture(swatch(colours)), text, lane)
        own = self._lanes.findData(car.position.lane if car.position else 1)
        self._lanes.setCurrentIndex(max(own, 0))
        self._lap.setValue(placed(self._race, car.number, spot, 1).lap)

    def _counts(self) -> list[GpAction]:
        finish_typing(self)
        car, points, rethrows = self._car, self._points.value(), self._rethrows.value()
        counts: list[GpAction] = [SetPenalty(car.number, points)] * (points != car.penalty)
        return counts + [SetRethrows(car.number, rethrows)] * (rethrows != car.rethrows)

    def _placing(self) -> list[GpAction]:
        car, lane = self._car, self._lanes.currentData() or 1
        lap, pitted = self._lap.value(), self._pitted.isChecked()
        before = car.spot, car.position and car.position.lane, car.crossings, car.pitted
        if not self._back.isChecked() or (self._spot, lane, lap, pitted) == before:
            return []
        return [replace(placed(self._race, car.number, self._spot, lane), lap=lap, pitted=pitted)]

    def _record(self) -> None:
        counts, placing = self._counts(), self._placing()
        # Points must come down before a retired car is back, and reach the limit where it stands.
        retires = self._car.penalty < self._points.value() == self._points.maximum()
        self._apply(placing + counts if retires else counts + placing)

    def _pick(self) -> None:
        car = self._car.number
        if self._apply(self._counts()):
            self._desk.ask_where(car)

    def _apply(self, fixes: list[GpAction]) -> bool:
        if refusal := self._desk.refusal(fixes):
            self._note.setText(refusal)
            tint(self._note, DANGEROUS)
            return False
        self.accept()
        self._desk.put_right(fixes)
        return True
