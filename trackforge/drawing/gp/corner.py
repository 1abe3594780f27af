"""A GP corner's band and its sign."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import shapely

from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.primitives import moved, points_of, readable_angle, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Line, NameArea, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.drawing.title_panel import wrapped
from trackforge.geometry.point import XY
from trackforge.track.ribbon import RoadSection

BAND_WIDTH = 3.0
"""The width of the band that marks a corner, beside the road."""
_SIGN_OFFSETS = 28, 44


@lru_cache(maxsize=4096)
def corner_band(sections: tuple[RoadSection, ...], theme: Theme) -> tuple[Placed, Placed]:
    """Draws a corner's sides, to go beneath the road, and its ends, to go over it."""
    sides = (shape for side in (1, -1) for shape in _side(sections, side, theme))
    ends = []
    for section, t, inwards in (
        (sections[0], sections[0].start, 1),
        (sections[-1], sections[-1].end, -1),
    ):
        reach = section.ribbon.half_at(t) + 1
        bar = moved(
            [(1.6 * inwards, reach), (1.6 * inwards, -reach)], section.point(t), section.degrees(t)
        )
        ends.append(Line(bar, theme.ink if theme.monochrome else theme.yellow, 2))
    return Placed(Figure(tuple(sides))), Placed(Figure(tuple(ends)))


def _side(sections: tuple[RoadSection, ...], side: int, theme: Theme) -> Iterator[Shape]:
    def line(out: float) -> tuple[XY, ...]:
        return tuple(
            section.point(t, side * (section.ribbon.half_at(t) + out))
            for section in sections
            for t in section.ribbon.steps(section.start, section.end)
        )

    yield Polygon(line(-1) + line(BAND_WIDTH + 0.6)[::-1], theme.yellow)
    if theme.monochrome:
        yield Line(line(BAND_WIDTH / 2), theme.ink, BAND_WIDTH, dash=(BAND_WIDTH, BAND_WIDTH))
        yield Line(line(BAND_WIDTH), theme.ink, 0.3)


@lru_cache(maxsize=4096)
def place_sign(
    sections: tuple[RoadSection, ...],
    side: int,
    figure: Figure,
    obstacles: LabelObstacles,
    ground: frozenset[tuple[XY, ...]],
) -> Placed:
    """Puts a corner's sign in the best place where it covers nothing.

    Where it can, it lies on one segment of `ground`, so that cutting them apart leaves it whole.
    """
    segments = [shapely.Polygon(outline) for outline in ground]
    clear = []
    for place in _sign_places(sections, side, figure):
        if obstacles.are_clear_of(points_of(sign_area(place))):
            if shapely.contains(segments, sign_area(place)).any():
                return place
            clear.append(place)
    grass = shapely.union_all(shapely.buffer(segments, 0.1, quad_segs=1))
    on_grass = (place for place in clear if grass.contains(sign_area(place)))
    return next(chain(on_grass, clear, _sign_places(sections, side, figure)))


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
                at = section.point(t, hand * (section.ribbon.half + out))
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
        text = Text((0, 0), number or "!", 9, theme.ink, bold=True, fit=11)
        return Figure((Circle((0, 0), 7.5, theme.yellow, theme.ink, 0.6), text))
    words = f"{number} {name}".strip()
    lines = wrapped(words, per_line=14, max_lines=2, longest=28)
    area = NameArea(words, (0, 0), 3 + 6 * len(lines))
    width = min(46, 6 + 3.4 * max(map(len, lines), default=0))
    shapes: list[Shape] = [
        Polygon(rounded_rect(width, 4 + 6 * len(lines), 3), theme.yellow, theme.ink, 0.6)
    ]
    for row, line in enumerate(lines):
        y = 3 * (len(lines) - 1) - 6 * row
        shapes.append(Text((0, y), line, 4.6, theme.ink, bold=True, fit=width - 4, area=area))
    return Figure(tuple(shapes))
