"""Where the advertising boards go, behind the guard rail, and what each of them shows."""

import math
from collections.abc import Iterator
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

_PITCH = EDGE_MM / 3
_PLACES = 30.0, 90.0, 150.0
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

    def board(self, slot: int, *, named: bool) -> Figure:
        """Picks the board for a numbered place. Sponsors take two places in three."""
        if self.sponsors and slot % 3:
            number = (slot - slot // 3) % len(self.sponsors)
            return advertiser_board(self.sponsors[number], number + slot % 3 // 2)
        return (named and self.name_board) or livery_board(slot % len(LIVERIES))


def hoardings_along(
    claims: Claims, straight: RoadPath, adverts: Adverts, seed: int, from_start: float
) -> Iterator[Placed]:
    """Yields the boards beside one straight segment. Away from the start, most verges have none."""
    angle = readable_angle(straight.facing(0, 1))
    along = heading(angle)
    board = along * oblong(0, BOARD_LENGTH, BOARD_HEIGHT)
    is_home = from_start < 1.5 * EDGE_MM
    for side in 1, -1:
        middle = straight.point(straight.length / 2, side * RAIL_OFFSET)
        random = chance(seed, "hoardings", round(middle.real), round(middle.imag))
        if random.random() > _SHARE_OF_VERGES and not is_home:
            continue
        offset = side * (RAIL_OFFSET + BOARD_HEIGHT / 2 + 0.2)
        by_chance = not is_home and random.random() < _SHARE_WITH_THE_NAME
        named = by_chance or from_start < EDGE_MM / 2
        # Places are numbered along the straight's line, so no livery repeats near itself.
        first = chance(seed, "liveries", round((middle / along).imag)).randrange(999)
        for distance in _PLACES:
            at = straight.point(distance, offset)
            if claims.is_free(outline := polygon_of(at + board)):
                claims.take(outline)
                slot = first + math.floor((at / along).real / _PITCH + 0.01)
                figure = adverts.board(slot, named=named)
                named = named and figure is not adverts.name_board
                yield Placed(figure, (at.real, at.imag), angle)
