"""One track as loose pieces that still fit together in any other order."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.units import Size
from trackforge.drawing.board import draw_unscaled_board, loose_overlays
from trackforge.drawing.board_panels import board_panels, panel_outline
from trackforge.drawing.builder import LayerName
from trackforge.drawing.checks import is_under_road
from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.loose.cutter import BoardCutter, covered_area
from trackforge.drawing.shapes import Drawing, Placed, Rect
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.drawing.tiles import tile_theme
from trackforge.track.analysis import TrackAnalysis, bounds_of
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.faces import FORK_SEPARATOR
from trackforge.track.games import analyse
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import SegmentKind


class TrackPiece(NamedTuple):
    """One segment of a track as a numbered cut-out."""

    number: int
    leg: Leg
    """How the route first drives it, or how it was laid if the route does not."""
    token: str
    cutout: Cutout


class LooseTrack(NamedTuple):
    """All the cut-outs that make up one track, at true scale."""

    title: str
    pieces: list[TrackPiece]
    strips: list[Cutout]
    """Run-offs that hang over the pieces, each in its place on the board."""
    extras: list[Cutout]
    """Overlays, and panels that found no room on a verge."""


def loose_track(
    analysis: TrackAnalysis, theme: Theme, progress: Progress, *, neutral: bool
) -> LooseTrack:
    """Cuts a track up. Unless it is neutral, segments that the route passes by are left out."""
    track = carried_by_pieces(analysis, neutral)
    analysis = analyse(track)
    theme = tile_theme(theme, track.artwork.landscape)
    board = draw_unscaled_board(analysis, theme, neutral=neutral, tray=False, numbered=False)
    cutter, legs = BoardCutter(analysis, board, theme), _legs(analysis, neutral)
    pieces = []
    for number, leg in enumerate(legs, 1):
        progress(number - 1, len(legs))
        token = _token(analysis, leg)
        name = f"{number} · {token}"
        cutout = cutter.piece(leg, name, name).scaled(track.scale)
        pieces.append(TrackPiece(number, leg, token, cutout))
    numbers = {piece.leg.segment: piece.number for piece in pieces}
    overhangs = GAME_DRAWINGS[track.game].overhangs(analysis, numbers, theme)
    strips = [strip.scaled(track.scale) for strip in overhangs]
    extras = [panel.scaled(track.scale) for panel in _panels_beside(analysis, board)]
    if neutral:
        extras += loose_overlays(analysis, theme)
    return LooseTrack(board.title, pieces, strips, extras)


def carried_by_pieces(analysis: TrackAnalysis, neutral: bool) -> Track:
    """Returns the track with only the objects that lie whole on one piece.

    Play needs the panels, so any other of those goes back to its automatic place.
    """
    track, artwork = analysis.track, analysis.track.artwork
    segments = (track.by_id[leg.segment] for leg in _legs(analysis, neutral))
    pieces = shapely.STRtree([shapely.Polygon(segment.outline_mm) for segment in segments])

    def is_carried(outline: shapely.Polygon) -> bool:
        return bool(pieces.query(outline, "covered_by").size)

    shown = board_panels(analysis, FULL_COLOUR) if artwork.panels else {}
    whole = {
        panel
        for panel, item in shown.items()
        if is_carried(plate := panel_outline(item)) and not is_under_road(analysis, plate)
    }
    return with_artwork(
        track,
        decorations=tuple(
            each
            for each in artwork.decorations
            if is_carried(decoration_outline(each, artwork.landscape))
        ),
        panels=tuple(place for place in artwork.panels if place.panel in whole),
    )


def loose_size(analysis: TrackAnalysis, neutral: bool) -> Size:
    """Measures the pieces and their run-offs as they lie on the table."""
    track = analysis.track
    segments = {leg.segment: track.by_id[leg.segment] for leg in _legs(analysis, neutral)}
    roadside = GAME_DRAWINGS[track.game].roadside_outlines(analysis, segments)
    area = Rect(*bounds_of(segments.values(), roadside))
    return area.width * track.scale, area.height * track.scale


def _legs(analysis: TrackAnalysis, neutral: bool) -> list[Leg]:
    """Returns one leg for each piece, in driving order and then in the track's."""
    legs: dict[int, Leg] = {}
    others = (
        Leg(segment.id)
        for segment in analysis.track.segments
        if neutral or RoadId(segment.id, 0) not in analysis.unused
    )
    for leg in *analysis.lap.legs, *others:
        legs.setdefault(leg.segment, leg)
    return list(legs.values())


def _token(analysis: TrackAnalysis, leg: Leg) -> str:
    segment = analysis.track.by_id[leg.segment]
    if segment.kind is not SegmentKind.FORK:
        return analysis.track.way(leg).token
    away = (Leg(segment.id, road, bool(segment.own_end(road))) for road in range(2))
    return FORK_SEPARATOR.join(analysis.track.way(branch).token for branch in away)


def _panels_beside(analysis: TrackAnalysis, board: Drawing) -> Iterator[Cutout]:
    """Yields the title and the key, where no verge had room for them."""
    for item in dict[str, tuple[Placed, ...]](board.layers).get(LayerName.LABELS, ()):
        if item.bounds.top < analysis.bounds[1]:
            yield Cutout(_("To lay beside the track"), vertices_of(covered_area(item)), (item,))
