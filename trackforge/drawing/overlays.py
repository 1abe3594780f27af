"""The loose pieces that set a neutral board up for one route: start line, grid and branches."""

from collections.abc import Callable, Iterator
from string import ascii_uppercase

import shapely

from trackforge.base.i18n import _
from trackforge.drawing.barriers import striped_bar
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.kerbs import JOINT_OVERLAP
from trackforge.drawing.primitives import moved, plain_asphalt, road_patch, roadside
from trackforge.drawing.shapes import Figure, Placed, Polygon, Rect, Text
from trackforge.drawing.theme import Theme
from trackforge.drawing.tiles import add_tile
from trackforge.geometry.point import EDGE_MM
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import from_board, to_board
from trackforge.track.segment import Segment, SegmentKind

DrawRoad = Callable[[TrackAnalysis, RoadId, Theme], Placed]

_SPACING = 8.0
_SMOOTHING = 0.08
"""This tolerance evens out a bend's edge, where the chords of the road and its fields cross."""
MAX_HALF_WIDTH = 32.0
"""Loose parts that lie across a road reach this far each way, to span four lanes."""


def add_bare_junction(builder: DrawingBuilder, segment: Segment) -> None:
    """Adds only asphalt and each branch's name, because two roads' fields would cross here."""
    analysis, theme = builder.analysis, builder.theme
    add_tile(builder, segment)
    surfaces = []
    for index, road in enumerate(segment.roads):
        at = RoadId(segment.id, index)
        ribbon = analysis.ribbon(at)
        patch = road_patch(ribbon, -JOINT_OVERLAP, 1 + JOINT_OVERLAP)
        surfaces.append(tuple(to_board(road.entry, point) for point in patch))
        own_end = (0.13, 0.87)[segment.own_end(index)]
        name = Text(
            to_board(road.entry, ribbon.point(own_end)),
            branch_name(analysis, at),
            14,
            theme.road_paint,
            bold=True,
        )
        builder.add(LayerName.LABELS, Placed(Figure((name,))))
    builder.add(LayerName.UNUSED, Placed(Figure(tuple(plain_asphalt(surfaces, theme)))))


def add_tray(builder: DrawingBuilder, pieces: list[Cutout]) -> list[Cutout]:
    """Adds the overlays in rows below the board, to be cut out, and returns them in place."""
    if not pieces:
        return []
    board = Rect.around(point for polygon in builder.cover for point in polygon)
    room = max(board.width, 3 * EDGE_MM)
    words = _("Cut these out, and lay on the board those that the race's route needs.")
    note = Text((0, 0), words, 7, builder.theme.ink, anchor="start", fit=room)
    caption = Placed(Figure((note,)), (board.left, board.bottom - 3 * _SPACING))
    builder.add(LayerName.OVERLAYS, caption)
    builder.cover.append(caption.bounds.corners)
    x, top, depth = 0.0, caption.bounds.bottom - _SPACING, 0.0
    placed = []
    for piece in pieces:
        box = Rect.holding(item.bounds for item in piece.items)
        if x + box.width > room:
            x, top, depth = 0.0, top - depth - _SPACING, 0.0
        shift = board.left + x - box.left, top - box.top
        placed.append(piece.placed(shift, 0))
        builder.add(LayerName.OVERLAYS, *placed[-1].items)
        builder.cover.append(moved(box.corners, shift, 0))
        x, depth = x + box.width + _SPACING, max(depth, box.height)
    return placed


def junction_overlays(
    analysis: TrackAnalysis, draw_road: DrawRoad, theme: Theme
) -> Iterator[Cutout]:
    """Yields each junction's branches, then the barriers, at the default edge length."""
    barriers = 0
    for segment in analysis.track.segments:
        barriers += {SegmentKind.FORK: 1, SegmentKind.CROSSING: 2}.get(segment.kind, 0)
        for index in range(2 if segment.kind.roads_meet else 0):
            yield _branch(analysis, RoadId(segment.id, index), draw_road, theme)
    yield from [
        cutout_around(_("Barrier"), Placed(striped_bar(MAX_HALF_WIDTH + 3, theme)))
    ] * barriers


def cutout_around(label: str, *items: Placed) -> Cutout:
    """Makes a cut-out whose outline runs round the painted areas of the items."""
    areas = [
        shapely.Polygon(item.map(shape.points))
        for item in items
        for shape in item.figure.shapes
        if isinstance(shape, Polygon)
    ]
    whole = shapely.union_all(areas).simplify(_SMOOTHING)
    assert isinstance(whole, shapely.Polygon), "an overlay is all of a piece"
    return Cutout(label, vertices_of(whole.exterior), items)


def _branch(analysis: TrackAnalysis, at: RoadId, draw_road: DrawRoad, theme: Theme) -> Cutout:
    """Makes the overlay for one road of a junction, with its name on a tab at the side."""
    entry, ribbon = analysis.track.road(at).entry, analysis.ribbon(at)
    surface, name = draw_road(analysis, at, theme), branch_name(analysis, at)
    inner = -1 if ribbon.turn < 0 else 1
    middle = ribbon.point(0.5, inner * (ribbon.half + 11))
    tab = (
        Polygon(roadside(ribbon, 0.38, 0.62, inner, -1, 18), theme.paper, theme.ink, 0.3),
        Text(middle, name, 6, theme.ink, bold=True, fit=12),
    )
    return cutout_around(
        _("Branch {name}").format(name=name),
        Placed(Figure(tab)),
        Placed(surface.figure, from_board(entry, surface.at), surface.angle - entry.degrees),
    )


def branch_name(analysis: TrackAnalysis, at: RoadId) -> str:
    """Names a road by a letter for its fork or crossing and a digit, such as B2."""
    forks = [segment.id for segment in analysis.track.segments if segment.kind.roads_meet]
    rounds, letter = divmod(forks.index(at.segment), len(ascii_uppercase))
    return f"{ascii_uppercase[letter] * (rounds + 1)}{at.road + 1}"
