"""Where the advertising boards go, behind the guard rail, and what each of them shows."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from trackforge.drawing.primitives import readable_angle
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.adverts import (
    BOARD_HEIGHT,
    BOARD_LENGTH,
    LIVERIES,
    advertiser_board,
    livery_board,
)
from trackforge.drawing.scenery.sketch import heading, oblong, polygon_of
from trackforge.drawing.scenery.trackside.bends import Bend
from trackforge.drawing.scenery.trackside.claims import Claims
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET, RoadPath
from trackforge.drawing.scenery.trackside.traps import TRAP_REACH, WALL_WIDTH
from trackforge.drawing.shapes import Figure, Placed
from trackforge.geometry.point import EDGE_MM
from trackforge.track.artwork import Hoarding
from trackforge.track.model import Track

_PITCH = EDGE_MM / 3
_PLACES = 30.0, 90.0, 150.0
_BEHIND_THE_RAIL = RAIL_OFFSET + BOARD_HEIGHT / 2 + 0.2
_BEHIND_THE_TRAP = TRAP_REACH + WALL_WIDTH + BOARD_HEIGHT / 2 + 0.5
_SHARE_OF_VERGES = 0.3
_SHARE_WITH_THE_NAME = 0.25


class Adverts(NamedTuple):
    """What the hoardings show besides invented liveries."""

    sponsors: tuple[Hoarding, ...]
    name_board: Figure | None
    """The board with the track's name. There is none if the designer has chosen the advertisers."""

    @classmethod
    def of(cls, track: Track, neutral: bool) -> "Adverts":
        if chosen := tuple(each for each in track.artwork.hoardings if each.name or each.logo):
            return cls(chosen, None)
        sponsor = "" if neutral else track.route.terms.sponsor
        name = advertiser_board(Hoarding(track.name or track.game.label), 2)
        return cls((Hoarding(sponsor),) if sponsor else (), name)

    def sponsor_board(self, number: int) -> Figure:
        """Counts through the sponsors again and again. A name changes its colours each time."""
        rounds, index = divmod(number, len(self.sponsors))
        return advertiser_board(self.sponsors[index], index + rounds % 2)

    def board(self, slot: int, *, named: bool) -> Figure:
        """Picks the board for a numbered place. Sponsors take two places in three."""
        if self.sponsors and slot % 3:
            return self.sponsor_board(slot - slot // 3)
        return (named and self.name_board) or livery_board(slot % len(LIVERIES))


def hoardings_along(
    claims: Claims,
    straights: list[RoadPath],
    bends: list[Bend],
    start: complex,
    adverts: Adverts,
    seed: int,
) -> Iterator[Placed]:
    """Yields the boards beside straight segments. Away from the start, most verges have none.

    The places nearest to the start go to the sponsors in their order, so that each has a board.
    Any for whom the straights have no room get a board at a bend.
    """

    def from_start(straight: RoadPath) -> int:
        return round(abs(straight.point(EDGE_MM / 2) - start))

    waiting = deque(map(adverts.sponsor_board, range(len(adverts.sponsors))))
    for straight, side in product(sorted(straights, key=from_start), (1, -1)):
        middle, away = straight.point(EDGE_MM / 2, side * RAIL_OFFSET), from_start(straight)
        random = chance(seed, "hoardings", round(middle.real), round(middle.imag))
        is_home = away < 1.5 * EDGE_MM
        if random.random() > _SHARE_OF_VERGES and not (is_home or waiting):
            continue
        named = not away or (not is_home and random.random() < _SHARE_WITH_THE_NAME)
        for at, angle in _claim(claims, straight, product(_PLACES, [side * _BEHIND_THE_RAIL])):
            slot = _slot(at / heading(angle), seed)
            figure = waiting.popleft() if waiting else adverts.board(slot, named=named)
            named = named and figure is not adverts.name_board
            yield Placed(figure, (at.real, at.imag), angle)
    spare = (place for bend in bends for place in _claim(claims, bend.path, _places_at(bend)))
    for figure, (at, angle) in zip(waiting, spare, strict=False):
        yield Placed(figure, (at.real, at.imag), angle)


def _places_at(bend: Bend) -> Iterator[tuple[float, float]]:
    offsets = bend.outside * _BEHIND_THE_TRAP, _BEHIND_THE_RAIL, -_BEHIND_THE_RAIL
    return product(range(30, int(bend.path.length) - 30, 10), offsets)


def _claim(
    claims: Claims, path: RoadPath, places: Iterable[tuple[float, float]]
) -> Iterator[tuple[complex, float]]:
    """Takes each free place, given by distance and offset, and yields its middle and its angle."""
    for distance, offset in places:
        at, angle = path.point(distance, offset), readable_angle(path.facing(distance, 1))
        outline = polygon_of(at + heading(angle) * oblong(0, BOARD_LENGTH, BOARD_HEIGHT))
        if claims.is_free(outline):
            claims.take(outline)
            yield at, angle


def _slot(along: complex, seed: int) -> int:
    """Numbers the places along a straight's line, so that no livery repeats near itself."""
    first = chance(seed, "liveries", round(along.imag)).randrange(999)
    return first + math.floor(along.real / _PITCH + 0.01)
