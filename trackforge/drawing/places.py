"""Where on the board a race's cells, lanes, verge spots, pit places and run-off slots lie.

Lengths are millimetres at the default edge length, as in `sketch_board`. The lap must be closed.
"""

from typing import NamedTuple

from trackforge.course.cells import Cell
from trackforge.course.formule import LANES
from trackforge.course.spots import Spot, Zone
from trackforge.drawing.formule_road import KERB
from trackforge.drawing.formule_start import PITS
from trackforge.drawing.shapes import XY, Box
from trackforge.drawing.strokes import lane_sides, moved, patch, rectangle
from trackforge.track.courses import stretch
from trackforge.track.ribbon import Sweep, spans, to_board
from trackforge.track.runoff_shapes import SHORTEST_FIELD, WIDTH
from trackforge.track.survey import Survey

_BAY = 34.0, 15.0
"""The length and width of a car's place off Formule's road."""
_PIT_ROWS = 3
_SIDE_BY_SIDE = 11.0
"""Between the middles of two cars on one field of a run-off."""


class Place(NamedTuple):
    at: XY
    degrees: float
    """The heading of a car that stands here."""
    length: float
    outline: tuple[XY, ...]


class FormulePlaces:
    def __init__(self, survey: Survey) -> None:
        self._start = survey.track.entry(survey.lap.legs[0])
        self._lanes: list[list[Sweep]] = [[] for _lane in range(LANES)]
        for leg in survey.lap.legs:
            road, ribbon = survey.track.road(leg), survey.ribbon(leg)
            for sweeps, cells in zip(self._lanes, stretch(road, leg.forward).lanes, strict=True):
                order = 1 if leg.forward else -1
                cell_spans = spans(len(cells), road.role)[::order]
                sweeps += (Sweep(road.entry, ribbon, *span[::order]) for span in cell_spans)

    def cell(self, cell: Cell) -> Place:
        lane, row = cell
        return _on_road(self._lanes[lane - 1][row - 1], *lane_sides(lane - 1, LANES))

    def verge(self, cell: Cell, depth: int = 1) -> Place:
        """Beside a cell of an edge lane; a depth of 1 is next to the road."""
        lane, row = cell
        sweep = self._lanes[lane - 1][row - 1]
        t = (sweep.start + sweep.end) / 2
        out = sweep.ribbon.half + KERB + 2 + (depth - 0.5) * _BAY[1]
        return _box(sweep.point(t, out if lane == 1 else -out), sweep.degrees(t), *_BAY)

    def pit(self, depth: int) -> Place:
        """The place of the first, second… car in the pits."""
        column, row = divmod(depth - 1, _PIT_ROWS)
        x = PITS.right - (column + 0.5) * PITS.width / 2
        y = PITS.top - (row + 0.5) * PITS.height / _PIT_ROWS
        return _box(to_board(self._start, (x, y)), self._start.degrees, *_BAY)

    @property
    def pits(self) -> Place:
        centre = to_board(self._start, PITS.centre)
        return _box(centre, self._start.degrees, PITS.width, PITS.height)


class GpPlaces:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def field(self, spot: Spot) -> Place:
        return self._part(spot, 0, 1)

    def lane(self, spot: Spot, lane: int) -> Place:
        """From 1: a lane from the driver's left, or a run-off's slot from its island outwards."""
        return self._part(spot, lane - 1, len(spot.lanes))

    def _part(self, spot: Spot, part: int, parts: int) -> Place:
        survey = self._survey
        if spot.zone is Zone.ROAD or spot.corner is None:
            (sweep,) = survey.sweeps([survey.lap.fields[spot.field - 1]])
            return _on_road(sweep, *lane_sides(part, parts))
        index = survey.lap.corners[spot.corner - 1]
        runoff = survey.runoffs[index]
        before = survey.track.corners[index].brake_zone if spot.zone is Zone.RETURN else 0
        field = before + spot.field - 1
        near, far = (WIDTH * edge / parts for edge in (part, part + 1))
        # The two cars stand close together, because a tight turn leaves no room at either edge.
        out = WIDTH / 2 + (part - (parts - 1) / 2) * _SIDE_BY_SIDE
        outline = runoff.field_outlines[field] if parts == 1 else runoff.band(field, near, far)
        return Place(runoff.point(field, out=out), runoff.degrees(field), SHORTEST_FIELD, outline)


def box_round(places: list[Place]) -> Box:
    return Box.around(point for place in places for point in place.outline)


def _on_road(sweep: Sweep, left: float, right: float) -> Place:
    """The sides are shares of the half width, to the driver's left."""
    ribbon, t = sweep.ribbon, (sweep.start + sweep.end) / 2
    offset = (left + right) / 2 * ribbon.half_at(t)
    outline = patch(ribbon, sweep.start, sweep.end, sweep.sense * left, sweep.sense * right)
    return Place(
        sweep.point(t, offset),
        sweep.degrees(t),
        abs(sweep.end - sweep.start) * ribbon.length_at(sweep.sense * offset),
        tuple(to_board(sweep.entry, point) for point in outline),
    )


def _box(at: XY, degrees: float, length: float, width: float) -> Place:
    corners = rectangle(-length / 2, -width / 2, length / 2, width / 2)
    return Place(at, degrees, length, moved(corners, at, degrees))
