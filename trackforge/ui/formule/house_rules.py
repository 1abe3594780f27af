"""Formule's house rules: what tyres buy, the die, the return from the verge, and a car's tyres."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QRadioButton, QSpinBox

from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.house_rules import DIE_FACES, is_assumed
from trackforge.base.i18n import N_, _
from trackforge.base.speeds import MAX_SPEED, SPEED_STEP
from trackforge.ui.house_rules.section import (
    ASSUMED,
    HouseRulesForm,
    HouseRulesSection,
    assumed_tip,
    column_title,
)
from trackforge.ui.widgets.basic import label, named

_SPEEDS = range(SPEED_STEP, MAX_SPEED + 1, SPEED_STEP)


def _sections(standard: FormuleRules) -> list[list[HouseRulesSection]]:
    return [
        [_SpeedChangeSection(standard)],
        [_DieSection(standard)],
        [_VergeReturnSection(standard)],
        [_TyresSection(standard)],
    ]


class _SpeedChangeSection(HouseRulesSection):
    """The top speed and the tyres that each change of speed costs.

    Columns past the top speed are hidden, not dropped, so lowering it loses nothing.
    """

    def __init__(self, standard: FormuleRules) -> None:
        super().__init__(standard, _("Tyres for a change of speed"))
        self._top = named("top_speed", QComboBox())
        self._top.setAccessibleName(_("Top speed"))
        mark = ASSUMED if is_assumed(standard, "top_speed") else ""
        self._top.addItems([_("{speed} km/h").format(speed=speed) + mark for speed in _SPEEDS])
        self._top.setMaxVisibleItems(len(_SPEEDS))
        self._top.setToolTip(assumed_tip() if mark else "")
        top_row = QHBoxLayout()
        top_row.addWidget(label(_("Top speed")))
        top_row.addWidget(self._top)
        top_row.addStretch()
        self.column.insertLayout(0, top_row)
        self._titles = [column_title(str(speed)) for speed in _SPEEDS]
        self.grid.addWidget(label(_("Change, km/h")), 0, 0)
        for column, title in enumerate(self._titles, 1):
            self.grid.addWidget(title, 0, column)
        self._faster = self._table(1, "speeding_up", _("Faster"), _("Faster by {speed} km/h"))
        self._slower = self._table(2, "braking", _("Slower"), _("Slower by {speed} km/h"))
        self.grid.setColumnStretch(len(_SPEEDS) + 1, 1)
        self._top.currentIndexChanged.connect(self._follow_top_speed)

    def _table(self, row: int, field: str, caption: str, meaning: str) -> list[QSpinBox]:
        boxes = [self.number(field, meaning.format(speed=s), at) for at, s in enumerate(_SPEEDS)]
        self.grid.addWidget(label(caption), row, 0)
        for column, box in enumerate(boxes, 1):
            self.grid.addWidget(box, row, column)
        return boxes

    def _follow_top_speed(self) -> None:
        for at, column in enumerate(zip(self._titles, self._faster, self._slower, strict=True)):
            for widget in column:
                widget.setVisible(at <= self._top.currentIndex())
        self.edited.emit()

    def fill(self, rules: FormuleRules) -> None:
        standard = self.standard
        assert isinstance(standard, FormuleRules)
        # Past its end a table goes on as the standard one does: doubling, or one more a step.
        faster = [*rules.speeding_up, *standard.speeding_up[len(rules.speeding_up) :]]
        slower = [*rules.braking, *standard.braking[len(rules.braking) :]]
        while len(faster) < len(_SPEEDS):
            faster.append(2 * faster[-1])
            slower.append(slower[-1] + 1)
        for box, cost in zip(self._faster + self._slower, faster + slower, strict=True):
            box.setValue(cost)
        self._top.setCurrentIndex(_SPEEDS.index(rules.top_speed))
        self._follow_top_speed()

    def read(self) -> dict[str, Any]:
        steps = self._top.currentIndex() + 1
        return {
            "top_speed": steps * SPEED_STEP,
            "speeding_up": _values(self._faster[:steps]),
            "braking": _values(self._slower[:steps]),
        }


class _DieSection(HouseRulesSection):
    def __init__(self, standard: FormuleRules) -> None:
        super().__init__(standard, _("The die for speeding in a bend"))
        faces = range(1, DIE_FACES + 1)
        meaning = _("Tyres for a throw of {face}")
        self._tyres = [self.number("die_tyres", meaning.format(face=f), f - 1) for f in faces]
        self._off = [named(f"off_faces[{face}]", QCheckBox()) for face in faces]
        for row, caption in enumerate([_("Throw"), _("Tyres lost"), _("Goes off instead")]):
            self.grid.addWidget(label(caption), row, 0)
        for face, tyres, off in zip(faces, self._tyres, self._off, strict=True):
            self.grid.addWidget(column_title(str(face)), 0, face)
            self.grid.addWidget(tyres, 1, face)
            self.grid.addWidget(off, 2, face, Qt.AlignmentFlag.AlignCenter)
            off.setAccessibleName(_("A throw of {face} puts the car off").format(face=face))
            off.toggled.connect(tyres.setDisabled)
            off.toggled.connect(self.edited)
        self.grid.setColumnStretch(DIE_FACES + 1, 1)

    def fill(self, rules: FormuleRules) -> None:
        for face, (tyres, off) in enumerate(zip(self._tyres, self._off, strict=True), 1):
            tyres.setValue(rules.die_tyres[face - 1])
            off.setChecked(face in rules.off_faces)

    def read(self) -> dict[str, Any]:
        off_faces = tuple(face for face, off in enumerate(self._off, 1) if off.isChecked())
        return {"die_tyres": _values(self._tyres), "off_faces": off_faces}


class _VergeReturnSection(HouseRulesSection):
    def __init__(self, standard: FormuleRules) -> None:
        super().__init__(standard, _("Returning from the verge"))
        captions = {
            VergeReturn.WHOLE_TURN: _("Whole turn: the car only steps onto the cell beside it"),
            VergeReturn.RUNNING: _(
                "Running: the car drives off at once, so going off costs little"
            ),
        }
        self._buttons: dict[VergeReturn, QRadioButton] = {}
        for row, (value, caption) in enumerate(captions.items()):
            button = self._buttons[value] = named(f"verge_return[{value}]", QRadioButton(caption))
            if value is standard.verge_return and is_assumed(standard, "verge_return"):
                button.setText(caption + ASSUMED)
                button.setToolTip(assumed_tip())
            self.grid.addWidget(button, row, 0)

    def fill(self, rules: FormuleRules) -> None:
        self._buttons[rules.verge_return].setChecked(True)

    def read(self) -> dict[str, Any]:
        (chosen,) = (value for value, button in self._buttons.items() if button.isChecked())
        return {"verge_return": chosen}


class _TyresSection(HouseRulesSection):
    def __init__(self, standard: FormuleRules) -> None:
        super().__init__(standard, _("A car’s tyres"))
        places = range(1, len(standard.grid_tyres) + 1)
        meaning = _("Tyres on grid place {place}")
        self._start = [self.number("grid_tyres", meaning.format(place=p), p - 1) for p in places]
        self._pits = self.number("pit_tyres", _("Tyres after a pit stop"))
        for row, caption in enumerate([_("Grid place"), _("At the start"), _("After a pit stop")]):
            self.grid.addWidget(label(caption), row, 0)
        for place, box in zip(places, self._start, strict=True):
            self.grid.addWidget(column_title(str(place)), 0, place)
            self.grid.addWidget(box, 1, place)
        self.grid.addWidget(self._pits, 2, 1)
        self.grid.setColumnStretch(len(places) + 1, 1)

    def fill(self, rules: FormuleRules) -> None:
        for box, tyres in zip(self._start, rules.grid_tyres, strict=True):
            box.setValue(tyres)
        self._pits.setValue(rules.pit_tyres)

    def read(self) -> dict[str, Any]:
        return {"grid_tyres": _values(self._start), "pit_tyres": self._pits.value()}


def _values(boxes: list[QSpinBox]) -> tuple[int, ...]:
    return tuple(box.value() for box in boxes)


HOUSE_RULES_FORM = HouseRulesForm(N_("House rules for Formule"), _sections)
