"""Where the advertising boards go, behind the guard rail, and what each of them shows."""

from collections.abc import Iterator
from random import Random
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
from trackforge.drawing.scenery.trackside.claims import Claims
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET, RoadPath
from trackforge.drawing.shapes import Figure, Placed
from trackforge.geometry.point import EDGE_MM
from trackforge.track.artwork import Hoarding
from trackforge.track.model import Track

_PLACES = 32.0, 90.0, 148.0
_SHARE_OF_VERGES = 0.3
_SHARE_WITH_THE_NAME = 0.25


class Adverts(NamedTuple):
    """What the hoardings show besides invented liveries."""

    sponsors: tuple[Hoarding, ...]
    name: str
    """The track's name. It is empty if the designer has chosen the advertisers."""

    @classmethod
    def of(cls, track: Track, neutral: bool) -> "Adverts":
        if chosen := tuple(each for each in track.artwork.hoardings if each.name or each.logo):
            return cls(chosen, "")
        sponsor = "" if neutral else track.route.terms.sponsor
        return cls((Hoarding(sponsor),) if sponsor else (), track.name or track.game.label)

    def row(self, count: int, random: Random, *, named: bool) -> list[Figure]:
        """Picks the boards of one verge. Sponsors take all but the second."""
        boards = [livery_board(each) for each in random.sample(range(len(LIVERIES)), count)]
        if named and self.name and count:
            boards[min(1, count - 1)] = advertiser_board(Hoarding(self.name), 2)
        if self.sponsors:
            first = random.randrange(len(self.sponsors))
            for turn, place in enumerate(range(0, count, 2)):
                number = (first + turn) % len(self.sponsors)
                boards[place] = advertiser_board(self.sponsors[number], number + turn)
        return boards


def hoardings_along(
    claims: Claims, straight: RoadPath, adverts: Adverts, seed: int, from_start: float
) -> Iterator[Placed]:
    """Yields the boards beside one straight segment. Away from the start, most verges have none."""
    angle = readable_angle(straight.facing(0, 1))
    board = heading(angle) * oblong(0, BOARD_LENGTH, BOARD_HEIGHT)
    for side in 1, -1:
        middle = straight.point(straight.length / 2, side * RAIL_OFFSET)
        random = chance(seed, "hoardings", round(middle.real), round(middle.imag))
        if random.random() > _SHARE_OF_VERGES and from_start > 1.5 * EDGE_MM:
            continue
        offset = side * (RAIL_OFFSET + BOARD_HEIGHT / 2 + 0.2)
        outlines = {(at := straight.point(x, offset)): polygon_of(at + board) for x in _PLACES}
        free = [at for at, outline in outlines.items() if claims.is_free(outline)]
        claims.take(*(outlines[at] for at in free))
        named = random.random() < _SHARE_WITH_THE_NAME or from_start < EDGE_MM / 2
        for at, figure in zip(free, adverts.row(len(free), random, named=named), strict=True):
            yield Placed(figure, (at.real, at.imag), angle)
