"""The chances of a throw at each GP corner, and the best lane on each field."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from trackforge.base.gp.house_rules import MAX_DICE, GpRules
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.base.wording import dice_count
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import spots_of
from trackforge.engine import Entrant, GpSetup
from trackforge.engine.gp.dice import CornerOdds, corner_odds
from trackforge.playtest.estimates import percent
from trackforge.playtest.game import JsonObject, Odds, TextTable
from trackforge.playtest.gp.corners import gp_corners
from trackforge.playtest.gp.driver import OUT_PENALTY
from trackforge.playtest.gp.plan import plan_for
from trackforge.playtest.report import CourseCorner


class CornerApproach(NamedTuple):
    """The chances of one throw towards a corner."""

    distance: int
    """The throw that just reaches the corner's first field."""
    dice: int
    odds: CornerOdds


class LineField(NamedTuple):
    """The lane and the number of dice that the racing line takes on one field."""

    lane: int
    """The lanes are numbered from 1, from the left."""
    dice: int


@dataclass(frozen=True)
class GpOdds(Odds):
    """The chances at every corner of a course, and a lone car's best lanes."""

    course: GpCourse
    corners: tuple[tuple[CourseCorner, tuple[CornerApproach, ...]], ...]
    line: tuple[LineField, ...]
    """For each road field, the best lane for a lone car with no re-throw to fall back on."""

    def paragraphs(self) -> Iterator[str | TextTable]:
        yield _(
            "The chances of one throw: short of the corner / in it / in the brake zone / a crash."
        )
        yield _("The distance is the throw that just reaches the corner.")
        heading = _("Distance"), *map(dice_count, range(1, MAX_DICE + 1))
        for corner, approaches in self.corners:
            rows: dict[int, list[object]] = {}
            for distance, _dice, chances in approaches:
                shares = " /".join(f"{percent(chance) if chance else '–':>5}" for chance in chances)
                rows.setdefault(distance, [distance]).append(shares)
            yield ""
            yield corner.name
            yield [heading, *rows.values()]

    def document(self) -> JsonObject:
        corners = [
            {
                "corner": corner.number,
                "name": corner.name,
                "approach": [
                    {"distance": row.distance, "dice": row.dice, **row.odds._asdict()}
                    for row in rows
                ],
            }
            for corner, rows in self.corners
        ]
        fields = [{"field": field, **best._asdict()} for field, best in enumerate(self.line, 1)]
        return {"corners": corners, "line": fields}


def gp_odds(course: GpCourse, rules: GpRules, progress: Progress) -> GpOdds:
    return GpOdds(course, _approaches(course), _racing_line(course, rules, progress))


def _approaches(course: GpCourse) -> tuple[tuple[CourseCorner, tuple[CornerApproach, ...]], ...]:
    throws = [
        (distance, dice)
        for distance in range(1, MAX_DICE * DIE_FACES + 1)
        for dice in range(1, MAX_DICE + 1)
    ]
    return tuple(
        (corner, tuple(CornerApproach(*throw, corner_odds(laid, *throw)) for throw in throws))
        for corner, laid in zip(gp_corners(course), course.corners, strict=True)
    )


def _racing_line(course: GpCourse, rules: GpRules, progress: Progress) -> tuple[LineField, ...]:
    spots, terms = spots_of(course), Terms()
    setup = GpSetup(course, rules, (Entrant(1),), terms)
    plan = plan_for(setup, OUT_PENALTY[Style.BALANCED]).solved(progress)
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
