"""Seeded random tracks: an example after a run of the edits that the editor offers."""

import contextlib
import random
from dataclasses import replace

from trackforge.base.colours import LaneColour, lane_of
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.terms import Terms
from trackforge.files.examples import example_paths, open_track
from trackforge.track.edits import laying, moving, routing, splicing
from trackforge.track.formule.edits import set_safe_speeds
from trackforge.track.games import analyse
from trackforge.track.gp.edits import (
    mark_corner,
    move_start_line,
    paint,
    set_fields,
    set_lanes,
    turn_corners_round,
    with_corner,
)
from trackforge.track.marks import StartLine


def edited_example(seed, reshape):
    """Without `reshape`, the segments stay where they are, so that most results can be raced."""
    rng = random.Random(seed)
    track = open_track(rng.choice(sorted(example_paths())))
    edits = _ANY_GAME + _OF_THE_GAME[track.game] + _RESHAPING * reshape
    for _edit in range(rng.randint(1, 8)):
        with contextlib.suppress(InputError):
            track = rng.choice(edits)(track, rng)
    return track


def _leg(track, rng):
    return rng.choice(analyse(track).lap.legs)


def _way(track, rng):
    return rng.choice(list(track.segment_set.ways.values()))


def _fields(track, rng):
    fields = list(analyse(track).lap.position_of)
    first = rng.randrange(len(fields))
    ahead = fields[first:] + fields[:first] if analyse(track).lap.closed else fields[first:]
    return ahead[: rng.randint(1, 9)]


def _take_another_road(track, rng):
    unused = sorted(analyse(track).unused)
    return routing.take_road(track, rng.choice(unused)) if unused else track


def _terms(track, rng):
    rethrows = rng.choice([None, rng.randint(5, 12)])
    return track.with_terms(Terms("Sponsor", rng.randint(2, 4), rng.randint(5, 9), rethrows))


def _move_line(track, rng):
    leg = _leg(track, rng)
    return move_start_line(track, StartLine(leg, rng.randint(0, track.road(leg).fields)))


def _change_corner(track, rng):
    if not track.corners:
        return track
    index = rng.randrange(len(track.corners))
    corner = replace(
        track.corners[index],
        brake_zone=rng.randint(2, 5),
        return_lane=rng.randint(1, 4),
        flipped=rng.random() < 0.5,
        name=f"Corner {rng.random()}",
    )
    return with_corner(track, index, corner)


def _paint(track, rng):
    cells = [(field, rng.randrange(track.road(field.leg).lanes)) for field in _fields(track, rng)]
    return paint(track, cells, lane_of(*rng.sample(list(LaneColour), rng.randint(1, 3))))


def _safe_speeds(track, rng):
    speeds = tuple(sorted(rng.choices([40, 80, 120, 160, 200], k=3)))
    return set_safe_speeds(track, _leg(track, rng).road_id, speeds)


_ANY_GAME = [
    lambda track, rng: moving.reverse(track),
    lambda track, rng: moving.mirror_board(track),
    lambda track, rng: moving.rotate(track, track.by_id, 1),
    lambda track, rng: replace(track, chosen=rng.randrange(len(track.routes))),
    _take_another_road,
    _terms,
]
_FORMULE = [_safe_speeds] * 3
_GP = [
    lambda track, rng: mark_corner(track, _fields(track, rng)),
    lambda track, rng: set_lanes(track, [f.leg.segment for f in _fields(track, rng)], 3),
    lambda track, rng: set_fields(track, _leg(track, rng).road_id, rng.randint(2, 8)),
    lambda track, rng: turn_corners_round(track),
    _move_line,
    _change_corner,
    _paint,
]
_OF_THE_GAME = {Game.FORMULE: _FORMULE, Game.GP: _GP}
_RESHAPING = [
    lambda track, rng: splicing.insert_after(track, _leg(track, rng).segment, _way(track, rng))[0],
    lambda track, rng: splicing.replace_segment(track, _leg(track, rng).segment, _way(track, rng)),
    lambda track, rng: splicing.flip(track, frozenset([_leg(track, rng).segment])),
    lambda track, rng: splicing.delete_and_close(track, frozenset([_leg(track, rng).segment])),
    lambda track, rng: laying.delete(track, [_leg(track, rng).segment]),
]
