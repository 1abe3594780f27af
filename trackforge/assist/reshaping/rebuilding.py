"""The building of a track from a layout, with no error that the old track had not."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count, islice

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.reshaping.chains import NONE, unpacked
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.layouts import PlanLayouts, buildable
from trackforge.base.progress import Progress
from trackforge.geometry.point import Point
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import constraints, errors
from trackforge.track.edits.artwork import BoardMotion, carried_artwork
from trackforge.track.edits.laying import delete, matching_road
from trackforge.track.edits.moving import moved
from trackforge.track.findings import Finding
from trackforge.track.games import analyse, game_of
from trackforge.track.model import MAX_SEGMENTS, Track
from trackforge.track.segment import Segment

_MAX_DRAFTS = 24


class DraftTrack:
    """A reshaped track whose new corners have not been fitted yet, because that is slow."""

    def __init__(self, old: Track, laid: Track, features: Iterable[int] = ()) -> None:
        """`features` are straight segments that count as bends, such as a chicane."""
        self._old = old
        if old.starts and not laid.starts:
            laid = _with_start(old, laid)
        laid = _with_artwork_carried(old, laid)
        self.track, self._first_new_corner = game_of(old).with_marks_updated(
            old, laid, frozenset(features)
        )

    def passes_quick_checks(self) -> bool:
        """Apply the few rules that a layout without overlap is still likely to break."""
        return self._has_no_new(_likely_errors, self.track)

    def finished(self) -> Track | None:
        """Return the track with its corners fitted, or None if it has any new error at all."""
        track = game_of(self.track).with_new_corners_fitted(self.track, self._first_new_corner)
        return track if self._has_no_new(errors, track) else None

    def _has_no_new(self, find: Callable[[TrackAnalysis], Iterable[Finding]], track: Track) -> bool:
        def codes(board: Track, route: int) -> Counter[str]:
            return Counter(f.code for f in find(analyse(replace(board, chosen=route))))

        now = ((route, codes(track, route)) for route in range(len(track.routes)))
        return all(not found or found <= codes(self._old, route) for route, found in now)


def _with_artwork_carried(old: Track, laid: Track) -> Track:
    if not old.artwork.places:
        return laid
    pairs = (
        (s.id, old.by_id[s.id].roads[0], s.roads[0]) for s in laid.segments if s.id in old.by_id
    )
    motions = {
        at: BoardMotion.of(was.entry.onto(now.entry))
        for at, was, now in pairs
        if was.way == now.way and was.entry.heading == now.entry.heading
    }
    artwork = replace(carried_artwork(old, motions), corner_names=laid.artwork.corner_names)
    return replace(laid, artwork=artwork)


def _likely_errors(analysis: TrackAnalysis) -> Iterator[Finding]:
    rules = constraints.box, constraints.table, *game_of(analysis.track).reshaping_checks
    return (finding for rule in rules for finding in rule(analysis) if finding.is_error)


def first_legal(circuit: EditableCircuit, layouts: PlanLayouts, progress: Progress) -> Track | None:
    return next((track for _layout, track in legal_tracks(circuit, layouts, progress)), None)


def legal_tracks(
    circuit: EditableCircuit, layouts: PlanLayouts, progress: Progress
) -> Iterator[tuple[PlanLayouts, Track]]:
    """Yield each of the first few layouts that break no rule, with the track that it makes."""
    for layout in islice(buildable(circuit, layouts, progress), _MAX_DRAFTS):
        progress(1, 1)
        if (found := drafted(circuit, layout)) and (track := found.finished()):
            yield layout, track


def drafted(circuit: EditableCircuit, layout: PlanLayouts) -> DraftTrack | None:
    """Return the track that a single layout makes, unless it breaks a rule."""
    old = circuit.track
    patches = layout.plans.patches[layout.plans.rows[0]]
    chains = [chain[chain != NONE].tolist() for chain in patches.chains]
    moves = [move for chain in chains for move in chain]
    track = delete(old, circuit.ids[~layout.kept[0]].tolist())
    supply = PieceSupply(replace(track, boxes=circuit.boxes), turned_round=circuit.backwards)
    if len(track.segments) + len(moves) > MAX_SEGMENTS:
        return None
    if not supply.allows(np.array([moves], int))[0]:
        # The start's own piece may be what is needed. If it is not, the box check says so.
        supply = PieceSupply(replace(track, boxes=0), turned_round=circuit.backwards)
    places = np.flatnonzero(layout.moved[0])
    segments = [
        moved(old.by_id[at], Pose(Point(*shift)))
        for at, shift in zip(
            circuit.ids[places].tolist(), unpacked(layout.shifts[0, places]).tolist(), strict=True
        )
    ]
    ways, ids = iter(supply.ways(moves)), count(old.next_id)
    shifts = unpacked(layout.starts()[0]).tolist()
    for first, chain, shift in zip(patches.first.tolist(), chains, shifts, strict=True):
        behind = circuit.legs[first - 1]
        pose = Pose(Point(*shift)).then(old.exit(behind))
        for way in islice(ways, len(chain)):
            road, forward = matching_road(old, way, pose, behind)
            segments.append(Segment(next(ids), (road,)))
            pose = road.entrances[forward].about_face()
    draft = DraftTrack(old, track.with_segments(segments))
    return (
        draft
        if len(draft.track.starts) == len(old.starts) and draft.passes_quick_checks()
        else None
    )


def _with_start(old: Track, track: Track) -> Track:
    """Put the start on a long new straight, near to where it was."""
    fresh = track.by_id.keys() - old.by_id.keys()
    kept = next(leg for leg in analyse(old).lap.legs if leg.segment in track.by_id)
    legs = list(analyse(track).network.follow(kept, track.route.branches))
    was = old.by_id[old.starts[0].segment].centre.mm

    def penalty(at: int) -> float:
        bends = sum(bool(track.way(legs[(at + step) % len(legs)]).turn) for step in range(-2, 4))
        return bends + math.dist(track.by_id[legs[at].segment].centre.mm, was) / 1000

    places = [at for at, leg in enumerate(legs) if leg.segment in fresh and not track.way(leg).turn]
    if not places:
        return track
    return game_of(track).with_start_on(track, legs[min(places, key=penalty)])
