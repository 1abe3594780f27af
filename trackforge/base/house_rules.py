"""The numbers of both games that owners may change. The defaults are in `resources/rules/`."""

from dataclasses import dataclass
from functools import cache

from trackforge.base.colours import Colour
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between
from trackforge.base.schema import parse, read_resource

SPEED_STEP = 40
"""Km/h for each cell moved (F6)."""
HIGHEST_SPEED = 480


@dataclass(frozen=True)
class FormuleRules:
    top_speed: int
    speeding_up: tuple[int, ...]
    """Tyres for going faster by 40, 80, 120… km/h."""
    braking: tuple[int, ...]
    grid_tyres: tuple[int, int, int, int, int, int]
    pit_tyres: int

    def __post_init__(self) -> None:
        require_between(_("The top speed"), self.top_speed, SPEED_STEP, HIGHEST_SPEED)
        steps = self.top_speed // SPEED_STEP
        for table in (self.speeding_up, self.braking):
            require_between(_("The length of a tyre table"), len(table), steps, steps)
            require_each_between(_("A cost in tyres"), table, 0, 99)


@dataclass(frozen=True)
class CardRow:
    """The colours that a throw allows, from the total `least` up to the next row's."""

    least: int
    colours: tuple[Colour, ...]


@dataclass(frozen=True)
class GpRules:
    lane_card: tuple[CardRow, ...]
    pit_table: tuple[CardRow, ...]
    least_laps: int
    most_laps: int
    least_penalty_limit: int


HouseRules = FormuleRules | GpRules


@cache
def formule_rules() -> FormuleRules:
    return parse(FormuleRules, read_resource("rules", "formule.toml")["rules"])


@cache
def gp_rules() -> GpRules:
    return parse(GpRules, read_resource("rules", "gp.toml")["rules"])
