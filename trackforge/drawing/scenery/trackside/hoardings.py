"""The advertising boards behind the guard rail."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.wording import one_line
from trackforge.drawing.primitives import readable_angle, rectangle
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import SHADOW
from trackforge.drawing.scenery.palette import WHITE
from trackforge.drawing.scenery.sketch import heading, oblong, polygon_of
from trackforge.drawing.scenery.trackside.claims import Claims
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET, RoadPath
from trackforge.drawing.shapes import (
    Area,
    Figure,
    NameArea,
    Picture,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
)
from trackforge.track.artwork import Hoarding
from trackforge.track.model import Track

_LENGTH, _HEIGHT = 56.0, 7.0
_PLACES = 32.0, 90.0, 148.0
_SHARE_OF_VERGES = 0.3
_LIVERIES = ("#b92d27", WHITE), (WHITE, "#1d2f52"), ("#1d2f52", WHITE), ("#f2c230", "#23272e")
"""The colours of the board and of its lettering."""


def advertisers(track: Track, neutral: bool) -> tuple[Hoarding, ...]:
    """Returns the designer's hoardings, or else the sponsor's name and the track's."""
    names = "" if neutral else track.route.terms.sponsor, track.name or track.game.label
    return track.artwork.hoardings or tuple(Hoarding(name) for name in names if name)


def hoardings_along(
    claims: Claims, straight: RoadPath, shown: tuple[Hoarding, ...], seed: int, *, always: bool
) -> Iterator[Placed]:
    """Yields the boards beside one straight segment. Chance leaves most verges without any."""
    for side in 1, -1:
        middle = straight.point(straight.length / 2, side * RAIL_OFFSET)
        random = chance(seed, "hoardings", round(middle.real), round(middle.imag))
        if random.random() > _SHARE_OF_VERGES and not always:
            continue
        # One advertiser on every board would be dull, so a chequered board may come between.
        plain = 1 if len(shown) == 1 and random.random() < 0.7 else None
        first, livery = random.randrange(len(shown)), random.randrange(len(_LIVERIES))
        angle = readable_angle(straight.facing(0, 1))
        for index, distance in enumerate(_PLACES):
            at = straight.point(distance, side * (RAIL_OFFSET + _HEIGHT / 2 + 0.2))
            outline = polygon_of(at + heading(angle) * oblong(0, _LENGTH, _HEIGHT))
            if claims.is_free(outline):
                claims.take(outline)
                colours = _LIVERIES[(livery + index % 2) % len(_LIVERIES)]
                hoarding = Hoarding() if index == plain else shown[(first + index) % len(shown)]
                figure = _board(hoarding, *colours)
                yield Placed(figure, (at.real, at.imag), angle)


@lru_cache(maxsize=128)
def _board(hoarding: Hoarding, fill: str, ink: str) -> Figure:
    right, top = _LENGTH / 2, _HEIGHT / 2
    shapes: list[Shape] = [
        Polygon(rectangle(0.6 - right, -top - 0.9, right + 0.9, top - 0.6), SHADOW),
        Polygon(rectangle(-right, -top, right, top), WHITE if hoarding.logo else fill),
    ]
    if logo := hoarding.logo:
        width = min((_HEIGHT - 1) / logo.aspect, _LENGTH - 4)
        count = max(int(_LENGTH / (width + 6)), 1)
        for copy in range(count):
            x, half = _LENGTH * (copy + 0.5) / count - right, width * logo.aspect / 2
            shapes.append(Picture(logo.content, Rect(x - width / 2, -half, x + width / 2, half)))
        return Figure(tuple(shapes))
    if not hoarding.name:
        side = _HEIGHT / 3
        corners = (
            (c * side - right, r * side - top) for c in range(24) for r in range(c % 2, 3, 2)
        )
        squares = tuple(rectangle(x, y, x + side, y + side) for x, y in corners)
        return Figure((*shapes, Area(squares, ink)))
    for x in 1.4 - right, 3.4 - right, right - 6, right - 4:
        shapes.append(Polygon(((x, -top), (x + 1, -top), (x + 2.6, top), (x + 1.6, top)), ink))
    name, area = one_line(hoarding.name), NameArea(hoarding.name, (0, 0), _HEIGHT - 1)
    shapes.append(
        Text((0, 0), name, 4.8, ink, bold=True, fit=_LENGTH - 15, area=area, face="display")
    )
    return Figure(tuple(shapes))
