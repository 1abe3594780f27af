"""The edits that copy part of a track and paste it into one."""

from collections.abc import Collection
from dataclasses import replace

from trackforge.geometry.point import EDGE_MM, Point
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.anchors import fill_corner_gaps, renumbered
from trackforge.track.edits.artwork import artwork_beside, merged_artwork, with_artwork
from trackforge.track.edits.laying import delete
from trackforge.track.edits.moving import move
from trackforge.track.faces import Role
from trackforge.track.games import analyse
from trackforge.track.marks import Route
from trackforge.track.model import Track


def extract_segments(track: Track, ids: Collection[int]) -> Track:
    """Return these segments with their artwork and every route's marks, as a track of their own."""
    if not (others := track.by_id.keys() - ids):
        return track
    return replace(delete(track, others), artwork=artwork_beside(track, ids))


def cut_segments(track: Track, ids: Collection[int]) -> Track:
    """Delete these segments, and the decorations that `extract_segments` takes with them."""
    taken = set(extract_segments(track, ids).artwork.decorations)
    kept = tuple(each for each in track.artwork.decorations if each not in taken)
    return with_artwork(delete(track, ids), decorations=kept)


def paste(track: Track, part: Track, end: Pose | None) -> tuple[Track, frozenset[int]]:
    """Join `part` on at an open end or, if it cannot be, lay it beside the board."""
    if part.starts and len(track.segments) == len(track.starts) == 1:
        track, end = delete(track, track.by_id), None  # a whole circuit, into a new track
    part = renumbered(move(part, part.by_id, _motion(track, part, end)), part.by_id, track.next_id)
    for start in part.starts if track.starts else ():
        if (road := part.road(start)).role is Role.START:
            part = part.with_road(start, replace(road, way=track.segment_set.straight()))
    pasted = _with_routes_of(track, part).with_segments(part.segments)
    corners, locked = track.corners + part.corners, track.locked | part.locked
    artwork = merged_artwork(track.artwork, part.artwork, whole=not track.segments)
    pasted = replace(pasted, corners=corners, locked=locked, artwork=artwork)
    return fill_corner_gaps(pasted), frozenset(part.by_id)


def _with_routes_of(track: Track, part: Track) -> Track:
    """Give each route back what it had on these segments, or else the chosen route the part's."""
    whole = not track.segments and analyse(part).lap.closed
    if whole and len(track.routes) == 1:
        sponsor = part.route.terms.sponsor or track.route.terms.sponsor
        part = part.with_terms(replace(part.route.terms, sponsor=sponsor))
        return replace(track, routes=part.routes, chosen=part.chosen)
    if [route.name for route in track.routes] == [route.name for route in part.routes]:
        return replace(track, routes=tuple(map(_merged, track.routes, part.routes)))
    return track.with_route(_merged(track.route, part.route))


def _merged(own: Route, pasted: Route) -> Route:
    return replace(own, lines=own.lines or pasted.lines, branches=own.branches | pasted.branches)


def _motion(track: Track, part: Track, end: Pose | None) -> Pose:
    if not track.segments or _fills_its_old_place(track, part, end):
        return ORIGIN
    lap = analyse(part).lap
    if end is not None and not lap.closed:
        return part.entry(lap.legs[0]).onto(end)
    board, piece = analyse(track).bounds, analyse(part).bounds
    return Pose(Point.on_grid(board[2] - piece[0] + EDGE_MM / 2, board[3] - piece[3]))


def _fills_its_old_place(track: Track, part: Track, end: Pose | None) -> bool:
    """Tell whether the part, left where it was cut from, joins on at `end` and covers nothing."""
    joins = end is not None and end.about_face() in analyse(part).network.open_ends
    return joins and not any(map(analyse(track).covered_by, part.segments))
