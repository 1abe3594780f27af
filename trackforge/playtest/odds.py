"""Exact figures for a lone car, and the line that it should drive."""

from typing import NamedTuple

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.gp.house_rules import MAX_DICE, GpRules
from trackforge.base.house_rules import DIE_FACES, HouseRules
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.course.formule.course import FormuleCourse
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import spots_of
from trackforge.engine import Entrant, FormuleRace, FormuleSetup, Throw
from trackforge.engine.formule.actions import FormuleMove
from trackforge.engine.formule.tyres import risk_of
from trackforge.engine.gp.dice import CornerOdds, corner_odds
from trackforge.playtest.corners import CourseCorner, corners_of
from trackforge.playtest.formule.driver import FASTEST_STYLE, drive_formule, prepare_formule
from trackforge.playtest.formule.plan import FormulePlan
from trackforge.playtest.gp.driver import OUT_PENALTY
from trackforge.playtest.gp.plan import plan_for
from trackforge.playtest.memory import require_room

_MAX_PATHS = 96
"""The standard segments need a few dozen. An owner's road thick with marks may have thousands."""


class LineMove(NamedTuple):
    move: FormuleMove
    off: float
    """The chance that its dice put the car off."""


class FormuleOdds(NamedTuple):
    """One lap, alone, from grid place 1, driving for the fewest turns on average."""

    course: FormuleCourse
    expected_turns: float
    exact: bool
    """False where the road has too many ways to solve; the figure is then a lower bound."""
    line: tuple[LineMove, ...]
    """The lap as it goes when every die is kind."""


class CornerApproach(NamedTuple):
    distance: int
    """The throw that just reaches the corner's first field."""
    dice: int
    odds: CornerOdds


class LineField(NamedTuple):
    lane: int
    """From the left, from 1."""
    dice: int


class GpOdds(NamedTuple):
    course: GpCourse
    corners: tuple[tuple[CourseCorner, tuple[CornerApproach, ...]], ...]
    line: tuple[LineField, ...]
    """For each road field, the best lane for a lone car with no re-throw to fall back on."""


Odds = FormuleOdds | GpOdds


def odds_of(course: Course, rules: HouseRules, progress: Progress = ignore_progress) -> Odds:
    if isinstance(course, FormuleCourse) and isinstance(rules, FormuleRules):
        return _formule_odds(course, rules, progress)
    if isinstance(course, GpCourse) and isinstance(rules, GpRules):
        return GpOdds(course, _approaches(course), _gp_line(course, rules, progress))
    raise TypeError("The course and the house rules belong to different games.")


def _formule_odds(course: FormuleCourse, rules: FormuleRules, progress: Progress) -> FormuleOdds:
    race = FormuleRace(FormuleSetup(course, rules, (Entrant(1),)))
    require_room(race.setup)
    plan = FormulePlan(race.cells, rules, 1, max_paths=_MAX_PATHS).solved(
        subprogress(progress, 0, 0.7)
    )
    prepare_formule(race, FASTEST_STYLE, subprogress(progress, 0.7, 1))
    turns = plan.turns(plan.red_rows(0), race.car.cell).item(0, race.car.tyres)
    return FormuleOdds(course, turns, plan.exact, _formule_line(race))


def _formule_line(race: FormuleRace) -> tuple[LineMove, ...]:
    rules = race.rules
    faces = (face for face in range(1, DIE_FACES + 1) if face not in rules.off_faces)
    kind = Throw((min(faces, key=lambda face: rules.die_tyres[face - 1]),))
    while not race.over:
        race.apply(kind if race.dice_due else drive_formule(race, FASTEST_STYLE))

    def off(move: FormuleMove) -> float:
        tyres = move.tyres_before - rules.change_cost(move.speed_before, move.speed)
        return risk_of(rules, len(move.dice), tyres).off

    return tuple(LineMove(move, off(move)) for move in race.moves)


def _approaches(course: GpCourse) -> tuple[tuple[CourseCorner, tuple[CornerApproach, ...]], ...]:
    throws = [
        (distance, dice)
        for distance in range(1, MAX_DICE * DIE_FACES + 1)
        for dice in range(1, MAX_DICE + 1)
    ]
    return tuple(
        (corner, tuple(CornerApproach(*throw, corner_odds(laid, *throw)) for throw in throws))
        for corner, laid in zip(corners_of(course), course.corners, strict=True)
    )


def _gp_line(course: GpCourse, rules: GpRules, progress: Progress) -> tuple[LineField, ...]:
    spots, terms = spots_of(course), Terms()
    plan = plan_for(spots, rules, terms.laps, OUT_PENALTY[Style.BALANCED]).solved(progress)
    line = []
    for spot in spots.road:
        # A lane of one colour shows the advice more plainly than a combined one.
        _turns, _colours, lane, dice = min(
            (
                plan.turn(1, spot, colour.dice, 0, terms.penalty_limit - 1),
                len(of),
                lane,
                colour.dice,
            )
            for lane, of in enumerate(spot.lanes, 1)
            for colour in of
        )
        line.append(LineField(lane, dice))
    return tuple(line)
