"""Every piece of a segment set, with both its sides."""

from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

import shapely

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.board import draw_unscaled_board, loose_overlays
from trackforge.drawing.cutout import Cutout, bleed_fill
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.loose.cutter import BoardCutter
from trackforge.drawing.primitives import moved
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme
from trackforge.drawing.tiles import tile_theme
from trackforge.geometry.outline import SegmentShape
from trackforge.geometry.point import EDGE, FULL_TURN, STEP_DEGREES
from trackforge.geometry.pose import ORIGIN
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Piece, Role
from trackforge.track.games import analyse_uncached
from trackforge.track.marks import Leg, Route
from trackforge.track.model import MAX_SEGMENTS, Track
from trackforge.track.segment import Road, Segment
from trackforge.track.tokens import printed_way, roads_for

_GROVES = 4
"""So many copies of a square bend are drawn, each with other trees in its corner."""


class _PrintedSide(NamedTuple):
    """One side of a piece, which is drawn once for all the pieces that have it."""

    side: str
    copy: int | None = None
    """Forks and crossings are drawn one by one, each with its own letter and loose branches."""


def pieces_of(track: Track) -> list[Piece]:
    """Returns the pieces of the track's set, counted over all its boxes."""
    boxes = track.boxes or 1
    pieces = [piece for piece in track.segment_set.pieces if piece.count]
    if not pieces:
        message = _("The set “{name}” lists no pieces, so there is nothing to print.")
        raise InputError(message.format(name=track.segment_set.name))
    if boxes * sum(piece.count for piece in pieces) > MAX_SEGMENTS:
        message = _("A set can be printed with at most {most} pieces, counting all its boxes.")
        raise InputError(message.format(most=MAX_SEGMENTS))
    return [replace(piece, count=piece.count * boxes) for piece in pieces]


def loose_set(track: Track, theme: Theme) -> list[Cutout]:
    """Makes the set's pieces at true scale, then the small parts that mark a route on them."""
    pieces, theme = pieces_of(track), tile_theme(theme, track.artwork.landscape)
    copies = [piece for piece in pieces for _copy in range(piece.count)]
    printed_sides = [
        [_printed_side(track, side, copy) for side in p.sides] for copy, p in enumerate(copies)
    ]
    # The start comes first, because a board's first straight may carry its key.
    start = _PrintedSide(track.segment_set.straight(Role.START).token)
    shown = list(dict.fromkeys(chain([start], *printed_sides)))
    samples = _sample_board(track, [printed.side for printed in shown])
    cutter = BoardCutter(
        samples, draw_unscaled_board(samples, theme, neutral=True, tray=False), theme
    )
    drawn = {
        printed: cutter.piece(Leg(at), printed.side, printed.side)
        for at, printed in enumerate(shown, 1)
    }

    @cache
    def two_sided(*sides: _PrintedSide) -> Cutout:
        front, *backs = (drawn[printed] for printed in sides)
        label = " / ".join(printed.side for printed in sides)
        piece = front._replace(label=label, back=_back_artwork(front, backs, theme))
        return piece.scaled(track.scale)

    cutouts = [two_sided(*sides) for sides in printed_sides]
    parts = GAME_DRAWINGS[track.game].set_parts(track, pieces, theme)
    cutouts += (part.scaled(track.scale) for part in parts)
    return cutouts + loose_overlays(samples, theme)


def _printed_side(track: Track, side: str, copy: int) -> _PrintedSide:
    first, *others = track.segment_set.ways_on(side)
    if others or first.face.role is Role.CROSSING:
        return _PrintedSide(side, copy)
    wooded = first.turn and first.face.shape is SegmentShape.SQUARE
    return _PrintedSide(side, copy % _GROVES if wooded else None)


def _sample_board(track: Track, sides: list[str]) -> TrackAnalysis:
    """Lays one segment for each side, with none near another."""
    segments = []
    for number, side in enumerate(sides, 1):
        entry = ORIGIN.ahead(3 * EDGE * number)
        ways = track.segment_set.ways_on(side)
        roads = tuple(Road(printed_way(track, way), entry, track.lanes) for way in ways)
        segments.append(Segment(number, roads if roads[1:] else roads_for(track, roads[0])))
    blank = replace(track.cleared(), name="", routes=(Route(),))
    return analyse_uncached(replace(blank, segments=tuple(segments)))


def _back_artwork(front: Cutout, backs: list[Cutout], theme: Theme) -> tuple[Placed, ...]:
    """Turns the back's artwork to fill the front's mirror image. A lone side has grass behind."""
    mirrored = tuple((-x, y) for x, y in front.outline)
    if not backs:
        return (bleed_fill(mirrored, theme.grass),)
    (back,), target = backs, shapely.Polygon(mirrored)

    def onto_target(angle: int) -> Cutout:
        centre = shapely.Polygon(moved(back.outline, (0, 0), angle)).centroid
        return back.placed((target.centroid.x - centre.x, target.centroid.y - centre.y), angle)

    turned = (onto_target(step * STEP_DEGREES) for step in range(FULL_TURN))
    return next(
        each.items
        for each in turned
        if shapely.hausdorff_distance(shapely.Polygon(each.outline), target) < 0.01
    )
