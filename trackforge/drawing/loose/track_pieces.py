"""One track as loose pieces that still fit together in any other order."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.units import Size
from trackforge.drawing.board import loose_overlays, sketch_board
from trackforge.drawing.cutout import Cutout, corners_of
from trackforge.drawing.easel import LayerName
from trackforge.drawing.loose.corner_parts import runoff_parts
from trackforge.drawing.loose.jigsaw import Jigsaw, reach
from trackforge.drawing.shapes import Box, Drawing, Placed
from trackforge.drawing.theme import Theme
from trackforge.track.faces import FORK
from trackforge.track.marks import Leg, RoadId
from trackforge.track.segment import Kind
from trackforge.track.survey import Survey, bounds_of

_HAIR = 1.0
"""In mm: a run-off that hangs over by less needs no strip of its own."""


class TrackPiece(NamedTuple):
    number: int
    leg: Leg
    """How the route first drives it, or how it was laid if the route does not."""
    token: str
    cutout: Cutout


class LooseTrack(NamedTuple):
    """Cut-outs are at true scale."""

    title: str
    pieces: list[TrackPiece]
    strips: list[Cutout]
    """Run-offs that hang over the pieces, each in its place on the board."""
    extras: list[Cutout]
    """Overlays, and panels that found no room on a verge."""


def loose_track(survey: Survey, theme: Theme, progress: Progress, *, neutral: bool) -> LooseTrack:
    """Unless it is neutral, segments that the route passes by are left out."""
    track = survey.track
    board = sketch_board(survey, theme, neutral=neutral, tray=False, numbered=False)
    jigsaw, legs = Jigsaw(survey, board, theme), _legs(survey, neutral)
    pieces = []
    for number, leg in enumerate(legs, 1):
        progress(number - 1, len(legs))
        token = _token(survey, leg)
        name = f"{number} · {token}"
        cutout = jigsaw.piece(leg, name, name).scaled(track.scale)
        pieces.append(TrackPiece(number, leg, token, cutout))
    strips = [strip.scaled(track.scale) for strip in _overhangs(survey, pieces, theme)]
    extras = [panel.scaled(track.scale) for panel in _panels_beside(survey, board)]
    if neutral:
        extras += loose_overlays(survey, theme)
    return LooseTrack(board.title, pieces, strips, extras)


def loose_size(survey: Survey, neutral: bool) -> Size:
    """Of the pieces and their run-offs, once they are laid."""
    track = survey.track
    segments = {leg.segment: track.by_id[leg.segment] for leg in _legs(survey, neutral)}
    runoffs = (
        runoff.outline
        for index, runoff in survey.runoffs.items()
        if survey.runs[index][0][-1].leg.segment in segments
    )
    area = Box(*bounds_of(segments.values(), runoffs))
    return area.width * track.scale, area.height * track.scale


def _legs(survey: Survey, neutral: bool) -> list[Leg]:
    """One for each piece, in driving order and then in the track's."""
    legs: dict[int, Leg] = {}
    others = (
        Leg(segment.id)
        for segment in survey.track.segments
        if neutral or RoadId(segment.id, 0) not in survey.unused
    )
    for leg in *survey.lap.legs, *others:
        legs.setdefault(leg.segment, leg)
    return list(legs.values())


def _token(survey: Survey, leg: Leg) -> str:
    segment = survey.track.by_id[leg.segment]
    if segment.kind is not Kind.FORK:
        return survey.track.way(leg).token
    away = (Leg(segment.id, road, bool(segment.own_end(road))) for road in range(2))
    return FORK.join(survey.track.way(branch).token for branch in away)


def _overhangs(survey: Survey, pieces: list[TrackPiece], theme: Theme) -> Iterator[Cutout]:
    """Each run-off that the pieces cannot carry whole."""
    track = survey.track
    numbers = {piece.leg.segment: piece.number for piece in pieces}
    ground = shapely.STRtree([shapely.Polygon(track.by_id[at].outline_mm) for at in numbers])
    for index, runoff in survey.runoffs.items():
        number = numbers.get(survey.runs[index][0][-1].leg.segment)
        beneath = shapely.buffer(ground.geometries[ground.query(runoff.area)], _HAIR)
        if number and not shapely.union_all(beneath).contains(runoff.area):
            label = _("Run-off beside piece {number}").format(number=number)
            yield from runoff_parts(runoff, track.corners[index].brake_zone, label, theme)


def _panels_beside(survey: Survey, board: Drawing) -> Iterator[Cutout]:
    """The title and the key, where no verge had room for them."""
    for item in dict[str, tuple[Placed, ...]](board.layers).get(LayerName.LABELS, ()):
        if item.bounds.top < survey.bounds[1]:
            yield Cutout(_("To lay beside the track"), corners_of(reach(item)), (item,))
