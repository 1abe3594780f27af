"""The loose parts that mark a GP route and its corners.

Lengths are mm at the default edge length.
"""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise

import shapely

from trackforge.base.i18n import _
from trackforge.course.gp.course import GRID_FIELDS
from trackforge.drawing.cutout import Cutout, bleed_fill, vertices_of
from trackforge.drawing.gp import runoff as gp_runoff
from trackforge.drawing.gp import start
from trackforge.drawing.gp.corner import BAND_WIDTH
from trackforge.drawing.kit.strips import piece_grid
from trackforge.drawing.overlays import MAX_HALF_WIDTH, cutout_around
from trackforge.drawing.primitives import moved, rectangle
from trackforge.drawing.shapes import Figure, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.pose import ORIGIN
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Piece
from trackforge.track.gp.analysis import GP_LANE_WIDTH, as_gp
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_shapes import SHAPE_FOR_ANY_ROAD, loop_of
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE
from trackforge.track.model import Track
from trackforge.track.ribbon import Ribbon, RoadSection

_RIM = 0.5
"""This much extra keeps the whole of a run-off's border on its piece."""
_BAR = 5.0
_BENDS_TO_A_CORNER = 2
_MIN_OVERHANG = 1.0
"""A run-off that hangs over by fewer mm than this needs no loose copy."""
_MAX_PART_LENGTH = 150.0
_NARROWEST_FIELD = 20.0
"""The length of a field on the inside of a 60° bend."""


def start_overlays(theme: Theme) -> list[Cutout]:
    """Makes the start line and the grid places to lay on a neutral board."""
    line = Placed(start.chequered_line(MAX_HALF_WIDTH, theme))
    return [cutout_around(_("Start line"), line), _grid_places(theme)]


def _grid_places(theme: Theme) -> Cutout:
    columns, width = 8, 12
    fill = theme.paper if theme.outlined else theme.ink
    cell = rectangle(-width / 2, -GP_LANE_WIDTH / 2, width / 2, GP_LANE_WIDTH / 2)
    plate = Polygon(cell, fill, theme.road_paint, theme.weight(0.6))
    places = [
        (Placed(Figure((plate, *start.grid_number(place, (0, 0), width - 2, 0, theme)))),)
        for place in range(1, 2 * GRID_FIELDS + 1)
    ]
    rows = [places[first : first + columns] for first in range(0, len(places), columns)]
    return piece_grid(_("Grid places"), rows, (width, GP_LANE_WIDTH))


def corner_parts(track: Track, pieces: list[Piece], theme: Theme) -> Iterator[Cutout]:
    """Yields a run-off and a pair of markers for each corner that a set's bends could make."""
    bends: Counter[int] = Counter()
    chicanes = 0
    for piece in pieces:
        faces = [way.face for side in piece.sides for way in track.segment_set.ways_on(side)]
        if any(face.chicane for face in faces):
            chicanes += piece.count
        else:
            bends.update({face.turn: piece.count for face in faces if face.turn})
    half = track.lanes * GP_LANE_WIDTH / 2
    corners = chicanes + sum(max(count // _BENDS_TO_A_CORNER, 1) for count in bends.values())
    yield from (reversible_runoff(theme), corner_markers(half, theme)) * corners


def runoffs_beside(analysis: TrackAnalysis, segments: Container[int]) -> dict[int, Runoff]:
    """Returns, by corner, the run-offs of the corners that end on these segments."""
    runoffs = as_gp(analysis).runoffs.items()
    return {
        index: runoff for index, runoff in runoffs if _last_segment(analysis, index) in segments
    }


def overhanging_runoffs(
    analysis: TrackAnalysis, numbers: Mapping[int, int], theme: Theme
) -> Iterator[Cutout]:
    """Yields a loose copy of each run-off that the numbered segments cannot carry whole."""
    track = analysis.track
    ground = shapely.STRtree([shapely.Polygon(track.by_id[at].outline_mm) for at in numbers])
    for index, runoff in runoffs_beside(analysis, numbers).items():
        beneath = shapely.buffer(ground.geometries[ground.query(runoff.area)], _MIN_OVERHANG)
        if not shapely.union_all(beneath).contains(runoff.area):
            number = numbers[_last_segment(analysis, index)]
            label = _("Run-off beside piece {number}").format(number=number)
            yield from runoff_parts(runoff, track.corners[index].brake_zone, label, theme)


def _last_segment(analysis: TrackAnalysis, corner: int) -> int:
    return analysis.runs[corner][0][-1].leg.segment


def runoff_parts(runoff: Runoff, brake_zone: int, label: str, theme: Theme) -> list[Cutout]:
    """Cuts a run-off out where it lies on the board.

    A long one is cut across, so that each part fits on a sheet.
    """
    whole = shapely.Polygon(runoff.outline).buffer(_RIM, quad_segs=2).simplify(0.02)
    (x, y), tip = runoff.axis
    length, degrees = math.dist((x, y), tip), math.degrees(math.atan2(tip[1] - y, tip[0] - x))
    count = math.ceil(length / _MAX_PART_LENGTH)
    cuts = [-EDGE_MM, *(length * part / count for part in range(1, count)), length + EDGE_MM]
    slices = (moved(rectangle(a, -length, b, length), (x, y), degrees) for a, b in pairwise(cuts))
    areas = [whole.intersection(shapely.Polygon(each)) for each in slices]
    artwork = gp_runoff.draw_runoff(runoff, brake_zone, theme), gp_runoff.door_arrows(runoff, theme)
    return [
        Cutout(label, outline, (bleed_fill(outline, theme.grass), *artwork))
        for outline in map(vertices_of, shapely.get_parts(areas))
    ]


def reversible_runoff(theme: Theme) -> Cutout:
    """Makes a run-off whose front suits the right of the road, and its back the left."""
    ribbon, field = Ribbon.even(0, 0), _NARROWEST_FIELD / EDGE_MM
    leaves, rejoins = RoadSection(ORIGIN, ribbon, -field, 0), RoadSection(ORIGIN, ribbon, 0, field)
    loop = loop_of(SHAPE_FOR_ANY_ROAD, DEFAULT_BRAKE_ZONE + DEFAULT_RETURN_LANE)
    assert loop is not None
    runoffs = (Runoff(loop, side, leaves, (rejoins,), overhangs=False) for side in (-1, 1))
    (right,), (left,) = (runoff_parts(r, DEFAULT_BRAKE_ZONE, _("Run-off"), theme) for r in runoffs)
    return right._replace(back=left.placed((0, 0), 180).items)


def corner_markers(half: float, theme: Theme) -> Cutout:
    """Makes a bar to lay across the road at each end of one corner."""
    length = 2 * (half + BAND_WIDTH)
    outline = rectangle(0, -_BAR, length, _BAR)
    shapes: list[Shape] = []
    for y, words in (_BAR / 2, _("CORNER BEGINS")), (-_BAR / 2, _("CORNER ENDS")):
        shapes.append(Text((length / 2, y), words, 3.2, theme.ink, bold=True, fit=length - 6))
    between = (0, 0), (length, 0)
    items = bleed_fill(outline, theme.yellow), Placed(Figure(tuple(shapes)))
    return Cutout(_("Corner markers"), outline, items, (between,))
