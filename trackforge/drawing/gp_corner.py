"""A GP corner: its band, its sign, and the escape road beside it."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.drawing.panels import wrapped
from trackforge.drawing.patterns import hatching
from trackforge.drawing.shapes import XY, Circle, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.strokes import arrow, chevron, moved, pips, readable, road_line, rounded
from trackforge.drawing.theme import Theme
from trackforge.track.ribbon import Sweep, ease, spread
from trackforge.track.runoff import GAP, MIDDLE, WIDTH, Runoff, Verge

_FAR = GAP + WIDTH


@lru_cache(maxsize=4096)
def band(sweeps: tuple[Sweep, ...], theme: Theme) -> tuple[Placed, Placed]:
    """Down both sides, to go beneath the road, and across both ends, to go over it."""
    sides = (shape for side in (1, -1) for shape in _side(Verge(sweeps, side), theme))
    ends = []
    for sweep, t, inwards in (sweeps[0], sweeps[0].start, 1), (sweeps[-1], sweeps[-1].end, -1):
        reach = sweep.ribbon.half_at(t) + GAP
        bar = moved(
            [(1.6 * inwards, reach), (1.6 * inwards, -reach)], sweep.point(t), sweep.degrees(t)
        )
        ends.append(Line(bar, theme.ink if theme.monochrome else theme.yellow, 2))
    return Placed(Figure(tuple(sides))), Placed(Figure(tuple(ends)))


def _side(verge: Verge, theme: Theme) -> Iterator[Shape]:
    yield Polygon(verge.band(0, 1, -1, GAP + 0.6), theme.yellow)
    if theme.monochrome:
        yield Line(verge.line(0, 1, GAP / 2), theme.ink, GAP, dash=(GAP, GAP))
        yield Line(verge.line(0, 1, GAP), theme.ink, 0.3)


@lru_cache(maxsize=4096)
def sign(verge: Verge, number: str, name: str, theme: Theme) -> Placed:
    """Across the road from the run-off."""
    inside = Verge(verge.sweeps, -verge.side)
    at = inside.point(0.5, 28)
    if not name:
        text = Text((0, 0), number or "!", 9, theme.ink, bold=True, fit=11)
        return Placed(Figure((Circle((0, 0), 7.5, theme.yellow, theme.ink, 0.6), text)), at)
    lines = wrapped(f"{number} {name}".strip(), per_line=14, most_lines=2)
    width = min(46, 6 + 3.4 * max(map(len, lines), default=0))
    shapes: list[Shape] = [
        Polygon(rounded(width, 4 + 6 * len(lines), 3), theme.yellow, theme.ink, 0.6)
    ]
    for row, line in enumerate(lines):
        y = 3 * (len(lines) - 1) - 6 * row
        shapes.append(Text((0, y), line, 4.6, theme.ink, bold=True, fit=width - 4))
    return Placed(Figure(tuple(shapes)), at, readable(inside.degrees(0.5)))


@lru_cache(maxsize=4096)
def runoff(strip: Runoff, theme: Theme) -> Placed:
    verge = strip.verge
    size = min(1, verge.length / strip.fields / 20)
    shapes: list[Shape] = []
    for field in range(strip.fields):
        start, end = strip.span(field)
        middle = (start + end) / 2
        braking = field < strip.brake_zone
        fill, ink = theme.area(theme.blue) if braking else (theme.pale_blue, theme.ink)
        shapes.append(
            Polygon(verge.band(start, end, GAP, _FAR), fill, theme.ink, theme.weight(0.9))
        )
        if braking and theme.monochrome:
            shapes += hatching(
                verge.band(start, end, _FAR - 3, _FAR), ink, verge.degrees(middle) + 45, 1.6
            )
        shapes += pips(1, verge.point(middle, GAP + 4.5), 0, ink, size)
        at = verge.point(middle, MIDDLE + 2.5)
        if braking:
            shapes.append(Text(at, f"+{field + 1}", 8 * size, ink, bold=True))
        else:
            shapes.append(chevron(at, verge.degrees(middle), 8 * size, theme.blue))
    return Placed(Figure(tuple(shapes)))


@lru_cache(maxsize=4096)
def slip_road(verge: Verge, leaving: bool, theme: Theme) -> tuple[Placed, tuple[XY, ...]]:
    """The asphalt that leads off the road to a run-off, or back; and its outline."""

    def curve(start: float, end: float, out: float, least: float = 0) -> Iterator[XY]:
        for share in spread(start, end, 24):
            open_by = ease(share if leaving else 1 - share)
            yield verge.point(share, least + (out - least) * open_by)

    rim = tuple(curve(0, 1, _FAR))
    outline = rim + verge.line(0, 1, -1)[::-1]
    guide = curve(0.42, 0.86, MIDDLE + 1, 1) if leaving else curve(0.06, 0.46, MIDDLE + 1, 1)
    shapes = (
        Polygon(outline, theme.asphalt),
        road_line(rim, theme.ink, 0.9, theme),
        *arrow(tuple(guide), theme.weight(1.5), theme.road_paint),
    )
    return Placed(Figure(shapes)), outline
