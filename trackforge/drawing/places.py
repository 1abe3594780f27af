"""Where on the board a race's cells, lanes, verge spots, pit places and run-off slots lie.

Lengths are millimetres at the default edge length, as in `sketch_board`. The lap must be closed.
"""

from typing import NamedTuple

from trackforge.course.formule.cells import Cell
from trackforge.course.formule.course import LANES
from trackforge.course.gp.spots import Spot, Zone
from trackforge.drawing.formule.road import KERB_WIDTH
from trackforge.drawing.formule.start import PITS
from trackforge.drawing.primitives import lane_sides, moved, rectangle, road_patch
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.formule.course import stretch
from trackforge.track.gp.analysis import runoffs_of
from trackforge.track.gp.runoff_shapes import MIN_FIELD_LENGTH, RUNOFF_WIDTH
from trackforge.track.ribbon import RoadSection, spans, to_board

_BAY_SIZE = 34.0, 15.0
"""The length and width of a car's place off Formule's road."""
_PIT_ROWS = 3
_SIDE_BY_SIDE = 11.0
"""Between the middles of two cars on one field of a run-off."""


class BoardPlace(NamedTuple):
    at: XY
    degrees: float
    """The heading of a car that stands here."""
    length: float
    outline: tuple[XY, ...]


class FormulePlaces:
    def __init__(self, analysis: TrackAnalysis) -> None:
        self._start = analysis.track.entry(analysis.lap.legs[0])
        self._lanes: list[list[RoadSection]] = [[] for _lane in range(LANES)]
        for leg in analysis.lap.legs:
            road, ribbon = analysis.track.road(leg), analysis.ribbon(leg)
            for sections, cells in zip(self._lanes, stretch(road, leg.forward).lanes, strict=True):
                order = 1 if leg.forward else -1
                cell_spans = spans(len(cells), road.role)[::order]
                sections += (RoadSection(road.entry, ribbon, *span[::order]) for span in cell_spans)

    def cell(self, cell: Cell) -> BoardPlace:
        lane, row = cell
        return place_on_road(self._lanes[lane - 1][row - 1], *lane_sides(lane - 1, LANES))

    def verge(self, cell: Cell, depth: int = 1) -> BoardPlace:
        """Beside a cell of an edge lane; a depth of 1 is next to the road."""
        lane, row = cell
        section = self._lanes[lane - 1][row - 1]
        t = (section.start + section.end) / 2
        out = section.ribbon.half + KERB_WIDTH + 2 + (depth - 0.5) * _BAY_SIZE[1]
        return _rectangular_place(
            section.point(t, out if lane == 1 else -out), section.degrees(t), *_BAY_SIZE
        )

    def pit(self, depth: int) -> BoardPlace:
        """The place of the first, second… car in the pits."""
        column, row = divmod(depth - 1, _PIT_ROWS)
        x = PITS.right - (column + 0.5) * PITS.width / 2
        y = PITS.top - (row + 0.5) * PITS.height / _PIT_ROWS
        return _rectangular_place(to_board(self._start, (x, y)), self._start.degrees, *_BAY_SIZE)

    @property
    def pits(self) -> BoardPlace:
        centre = to_board(self._start, PITS.centre)
        return _rectangular_place(centre, self._start.degrees, PITS.width, PITS.height)


class GpPlaces:
    def __init__(self, analysis: TrackAnalysis) -> None:
        self._analysis = analysis

    def field(self, spot: Spot) -> BoardPlace:
        return self._part(spot, 0, 1)

    def lane(self, spot: Spot, lane: int) -> BoardPlace:
        """From 1: a lane from the driver's left, or a run-off's slot from its island outwards."""
        return self._part(spot, lane - 1, len(spot.lanes))

    def _part(self, spot: Spot, part: int, parts: int) -> BoardPlace:
        analysis = self._analysis
        if spot.zone is Zone.ROAD or spot.corner is None:
            (section,) = analysis.sections([analysis.lap.fields[spot.field - 1]])
            return place_on_road(section, *lane_sides(part, parts))
        index = analysis.lap.corners[spot.corner - 1]
        runoff = runoffs_of(analysis)[index]
        before = analysis.track.corners[index].brake_zone if spot.zone is Zone.RETURN else 0
        field = before + spot.field - 1
        near, far = (RUNOFF_WIDTH * edge / parts for edge in (part, part + 1))
        # The two cars stand close together, because a tight turn leaves no room at either edge.
        out = RUNOFF_WIDTH / 2 + (part - (parts - 1) / 2) * _SIDE_BY_SIDE
        outline = runoff.field_outlines[field] if parts == 1 else runoff.band(field, near, far)
        return BoardPlace(
            runoff.point(field, out=out), runoff.degrees(field), MIN_FIELD_LENGTH, outline
        )


def bounds_of_places(places: list[BoardPlace]) -> Rect:
    return Rect.around(point for place in places for point in place.outline)


def place_on_road(section: RoadSection, left: float, right: float) -> BoardPlace:
    """The sides are shares of the half width, to the driver's left."""
    ribbon, t = section.ribbon, (section.start + section.end) / 2
    offset = (left + right) / 2 * ribbon.half_at(t)
    outline = road_patch(
        ribbon, section.start, section.end, section.sense * left, section.sense * right
    )
    return BoardPlace(
        section.point(t, offset),
        section.degrees(t),
        abs(section.end - section.start) * ribbon.length_at(section.sense * offset),
        tuple(to_board(section.entry, point) for point in outline),
    )


def _rectangular_place(at: XY, degrees: float, length: float, width: float) -> BoardPlace:
    corners = rectangle(-length / 2, -width / 2, length / 2, width / 2)
    return BoardPlace(at, degrees, length, moved(corners, at, degrees))
