"""What a player is asked, as data: the panel turns it into buttons and the board into marks."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from trackforge.drawing.places import BoardPlace
from trackforge.drawing.shapes import Figure
from trackforge.engine import Throw
from trackforge.playtest.game import Hint
from trackforge.ui.play.controller import RaceController

ENTER, BACKSPACE = "↵", "⌫"
"""The symbols of two keys of a turn; a letter or a digit is its own symbol."""

SAFE = "#1fa84f"
RISKY = "#f0a000"
DANGEROUS = "#e0301e"
NEUTRAL = "#8b93a1"
CHOSEN = "#c218d4"
"""Unlike any lane, kerb or verge."""


class MarkStyle(Enum):
    """The way in which a marked place is painted."""

    FAINT = auto()
    SOLID = auto()
    DOT = auto()
    """It leaves a lane's colour to be seen."""


class PlaceMark(NamedTuple):
    """A place that is lit on the board, with what a click on it does."""

    place: BoardPlace
    colour: str
    text: str = ""
    pick: Callable[[], object] | None = None
    style: MarkStyle = MarkStyle.SOLID


class OddsRow(NamedTuple):
    """Chances that add up to 1, each with its colour."""

    label: str
    shares: tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class TurnChoice:
    """One thing that the player may do now, which is shown as a button."""

    name: str
    text: str
    run: Callable[[], object]
    key: str = ""
    detail: str = ""
    bars: tuple[OddsRow, ...] = ()
    dangerous: bool = False
    """Whether it is likely to wreck the car or put it off. A key typed early never takes it."""
    swatch: tuple[str, ...] = ()
    """The colours that a small button shows beside its words."""


class ChoiceGroup(NamedTuple):
    """A row of small buttons, of which those that are already taken are shown pressed."""

    title: str
    choices: tuple[TurnChoice, ...]
    taken: tuple[str, ...] = ()
    """The names of the choices that stand."""


@dataclass(frozen=True)
class Prompt:
    """All that the turn panel and the board show to ask a player, or to tell of a move."""

    text: str = ""
    choices: tuple[TurnChoice, ...] = ()
    marks: tuple[PlaceMark, ...] = ()
    route: tuple[BoardPlace, ...] = ()
    focus: tuple[BoardPlace, ...] = ()
    """What the close-up shows."""
    bars: tuple[OddsRow, ...] = ()
    """Odds that belong to no one choice."""
    legend: tuple[tuple[str, str], ...] = ()
    """Colours and what they mean."""
    hint: str = ""
    default: int = 0
    """The choice that Enter takes."""
    signs: tuple[tuple[BoardPlace, Figure], ...] = ()
    """The board's signs that the marks and the route would hide, to be painted over them."""
    groups: tuple[ChoiceGroup, ...] = ()
    """Choices that have keys of their own, and that Enter never takes."""
    has_close_up: bool = True
    takes_number: bool = False
    """Whether digits now spell a car's number."""
    is_public: bool = False
    """Whether the projector shows the text too, because the whole table waits for the answer."""


class TurnPresenter(QObject):
    """The maker of one game's prompts, which holds what a player has picked but not yet done."""

    changed = Signal()
    """The player has picked something else, so the prompt is different."""

    def __init__(self, controller: RaceController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._typed: tuple[int, ...] = ()
        self._typed_in: object = None

    @property
    def dice_due(self) -> int:
        """How many real dice would be typed now."""
        return self._controller.session.race.dice_due

    @property
    def heading(self) -> str:
        """What is being asked, while the question is for all drivers and not for one."""
        return ""

    def cancel(self) -> bool:
        """Withdraw a question that the user has opened, and return whether there was one."""
        return False

    @property
    def typed(self) -> tuple[int, ...]:
        return self._typed if self._typed_in == self._controller.session.moment else ()

    def type_die(self, face: int) -> None:
        """Take one real die. The throw counts once its last die is typed."""
        self._set_typed((*self.typed, face))

    def untype_die(self) -> None:
        self._set_typed(self.typed[:-1])

    def forget_typed(self) -> None:
        self._set_typed(())

    def _set_typed(self, dice: tuple[int, ...]) -> None:
        if dice and len(dice) == self.dice_due:
            self._enter_throw(Throw(dice))
        else:
            self._typed, self._typed_in = dice, self._controller.session.moment
            self.changed.emit()

    def _enter_throw(self, throw: Throw) -> None:
        self._controller.act(throw)

    def take_key(self, key: str) -> bool:
        """Answer a key before the prompt's choices do, and return whether it was used."""
        return False

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def follow(self, hint: Hint) -> str:
        """Pick what the hint advises, and return the name of the choice that then does it."""
        raise NotImplementedError

    def steer(self, faster: int, aside: int) -> None:
        """Answer an arrow key, if the turn has a use for it."""

    def _throw_choice(self, text: str) -> tuple[TurnChoice, ...]:
        """Offer to throw the dice, unless they are real and must be typed."""
        if self._controller.session.real_dice:
            return ()
        return (TurnChoice("throw", text, self._controller.throw),)
