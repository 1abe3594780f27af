"""A corner's sign, and the place beside the road where it covers nothing."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

import shapely

from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.panels.wrapping import wrapped
from trackforge.drawing.primitives import points_of, readable_angle, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, NameArea, Placed, Polygon, Rect, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.ribbon import RoadSection

_SIGN_OFFSETS = 64, 76
"""How far from the middle of the road a sign may stand, which is behind the guard rail."""
_VERGE_WIDTH = 17.0
"""An upright sign keeps this far from all lanes, so that no end of it lies on a verge."""
_LOOSE_SCALES = 1, 0.85, 0.7, 0.55
_MAX_DISTANCE = 180
"""No sign goes further from the middle of its corner."""


def corner_sign(
    builder: DrawingBuilder, sections: tuple[RoadSection, ...], side: int, figure: Figure
) -> Placed:
    """Puts a sign beside a corner's road, on `side` if there is room."""
    analysis = builder.analysis
    x, y = sections[len(sections) // 2].point(0.5)
    near = analysis.near(Rect(x, y, x, y).grown(_MAX_DISTANCE))
    obstacles, tiles = LabelObstacles.on(analysis, near), frozenset(s.outline_mm for s in near)
    loose = builder.loose and builder.tiled
    upright = None if loose else _upright_sign(sections, side, figure, obstacles, tiles)
    ground = tiles if builder.tiled else frozenset()
    return upright or _place_sign(sections, side, figure, obstacles, ground, builder.loose)


@lru_cache(maxsize=4096)
def _upright_sign(
    sections: tuple[RoadSection, ...],
    side: int,
    figure: Figure,
    obstacles: LabelObstacles,
    tiles: frozenset[tuple[XY, ...]],
) -> Placed | None:
    """Finds room for an upright sign. It lies on the tiles, so that every theme has it there."""
    segments = [[shapely.Polygon(outline)] for outline in tiles]
    for place in _sign_places(sections, side, figure, upright=True):
        area = sign_area(place)
        on_tiles = shapely.intersects_xy(segments, points_of(area)).any(axis=0).all()
        if on_tiles and obstacles.are_clear_of(points_of(area.buffer(_VERGE_WIDTH, quad_segs=2))):
            return place
    return None


@lru_cache(maxsize=4096)
def _place_sign(
    sections: tuple[RoadSection, ...],
    side: int,
    figure: Figure,
    obstacles: LabelObstacles,
    ground: frozenset[tuple[XY, ...]],
    loose: bool,
) -> Placed:
    """Puts a corner's sign in the best place where it covers nothing.

    Where it can, it lies on the segments of `ground`, and on just one if they are to be `loose`,
    even if it must shrink for that.
    """
    segments = [shapely.Polygon(outline) for outline in ground]
    grass = shapely.union_all([segment.buffer(0.1, quad_segs=1) for segment in segments])
    places = partial(_sign_places, sections, side, figure)

    def clear(scale: float = 1) -> Iterator[Placed]:
        scaled = (place._replace(scale=scale) for place in places())
        return (place for place in scaled if obstacles.are_clear_of(points_of(sign_area(place))))

    whole = (
        place
        for scale in (_LOOSE_SCALES if loose and segments else ())
        for place in clear(scale)
        if shapely.contains(segments, sign_area(place)).any()
    )
    on_grass = (place for place in clear() if not segments or grass.contains(sign_area(place)))
    return next(chain(whole, on_grass, clear(), places()))


@lru_cache(maxsize=4096)
def sign_area(sign: Placed) -> shapely.Polygon:
    """Returns the ground that a sign covers."""
    return shapely.Polygon(sign.map(Figure(sign.figure.shapes[:1]).bounds.corners))


def _sign_places(
    sections: tuple[RoadSection, ...], side: int, figure: Figure, *, upright: bool = False
) -> Iterator[Placed]:
    """Yields places, the best first: near the corner's middle, and on `side`.

    A name lies along the road or, if `upright`, stands back from it as far as its ends need.
    """
    named, plate = not isinstance(figure.shapes[0], Circle), Figure(figure.shapes[:1]).bounds
    overhang = (plate.width - plate.height) / 2 if upright else 0
    lengths = [abs(section.end - section.start) * section.ribbon.length for section in sections]
    middle = sum(lengths) / 2
    for out in _SIGN_OFFSETS:
        for hand in side, -side:
            for shift in 0, -20, 20, -40, 40, -60, 60, -80, 80:
                section, t = _along(sections, lengths, middle + shift)
                angle = readable_angle(section.degrees(t))
                at = section.point(t, hand * (out + overhang * abs(math.sin(math.radians(angle)))))
                yield Placed(figure, at, angle if named and not upright else 0)


def _along(
    sections: tuple[RoadSection, ...], lengths: list[float], distance: float
) -> tuple[RoadSection, float]:
    """Returns the road and the place on it at a distance into the corner, or at its nearer end."""
    for section, length in zip(sections, lengths, strict=True):
        if distance <= length:
            return section, section.start + (section.end - section.start) * max(
                distance, 0
            ) / length
        distance -= length
    return sections[-1], sections[-1].end


@lru_cache(maxsize=4096)
def sign_figure(number: str, name: str, theme: Theme) -> Figure:
    """Draws a corner's sign about the origin. Its first shape is its plate."""
    if not name:
        text = Text((0, 0), number or "!", 9.5, theme.ink, bold=True, fit=10.5, face="display")
        return Figure((Circle((0, 0), 7.5, theme.yellow, theme.ink, theme.weight(1)), text))
    words = f"{number} {name}".strip()
    lines = wrapped(words, per_line=14, max_lines=2, longest=28)
    area = NameArea(words, (0, 0), 2 + 5.5 * len(lines))
    width, height = min(46, 9 + 2.9 * max(map(len, lines), default=0)), 5 + 5.5 * len(lines)
    plate = rounded_rect(width, height, 5)
    shapes: list[Shape] = [Polygon(plate, theme.yellow, theme.ink, 0.6 if theme.outlined else 1)]
    for row, line in enumerate(lines):
        at = 0, 2.75 * (len(lines) - 1) - 5.5 * row
        shapes.append(
            Text(at, line, 5, theme.ink, bold=True, fit=width - 5, area=area, face="display")
        )
    return Figure(tuple(shapes))
