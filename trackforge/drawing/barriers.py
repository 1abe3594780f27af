"""The barriers that shut a road which the route does not use."""

from functools import lru_cache

from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Figure, Placed, Polygon
from trackforge.drawing.theme import Theme
from trackforge.track.ribbon import RoadSection, evenly_spaced


def barrier(section: RoadSection, t: float, theme: Theme) -> Placed:
    """Draws a bar across a road that is closed for this race."""
    return Placed(striped_bar(section.ribbon.half + 3, theme), section.point(t), section.degrees(t))


@lru_cache(maxsize=16)
def striped_bar(half: float, theme: Theme) -> Figure:
    bar = rectangle(-3.5, -half, 3.5, half)
    stripes = (
        Polygon(((-3.5, y), (3.5, y + 4), (3.5, y + 10), (-3.5, y + 6)), theme.red)
        for y in evenly_spaced(-half, half - 10, 5)
    )
    return Figure((Polygon(bar, theme.paper), *stripes, Polygon(bar, None, theme.ink, 0.7)))
