"""Legal tracks of every shape, made the way a designer makes them."""

from dataclasses import replace
from random import Random

from trackforge.base.colours import LaneColour, lane_of
from trackforge.track.checks import errors
from trackforge.track.code import track_from_codes
from trackforge.track.edits.moving import mirror_board, reverse
from trackforge.track.formule.edits import set_safe_speeds
from trackforge.track.games import analyse
from trackforge.track.gp.edits import mark_all_bends, paint, set_fields

TURNS = {"S": 0, "L60": 60, "R60": -60, "L90": 90, "R90": -90}


def random_track(game, seed, edits=3):
    """After each edit the track is kept only if the checks still call it legal."""
    rng = Random(seed)
    while errors(analyse(track := _laid(game, rng))):
        pass
    choices = [_mirror, _reverse] + (
        [_repaint, _recount, _resize_run_off] if game == "gp" else [_sign]
    )
    for edit in rng.choices(choices, k=edits):
        if not errors(analyse(edited := edit(track, rng))):
            track = edited
    return track


def _laid(game, rng):
    """A side that turns by a half, third or quarter of a circle closes when it is repeated."""
    sides = rng.choice([2, 2, 3, 4])
    side = []
    while sum(map(TURNS.get, side)) != 360 // sides:
        side = ["S"] * rng.randint(1, 4) + rng.choices(list(TURNS), k=rng.randint(1, 14 // sides))
    code = " ".join(["START", *(side * sides)[1:]])
    track = track_from_codes(game, [code], lanes=rng.choice([3, 4]))
    return mark_all_bends(track) if game == "gp" else track


def _mirror(track, rng):
    return mirror_board(track)


def _reverse(track, rng):
    return reverse(track)


def _sign(track, rng):
    bend = rng.choice([leg for leg in analyse(track).lap.legs if track.road(leg).safe_speeds])
    return set_safe_speeds(track, bend.road_id, tuple(rng.choices(range(40, 240, 40), k=3)))


def _repaint(track, rng):
    cells = [(field, rng.randrange(3)) for field in rng.sample(analyse(track).lap.fields, 12)]
    return paint(track, cells, lane_of(*rng.sample(list(LaneColour), rng.randint(1, 3))))


def _recount(track, rng):
    return set_fields(track, rng.choice(analyse(track).lap.legs).road_id, rng.randint(2, 6))


def _resize_run_off(track, rng):
    first, *others = track.corners
    resized = replace(first, brake_zone=rng.randint(1, 5), return_lane=rng.randint(1, 4))
    return replace(track, corners=(resized, *others))
