"""The building of a track from a closed chain, with its start and its bridges."""

from itertools import groupby

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.road_lines import MOVE_LENGTHS
from trackforge.assist.tiles import STRAIGHT, Ints, lay_chains
from trackforge.assist.tracing.following import lie_across
from trackforge.geometry.pose import ORIGIN
from trackforge.track.code import lay_codes
from trackforge.track.edits.moving import move
from trackforge.track.faces import Role
from trackforge.track.games import game_of
from trackforge.track.model import Track

_NEARLY_LONGEST = 0.75


def bridges_of(chain: Ints) -> Ints:
    """Return a row for each bridge, with the two places in the chain that drive it."""
    tiles = lay_chains(ORIGIN, chain[None])[0]
    return np.argwhere(np.triu(lie_across(tiles[:, None], tiles[None])))


def straights_of(chain: Ints) -> list[list[int]]:
    """Return the places of each run of straights, which may lead over the chain's end."""
    bend = int((chain != STRAIGHT).argmax())
    places = np.roll(np.arange(len(chain)), -bend).tolist()
    return [list(run) for flat, run in groupby(places, lambda at: chain[at] == STRAIGHT) if flat]


def start_of(blank: Track, chain: Ints, drawn_from: float) -> int | None:
    """Return the start's place on the main straight, or None if no straight is long enough.

    Of straights that are nearly the longest, the main one is nearest to `drawn_from`, the share of
    the chain at which the outline begins.
    """
    ahead, behind = game_of(blank).straights_round_the_start(blank)
    runs, taken = straights_of(chain), bridges_of(chain)
    longest = max(map(len, runs), default=0)
    enough = max(_NEARLY_LONGEST * longest, min(longest, ahead + 1 + behind))
    shares = (MOVE_LENGTHS[chain].cumsum() - 0.5) / MOVE_LENGTHS[chain].sum()
    away = abs((shares - drawn_from + 0.5) % 1 - 0.5)
    for run in sorted(runs, key=lambda run: (max(enough - len(run), 0), away[run].min())):
        if free := [at for at in range(len(run) - ahead) if run[at] not in taken]:
            ideal = max(behind, len(run) // 3)
            return run[min(free, key=lambda at: abs(at - ideal))]
    return None


def built(blank: Track, supply: PieceSupply, chain: Ints, heading: int) -> Track:
    """Build a track whose start is the chain's first move, at this heading."""
    roles = {0: Role.START}
    for under, over in bridges_of(chain).tolist():
        roles |= {under: Role.UNDER, over: Role.OVER}
    plain = np.delete(chain, list(roles))
    ways = iter(supply.ways(plain.tolist()))
    tokens = (
        (blank.segment_set.straight(roles[at]) if at in roles else next(ways)).token
        for at in range(len(chain))
    )
    track = lay_codes(blank, [" ".join(tokens)])
    return game_of(blank).with_usual_marks(move(track, track.by_id, ORIGIN.turned(heading)))
