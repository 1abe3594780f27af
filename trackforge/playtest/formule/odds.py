"""The turns that a lone Formule car needs for a lap, and the line that it drives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, subprogress
from trackforge.course.formule.course import FormuleCourse
from trackforge.engine import Entrant, FormuleRace, FormuleSetup, Throw
from trackforge.engine.formule.actions import FormuleMove
from trackforge.engine.formule.tyres import risk_of
from trackforge.playtest.estimates import percent
from trackforge.playtest.formule.driver import FASTEST_STYLE, FormuleDriver, formule_driver
from trackforge.playtest.formule.plan import FormulePlan, formule_memory
from trackforge.playtest.game import JsonObject, Odds, TextTable

_MAX_PATHS = 96
"""The standard segments need a few dozen. An owner's road thick with marks may have thousands."""


class LineMove(NamedTuple):
    """A move of the racing line, with its risk."""

    move: FormuleMove
    off: float
    """The chance that its dice put the car off."""


@dataclass(frozen=True)
class FormuleOdds(Odds):
    """The figures for one lap of a lone car from pole, driven for the fewest turns on average."""

    course: FormuleCourse
    expected_turns: float
    exact: bool
    """False where the road has too many paths to solve; the figure is then a lower bound."""
    line: tuple[LineMove, ...]
    """The lap as it goes when every die shows its best face."""

    def summary(self) -> str:
        if self.exact:
            message = _(
                "A lone car from pole position needs {turns:.3f} turns for a lap, on average."
            )
        else:
            message = _(
                "A lone car from pole position needs at least {turns:.3f} turns for a lap, "
                "on average. This road has too many marked cells for an exact figure."
            )
        return message.format(turns=self.expected_turns)

    def paragraphs(self) -> Iterator[str | TextTable]:
        yield self.summary()
        yield best_lap_text()
        heading = (
            _("Turn"),
            _("km/h"),
            _("To lane"),
            _("Cell"),
            _("Dice"),
            _("Off"),
            _("Tyres left"),
        )
        rows = (
            (move.round, move.speed, *move.path[-1], len(move.dice), percent(off), move.tyres)
            for move, off in self.line
        )
        yield [heading, *rows]

    def document(self) -> JsonObject:
        line = [
            {
                "speed": move.speed,
                "path": move.path,
                "tyres": move.tyres,
                "dice": len(move.dice),
                "off": off,
            }
            for move, off in self.line
        ]
        return {"expected_turns": self.expected_turns, "exact": self.exact, "line": line}


def best_lap_text() -> str:
    return _("It drives like this while the dice are kind. The average counts going off, too.")


def formule_odds(course: FormuleCourse, rules: FormuleRules, progress: Progress) -> FormuleOdds:
    race = FormuleRace(FormuleSetup(course, rules, (Entrant(1),)))
    formule_memory(race.setup).require_room()
    plan = FormulePlan(race.cells, rules, 1, max_paths=_MAX_PATHS)
    plan.solved(subprogress(progress, 0, 0.7))
    driver = formule_driver(race, FASTEST_STYLE, subprogress(progress, 0.7, 1))
    turns = plan.turns(plan.red_rows(0), race.car.cell).item(0, race.car.tyres)
    return FormuleOdds(course, turns, plan.exact, _racing_line(race, driver))


def _racing_line(race: FormuleRace, driver: FormuleDriver) -> tuple[LineMove, ...]:
    rules = race.rules
    faces = (face for face in range(1, DIE_FACES + 1) if face not in rules.off_faces)
    best_throw = Throw((min(faces, key=lambda face: rules.die_tyres[face - 1]),))
    while not race.over:
        race.apply(best_throw if race.dice_due else driver.decide(race))

    def off(move: FormuleMove) -> float:
        tyres = move.tyres_before - rules.change_cost(move.speed_before, move.speed)
        return risk_of(rules, len(move.dice), tyres).off

    return tuple(LineMove(move, off(move)) for move in race.moves)
