"""A GP corner's band."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.drawing.primitives import moved
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.ribbon import RoadSection

BAND_WIDTH = 3.0
"""The width of the band that marks a corner, beside the road."""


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
