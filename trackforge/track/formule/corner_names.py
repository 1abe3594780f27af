"""The names of Formule's corners, each of which is kept on one bend of its corner."""

import math

from trackforge.track.formule.analysis import FormuleAnalysis
from trackforge.track.lap import Lap
from trackforge.track.model import Track


def corner_segments(lap: Lap) -> list[list[int]]:
    """Return the segments' ids for each chicane, and for each run of bends in one direction."""
    bends = (leg.road_id for leg in lap.legs if lap.track.way(leg).inner_side)
    runs = dict.fromkeys(tuple(lap.bends_with(bend)) for bend in bends)
    return [[bend.segment for bend in run] for run in runs]


def with_names_passed_on(old: Track, track: Track) -> Track:
    """Give the name of each corner that reshaping has laid anew to the nearest new corner."""
    kept = {name for _segment, name in track.artwork.corner_names}
    lost = {name: at for at, name in old.artwork.corner_names if name not in kept}
    if not lost:
        return track
    fresh = [
        corner
        for corner in corner_segments(FormuleAnalysis.cached(track).lap)
        if not (old.by_id.keys() >= set(corner) or track.artwork.corner_name(corner))
    ]
    for name, at in list(lost.items())[: len(fresh)]:
        was = old.by_id[at].centre.mm
        away = [min(math.dist(track.by_id[s].centre.mm, was) for s in corner) for corner in fresh]
        track = track.with_corner_name(fresh.pop(away.index(min(away))), name)
    return track
