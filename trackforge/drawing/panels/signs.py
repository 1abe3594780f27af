"""A corner's sign, and the place beside the road where it covers nothing."""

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
    ground = frozenset(segment.outline_mm for segment in near if builder.tiled)
    return _place_sign(
        sections, side, figure, LabelObstacles.on(analysis, near), ground, builder.loose
    )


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


def _sign_places(sections: tuple[RoadSection, ...], side: int, figure: Figure) -> Iterator[Placed]:
    """Yields places, the best first: near the corner's middle, and on `side`.

    A name lies along the road.
    """
    named = not isinstance(figure.shapes[0], Circle)
    lengths = [abs(section.end - section.start) * section.ribbon.length for section in sections]
    middle = sum(lengths) / 2
    for out in _SIGN_OFFSETS:
        for hand in side, -side:
            for shift in 0, -20, 20, -40, 40, -60, 60, -80, 80:
                section, t = _along(sections, lengths, middle + shift)
                at = section.point(t, hand * out)
                yield Placed(figure, at, readable_angle(section.degrees(t)) if named else 0)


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
    fill = theme.yellow if theme.outlined else theme.ink
    shapes: list[Shape] = [Polygon(rounded_rect(width, height, 2.2), fill, theme.ink, 0.6)]
    if not theme.outlined:
        shapes.append(
            Polygon(rounded_rect(width - 1.4, height - 1.4, 1.5), None, theme.yellow, 0.6)
        )
    for row, line in enumerate(lines):
        at = 0, 2.75 * (len(lines) - 1) - 5.5 * row
        shapes.append(
            Text(at, line, 5, theme.road_paint, bold=True, fit=width - 5, area=area, face="display")
        )
    return Figure(tuple(shapes))
