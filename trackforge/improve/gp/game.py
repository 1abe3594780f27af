"""GP's part in the search for improvements."""

from collections.abc import Iterator
from dataclasses import replace

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.gp.course import GRID_FIELDS
from trackforge.improve.design import DesignCorner
from trackforge.improve.diagnosis import Diagnosis, Proposal
from trackforge.improve.edit import Edit
from trackforge.improve.game import GameImprover
from trackforge.improve.gp.edits import MoveStartLine
from trackforge.improve.gp.odds import corner_risk, suitable_limit
from trackforge.improve.gp.proposals import gp_proposals
from trackforge.track.gp.start_line import legal_line_positions, line_after
from trackforge.track.lap import Lap
from trackforge.track.marks import Field

_MIN_LINE_MOVE = 3
"""Moving the line by fewer fields changes too little to be worth racing."""
_MAX_STRICTER = 1
"""A suited limit may lie this far below the usual one, if the sponsor's own does."""


class GpImprover(GameImprover):
    """GP's exact difficulty of corners, and the edits that its designers try."""

    def corners(self, lap: Lap) -> tuple[DesignCorner, ...]:
        corners = (lap.track.corners[index] for index in lap.corners)
        return tuple(
            DesignCorner(number, c.name, c.segments, corner_risk(len(c.fields), c.brake_zone))
            for number, c in enumerate(corners, 1)
        )

    def start_moves(self, lap: Lap) -> list[Edit]:
        return [MoveStartLine(field) for field in _line_places(lap)]

    def line_moves(self, lap: Lap) -> list[Edit]:
        """The grid stands on a straight, if the lap has one that is long enough."""
        places = _line_places(lap)
        straight = [field for field in places if _has_straight_grid(lap, field)]
        return [MoveStartLine(field) for field in straight or places]

    def suited_terms(self, lap: Lap, laps: int, length: int) -> Terms:
        """The sponsor's departures from the usual terms are kept, unless they are too harsh."""
        terms, rules = lap.track.route.terms, lap.track.house_rules
        assert isinstance(rules, GpRules)

        def usual(distance: int) -> int:
            return max(suitable_limit(distance), rules.least_penalty_limit)

        spare = max(terms.penalty_limit - usual(terms.laps * len(lap.fields)), -_MAX_STRICTER)
        limit = min(max(usual(laps * length) + spare, rules.least_penalty_limit), MAX_TERM_VALUE)
        rethrows = terms.rethrows and min(terms.rethrows + laps - terms.laps, MAX_TERM_VALUE)
        return replace(terms, laps=laps, penalty_limit=limit, rethrows=rethrows)

    def terms_texts(self, terms: Terms) -> list[str]:
        return [
            ngettext("{count} lap", "{count} laps", terms.laps).format(count=terms.laps),
            _("penalty limit {limit}").format(limit=terms.penalty_limit),
            _("re-throws per stable: {count}").format(count=terms.stable_rethrows),
        ]

    def proposals(self, diagnosis: Diagnosis) -> Iterator[Proposal]:
        return gp_proposals(diagnosis)


def _line_places(lap: Lap) -> list[Field]:
    """Return the fields after which the line may lie, with the grid out of corners if it can be."""
    places = legal_line_positions(lap)
    clear = any(place.clear_grid for place in places)
    good = {p.line for p in places if p.clear_grid or not clear}
    fields = lap.fields[_MIN_LINE_MOVE - 1 : -_MIN_LINE_MOVE : _MIN_LINE_MOVE]
    return [field for field in fields if line_after(field) in good]


def _has_straight_grid(lap: Lap, front: Field) -> bool:
    at = lap.position_of[front]
    grid = (lap.fields[(at - back) % len(lap.fields)] for back in range(GRID_FIELDS))
    return all(lap.track.way(field.leg).face.is_straight for field in grid)
