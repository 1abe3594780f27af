"""The upkeep of a GP circuit's corners and start line when its road is reshaped."""

from dataclasses import replace
from itertools import pairwise

from trackforge.track.gp.analysis import GpAnalysis
from trackforge.track.gp.auto_marking import bends_as_corners
from trackforge.track.gp.edits import move_start_line
from trackforge.track.gp.start_line import MIN_FIELDS_TO_CORNER, legal_line_positions
from trackforge.track.lap import Lap
from trackforge.track.marks import Corner, Field
from trackforge.track.model import Track

_MAX_GAP = 8
"""A corner takes in at most so many new fields where a change has parted it."""
_MAX_LINE_MOVE = 2 * MIN_FIELDS_TO_CORNER


def with_marks_updated(old: Track, track: Track, features: frozenset[int]) -> tuple[Track, int]:
    """Return the track with its marks put right, and the index from which its corners are new."""
    fresh = frozenset(track.by_id.keys() - old.by_id.keys()) | features
    lap = GpAnalysis.cached(track).lap
    parts = [_parts(lap, corner, fresh) for corner in track.corners]
    kept = [longest for longest, *_rest in parts]
    kept += (part for _longest, *rest in parts for part in rest)
    kept, new = _with_new_bends(lap, kept, fresh, features)
    track = replace(track, corners=(*kept, *new))
    if _line_is_legal(track) or not _line_is_legal(old):
        return track, len(kept)
    # The line steps aside along its straight. Failing that, the bends near it stay unmarked.
    places = legal_line_positions(GpAnalysis.cached(track).lap)
    if near := [place for place in places if place.fields_away <= _MAX_LINE_MOVE]:
        best = min(near, key=lambda p: (bool(track.way(p.line.leg).hand), p.fields_away))
        return move_start_line(track, best.line), len(kept)
    clear = set(lap.fields[:MIN_FIELDS_TO_CORNER])
    new = [corner for corner in new if clear.isdisjoint(corner.fields)]
    return replace(track, corners=(*kept, *new)), len(kept)


def _line_is_legal(track: Track) -> bool:
    distance = GpAnalysis.cached(track).lap.fields_to_first_corner
    return distance is None or distance >= MIN_FIELDS_TO_CORNER


def _parts(lap: Lap, corner: Corner, fresh: frozenset[int]) -> list[Corner]:
    """Split a corner where much new road lies within it. The longest part keeps the name."""
    if not all(field in lap.position_of for field in corner.fields):
        return [corner]
    runs, size = [[corner.fields[0]]], len(lap.fields)
    for before, field in pairwise(corner.fields):
        at = lap.position_of[before] + 1
        gap = [
            lap.fields[(at + step) % size] for step in range((lap.position_of[field] - at) % size)
        ]
        if len(gap) <= _MAX_GAP and all(f.leg.segment in fresh for f in gap):
            runs[-1] += [*gap, field]
        else:
            runs.append([field])
    longest, *rest = sorted(map(tuple, runs), key=lambda run: -len(run))
    bent = (run for run in rest if any(lap.track.way(field.leg).hand for field in run))
    return [
        replace(corner, fields=longest),
        *(replace(corner, fields=run, name="") for run in bent),
    ]


def _with_new_bends(
    lap: Lap, kept: list[Corner], fresh: frozenset[int], features: frozenset[int]
) -> tuple[list[Corner], list[Corner]]:
    """Return the kept corners, grown by new bends that carry them on, and the new ones."""
    track, kept = lap.track, list(kept)
    owners = {field: index for index, corner in enumerate(kept) for field in corner.fields}
    bare = replace(track, corners=())
    proposed = [*bends_as_corners(bare, with_kinks=True)]
    unmarked = features.difference(*(corner.segments for corner in proposed))
    proposed += (Corner(tuple(track.fields(leg))) for leg in lap.legs if leg.segment in unmarked)
    new = []
    for corner in proposed:
        if fresh.isdisjoint(corner.segments):
            continue
        met = {owners[field] for field in corner.fields if field in owners}
        if not met:
            new.append(corner)
        elif len(met) == 1:
            (index,) = met
            kept[index] = _grown(
                lap, kept[index], [f for f in corner.fields if f.leg.segment in fresh]
            )
    return kept, new


def _grown(lap: Lap, corner: Corner, more: list[Field]) -> Corner:
    if not all(field in lap.position_of for field in corner.fields):
        return corner
    fields, spare = list(corner.fields), set(more) - set(corner.fields)
    while (field := lap.fields[(lap.position_of[fields[-1]] + 1) % len(lap.fields)]) in spare:
        spare.remove(field)
        fields.append(field)
    while (field := lap.fields[lap.position_of[fields[0]] - 1]) in spare:
        spare.remove(field)
        fields.insert(0, field)
    return replace(corner, fields=tuple(fields))
