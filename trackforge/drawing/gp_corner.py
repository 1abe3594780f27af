"""A GP corner's band and its sign."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import shapely

from trackforge.drawing.obstacles import Obstacles
from trackforge.drawing.panels import wrapped
from trackforge.drawing.shapes import XY, Circle, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.strokes import moved, points_of, readable, rounded
from trackforge.drawing.theme import Theme
from trackforge.track.ribbon import Sweep

BAND = 3.0
"""The width of the band that marks a corner, beside the road."""
_SIGN_OUT = 28, 44


@lru_cache(maxsize=4096)
def band(sweeps: tuple[Sweep, ...], theme: Theme) -> tuple[Placed, Placed]:
    """Down both sides, to go beneath the road, and across both ends, to go over it."""
    sides = (shape for side in (1, -1) for shape in _side(sweeps, side, theme))
    ends = []
    for sweep, t, inwards in (sweeps[0], sweeps[0].start, 1), (sweeps[-1], sweeps[-1].end, -1):
        reach = sweep.ribbon.half_at(t) + 1
        bar = moved(
            [(1.6 * inwards, reach), (1.6 * inwards, -reach)], sweep.point(t), sweep.degrees(t)
        )
        ends.append(Line(bar, theme.ink if theme.monochrome else theme.yellow, 2))
    return Placed(Figure(tuple(sides))), Placed(Figure(tuple(ends)))


def _side(sweeps: tuple[Sweep, ...], side: int, theme: Theme) -> Iterator[Shape]:
    def line(out: float) -> tuple[XY, ...]:
        return tuple(
            sweep.point(t, side * (sweep.ribbon.half_at(t) + out))
            for sweep in sweeps
            for t in sweep.ribbon.steps(sweep.start, sweep.end)
        )

    yield Polygon(line(-1) + line(BAND + 0.6)[::-1], theme.yellow)
    if theme.monochrome:
        yield Line(line(BAND / 2), theme.ink, BAND, dash=(BAND, BAND))
        yield Line(line(BAND), theme.ink, 0.3)


@lru_cache(maxsize=4096)
def sign(
    sweeps: tuple[Sweep, ...],
    side: int,
    figure: Figure,
    obstacles: Obstacles,
    ground: frozenset[tuple[XY, ...]],
) -> Placed:
    """In the best place that covers nothing.

    Where it can, it lies on one segment of `ground`, so that cutting them apart leaves it whole.
    """
    segments = [shapely.Polygon(outline) for outline in ground]
    clear = []
    for place in _sign_places(sweeps, side, figure):
        if obstacles.are_clear_of(points_of(plate(place))):
            if shapely.contains(segments, plate(place)).any():
                return place
            clear.append(place)
    grass = shapely.union_all(shapely.buffer(segments, 0.1, quad_segs=1))
    on_grass = (place for place in clear if grass.contains(plate(place)))
    return next(chain(on_grass, clear, _sign_places(sweeps, side, figure)))


@lru_cache(maxsize=4096)
def plate(sign: Placed) -> shapely.Polygon:
    """The ground that a sign covers."""
    return shapely.Polygon(sign.map(Figure(sign.figure.shapes[:1]).bounds.corners))


def _sign_places(sweeps: tuple[Sweep, ...], side: int, figure: Figure) -> Iterator[Placed]:
    """The best first: near the corner's middle, and on `side`. A name lies along the road."""
    named = not isinstance(figure.shapes[0], Circle)
    lengths = [abs(sweep.end - sweep.start) * sweep.ribbon.length for sweep in sweeps]
    middle = sum(lengths) / 2
    for out in _SIGN_OUT:
        for hand in side, -side:
            for shift in 0, -20, 20, -40, 40, -60, 60, -80, 80:
                sweep, t = _along(sweeps, lengths, middle + shift)
                at = sweep.point(t, hand * (sweep.ribbon.half + out))
                yield Placed(figure, at, readable(sweep.degrees(t)) if named else 0)


def _along(sweeps: tuple[Sweep, ...], lengths: list[float], distance: float) -> tuple[Sweep, float]:
    """The road and the place on it at a distance into the corner, or at its nearer end."""
    for sweep, length in zip(sweeps, lengths, strict=True):
        if distance <= length:
            return sweep, sweep.start + (sweep.end - sweep.start) * max(distance, 0) / length
        distance -= length
    return sweeps[-1], sweeps[-1].end


@lru_cache(maxsize=4096)
def sign_figure(number: str, name: str, theme: Theme) -> Figure:
    """Centred on the origin. Its first shape is its plate."""
    if not name:
        text = Text((0, 0), number or "!", 9, theme.ink, bold=True, fit=11)
        return Figure((Circle((0, 0), 7.5, theme.yellow, theme.ink, 0.6), text))
    lines = wrapped(f"{number} {name}".strip(), per_line=14, most_lines=2)
    width = min(46, 6 + 3.4 * max(map(len, lines), default=0))
    shapes: list[Shape] = [
        Polygon(rounded(width, 4 + 6 * len(lines), 3), theme.yellow, theme.ink, 0.6)
    ]
    for row, line in enumerate(lines):
        y = 3 * (len(lines) - 1) - 6 * row
        shapes.append(Text((0, y), line, 4.6, theme.ink, bold=True, fit=width - 4))
    return Figure(tuple(shapes))
