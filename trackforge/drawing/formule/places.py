"""Where Formule's cars stand on the board: on cells, on the verge and in the pits."""

from trackforge.course.formule.cells import Cell, cells_of
from trackforge.course.formule.course import FINISH_ROW, LANES, FormuleCourse
from trackforge.drawing.formule.pits import PIT_BOXES, PITS
from trackforge.drawing.kerbs import KERB_WIDTH
from trackforge.drawing.places import BoardPlace, CoursePlaces, place_on_road
from trackforge.drawing.primitives import lane_sides, moved, rectangle
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.formule.course import stretch
from trackforge.track.ribbon import RoadSection, spans, to_board

_BAY_SIZE = 34.0, 15.0
"""The length and width of a car's place off Formule's road."""


class FormulePlaces:
    """The places on the board of a Formule lap's cells, verges and pits."""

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
        """Returns a place beside a cell of an edge lane. A depth of 1 is next to the road."""
        lane, row = cell
        section = self._lanes[lane - 1][row - 1]
        t = (section.start + section.end) / 2
        out = section.ribbon.half + KERB_WIDTH + 2 + (depth - 0.5) * _BAY_SIZE[1]
        return _rectangular_place(
            section.point(t, out if lane == 1 else -out), section.degrees(t), *_BAY_SIZE
        )

    def pit(self, depth: int) -> BoardPlace:
        """Returns the place of the first, second or later car in the pits."""
        row, index = divmod(depth - 1, len(PIT_BOXES))
        box = PIT_BOXES[index]
        x, y = box.centre
        at = to_board(self._start, (x, y - row * box.height))
        return _rectangular_place(at, self._start.degrees, box.width, box.height)

    @property
    def pits(self) -> BoardPlace:
        centre = to_board(self._start, PITS.centre)
        return _rectangular_place(centre, self._start.degrees, PITS.width, PITS.height)


def course_places(analysis: TrackAnalysis, course: FormuleCourse) -> CoursePlaces:
    cells, board = cells_of(course), FormulePlaces(analysis)
    places = [board.cell(name) for name in cells.name]
    legs = {cell: analysis.lap.legs[index] for cell, index in enumerate(cells.stretch)}
    middle = [cell for cell, (lane, _row) in enumerate(cells.name) if lane == 2]
    return CoursePlaces(places, legs, middle, start_line=places[middle[FINISH_ROW]])


def _rectangular_place(at: XY, degrees: float, length: float, width: float) -> BoardPlace:
    corners = rectangle(-length / 2, -width / 2, length / 2, width / 2)
    return BoardPlace(at, degrees, length, moved(corners, at, degrees))
