"""The list on which a referee ticks the cars that repeat their training run (G8)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QVBoxLayout

from trackforge.base.i18n import _
from trackforge.engine import GpRace, words
from trackforge.engine.gp.actions import Repeat
from trackforge.engine.gp.race import Phase
from trackforge.ui.gp.car_number import edited_number
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.game import PromptWidget
from trackforge.ui.play.prompt import ENTER, Prompt, TurnChoice

_ROW = 18
_OUT = QColor(224, 48, 30, 70)


class RepeatRow(NamedTuple):
    """A car that may still repeat its run."""

    text: str
    qualifies: bool
    ticked: bool
    toggle: Callable[[], object]


@dataclass(frozen=True)
class RepeatsPrompt(Prompt):
    """A prompt with the list of the cars that may repeat."""

    rows: tuple[RepeatRow, ...] = ()


class TrainingRepeats(QObject):
    """The ticks on the list, from which each driver's answer is given when the race asks."""

    changed = Signal()

    def __init__(self, controller: RaceController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._ticked: set[int] = set()
        self._typed = ""
        self._is_confirmed = False

    @property
    def _race(self) -> GpRace:
        race = self._controller.session.race
        assert isinstance(race, GpRace)
        return race

    @property
    def is_due(self) -> bool:
        return _asks_for_repeat(self._race)

    def prompt(self) -> RepeatsPrompt:
        race = self._race
        assert race.training
        undecided = race.training.undecided
        qualifiers = race.training.qualifiers()
        rows = (
            RepeatRow(
                f"{place}. {words.car_name(run.car, race.setup)}: {run.distance}",
                run.car in qualifiers,
                run.car in self._ticked,
                partial(self._toggle, run.car),
            )
            for place, run in enumerate(race.training.ranking(), 1)
            if run.car in undecided
        )
        if self._typed:
            text = _("Tick or untick car {number}").format(number=self._typed)
        else:
            text = _("Go on. Repeats: {count}").format(count=len(self._ticked & {*undecided}))
        return RepeatsPrompt(
            choices=(TurnChoice("repeats", text, partial(self.take_key, ENTER)),),
            hint=_(
                "Tick the cars that repeat their run, or type each number and Enter. "
                "A repeat costs a fee, and stands even if it is worse."
            ),
            has_close_up=False,
            takes_number=True,
            rows=tuple(rows),
        )

    def take_key(self, key: str) -> bool:
        if (typed := edited_number(self._typed, key)) is not None:
            self._typed = typed
            self.changed.emit()
        elif key != ENTER:
            return False
        elif self._typed:
            car, self._typed = int(self._typed), ""
            if self._race.training and car in self._race.training.undecided:
                self._toggle(car)
            else:
                self._controller.refuse(_("Car {car} is not on the list.").format(car=car))
        else:
            self._is_confirmed = True
            self.answer()
        return True

    def answer(self) -> None:
        """Answer for the drivers up to the next who repeats, as one step to undo."""
        if not (self._is_confirmed and self.is_due):
            return
        race = self._race.replay(self._race.setup, self._race.actions)
        while _asks_for_repeat(race):
            race.apply(Repeat(race.turn in self._ticked))
        self._controller.rewrite(race.actions, self._controller.session.kept)

    def _toggle(self, car: int) -> None:
        self._ticked ^= {car}
        self.changed.emit()


class RepeatList(PromptWidget):
    """The list with a box to tick for each car, in the order of training's result."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: tuple[RepeatRow, ...] = ()
        self._list = QListWidget()
        self._list.setObjectName("repeats")
        self._list.setAccessibleName(_("Repeated training"))
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.clicked.connect(lambda index: self._rows[index.row()].toggle())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._list)

    def show_prompt(self, prompt: Prompt) -> None:
        self.setVisible(isinstance(prompt, RepeatsPrompt))
        self._rows = prompt.rows if isinstance(prompt, RepeatsPrompt) else ()
        if self._list.count() != len(self._rows):
            self._list.clear()
            for _row in self._rows:
                item = QListWidgetItem(self._list)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                item.setSizeHint(QSize(0, _ROW))
            self._list.setFixedHeight(_ROW * len(self._rows) + 2 * self._list.frameWidth())
        for index, row in enumerate(self._rows):
            item = self._list.item(index)
            out = _("{run} – would not start").format(run=row.text)
            item.setText(row.text if row.qualifies else out)
            item.setBackground(QBrush() if row.qualifies else _OUT)
            item.setCheckState(Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked)


def _asks_for_repeat(race: GpRace) -> bool:
    return (
        race.phase is Phase.TRAINING and not race.dice_due and Repeat(True) in race.legal_actions()
    )
