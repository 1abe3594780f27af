"""Formule's house rules."""

from dataclasses import dataclass
from enum import StrEnum

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.house_rules import DIE_FACES, HouseRules
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between
from trackforge.base.speeds import MAX_SPEED, SPEED_STEP
from trackforge.base.terms import MAX_TERM_VALUE

MAX_TYRES = 99


class VergeReturn(StrEnum):
    """The way in which a car that has gone off gets back on the road (F12)."""

    WHOLE_TURN = "whole-turn"
    """It steps onto the cell beside it, at speed 0, and that is its turn."""
    RUNNING = "running"
    """It makes an ordinary move from speed 0, starting on the cell after the one beside it."""


@dataclass(frozen=True)
class FormuleRules(HouseRules):
    """The figures of Formule's speedometer and cards that owners may change."""

    game = Game.FORMULE

    top_speed: int
    speeding_up: tuple[int, ...]
    """Tyres for going faster by 40, 80, 120… km/h."""
    braking: tuple[int, ...]
    grid_tyres: tuple[int, int, int, int, int, int]
    pit_tyres: int
    die_tyres: tuple[int, int, int, int, int, int]
    """Tyres that a die showing 1 to 6 costs in a bend (F9)."""
    off_faces: tuple[int, ...]
    """The faces that put a car off the track instead."""
    verge_return: VergeReturn

    def __post_init__(self) -> None:
        require_between(_("The top speed"), self.top_speed, SPEED_STEP, MAX_SPEED)
        if self.top_speed % SPEED_STEP:
            raise InputError(_("The top speed must be a multiple of 40 km/h."))
        steps = self.top_speed // SPEED_STEP
        for table in (self.speeding_up, self.braking):
            require_between(_("The length of a tyre table"), len(table), steps, steps)
        for costs in (self.speeding_up, self.braking, self.die_tyres):
            require_each_between(_("A cost in tyres"), costs, 0, MAX_TYRES)
        if self.speeding_up[0]:
            raise InputError(
                _("Speeding up by 40 km/h must be free, or a car with no tyres could never start.")
            )
        stocks = (*self.grid_tyres, self.pit_tyres)
        require_each_between(_("A car's stock of tyres"), stocks, 0, MAX_TYRES)
        require_between(_("The number of faces that put a car off"), len(self.off_faces), 0, 5)
        require_each_between(_("A die's face"), self.off_faces, 1, DIE_FACES)

    @property
    def max_cars(self) -> int:
        return len(self.grid_tyres)

    @property
    def lap_range(self) -> tuple[int, int]:
        return 1, MAX_TERM_VALUE

    def change_cost(self, before: int, after: int) -> int:
        """Return the tyres that a change from one speed to another costs (F7)."""
        if after == before:
            return 0
        table = self.speeding_up if after > before else self.braking
        return table[abs(after - before) // SPEED_STEP - 1]
