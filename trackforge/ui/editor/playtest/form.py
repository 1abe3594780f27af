"""What to race: how many times, with how many cars, laps and which drivers."""

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from trackforge.base.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.base.terms import MOST_IN_TERMS
from trackforge.course.formule import GRID
from trackforge.playtest.batch import MOST_RACES, usual_cars
from trackforge.track.model import Track
from trackforge.ui.editor.playtest.tester import Wishes, style_label
from trackforge.ui.widgets import label, named, spin_box

USUAL_RACES = 1000
_STYLES = None, *Style


class WishesForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._races = named("playtest-races", spin_box(1, MOST_RACES, 500))
        self._races.setValue(USUAL_RACES)
        self._races.setToolTip(_("Four times the races make the figures twice as sharp."))
        self._cars = named("playtest-cars", spin_box(1, len(GRID)))
        self._laps = named("playtest-laps", spin_box(1, MOST_IN_TERMS))
        self._style = named("playtest-drivers", QComboBox())
        self._style.addItems([style_label(style) for style in _STYLES])
        self._followed_cars: object = None
        self._followed_laps: object = None
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(1)
        titles = _("Races"), _("Cars"), _("Laps"), _("Drivers")
        fields = self._races, self._cars, self._laps, self._style
        for column, (title, field) in enumerate(zip(titles, fields, strict=True)):
            field.setAccessibleName(title)
            grid.addWidget(label(title), 0, column)
            grid.addWidget(field, 1, column)

    def follow(self, track: Track) -> None:
        """The cars and laps start from the track's own, whenever those change."""
        rules, laps = track.house_rules, track.route.terms.laps
        most, lap_range = len(GRID), (1, MOST_IN_TERMS)
        if isinstance(rules, GpRules):
            most, lap_range = rules.grid_places, (rules.least_laps, rules.most_laps)
        if self._followed_cars != (cars := (most, usual_cars(rules))):
            self._followed_cars = cars
            self._cars.setMaximum(most)
            self._cars.setValue(usual_cars(rules))
        if self._followed_laps != (laps, lap_range):
            self._followed_laps = laps, lap_range
            self._laps.setRange(*lap_range)
            self._laps.setValue(laps)

    def forget(self) -> None:
        self._followed_cars = self._followed_laps = None

    def wishes(self) -> Wishes:
        numbers = self._races, self._cars, self._laps
        for box in numbers:
            box.interpretText()  # a number still being typed takes effect
        races, cars, laps = (box.value() for box in numbers)
        return Wishes(races, cars, laps, _STYLES[self._style.currentIndex()])
