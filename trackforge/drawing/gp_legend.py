"""The key to a GP board's colours and marks."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.colours import Colour, Lane
from trackforge.base.i18n import _
from trackforge.base.wording import dice_count
from trackforge.drawing.gp_road import lane_cell
from trackforge.drawing.patterns import hatching
from trackforge.drawing.shapes import XY, Drawing, Figure, Layer, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.strokes import chevron, moved, rectangle, rounded
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.geometry.point import EDGE_MM
from trackforge.track.ribbon import Ribbon

PANEL = 170, 38
"""Fits on the verge of a straight, beyond the field numbers."""
_SWATCH = 17, 9


@lru_cache(maxsize=8)
def legend(theme: Theme) -> Figure:
    """Centred on the origin."""
    shapes: list[Shape] = [Polygon(rounded(*PANEL, 3), theme.paper, theme.ink, 0.5)]
    rows = 11.5, 0, -11.5

    def entry(at: XY, text: str, room: float, fill: str | None = None) -> None:
        shapes.append(Polygon(rounded(*_SWATCH, 0.3, at), fill, theme.ink, 0.5))
        shapes.append(Text((at[0] + 10.5, at[1]), text, 4.2, theme.ink, anchor="start", fit=room))

    for y, colour in zip(rows, Colour, strict=True):
        shapes += _swatch((-73, y), (colour,), theme)
        entry((-73, y), dice_count(colour.dice), 17)
    shapes += _swatch((-34, rows[0]), (Colour.RED, Colour.WHITE), theme)
    entry((-34, rows[0]), _("Choose one"), 32)
    entry((-34, rows[1]), _("Grid place"), 32, theme.grid_place[0])
    shapes.append(Text((-34, rows[1]), "1", 6, theme.grid_place[1], bold=True))
    shapes.append(
        Text(
            (-42.5, rows[2]),
            _("Pips: dice for your next throw"),
            3.8,
            theme.soft_ink,
            anchor="start",
            fit=52,
        )
    )
    entry((21, rows[0]), _("Corner: stop in it"), 50, theme.yellow)
    fill, ink = theme.area(theme.blue)
    entry((21, rows[1]), _("Brake zone: two cars"), 50, fill)
    shapes.append(Text((21, rows[1]), "+1", 5.5, ink, bold=True))
    if theme.monochrome:
        shapes += _corner_patterns((21, rows[0]), (21, rows[1]), theme)
    entry((21, rows[2]), _("Return lane: two cars"), 50, theme.pale_blue)
    shapes.append(chevron((21, rows[2]), 0, 5, theme.blue))
    return Figure(tuple(shapes))


def _corner_patterns(corner: XY, brake_zone: XY, theme: Theme) -> Iterator[Shape]:
    right, top = _SWATCH[0] / 2, _SWATCH[1] / 2
    for y in top - 1, 1 - top:
        yield Line(moved([(1.5 - right, y), (right - 1.5, y)], corner, 0), theme.ink, 2, (2, 2))
    strip = moved(rectangle(-right, -top, right, 1.8 - top), brake_zone, 0)
    yield from hatching(strip, theme.ink, pitch=1.2)


def swatch_drawing(colours: Lane, theme: Theme = FULL_COLOUR) -> Drawing:
    border = Polygon(rounded(*_SWATCH, 0.3), None, theme.ink, 0.5)
    item = Placed(Figure((*_swatch((0, 0), colours, theme), border)))
    return Drawing("", (Layer("swatch", (item,)),), (item.bounds.corners,))


def _swatch(at: XY, colours: Lane, theme: Theme) -> list[Shape]:
    width, height = _SWATCH
    span = (at[0] - width / 2) / EDGE_MM, (at[0] + width / 2) / EDGE_MM
    sides = at[1] + height / 2, at[1] - height / 2
    return list(lane_cell(Ribbon.even(0, 1), span, sides, colours, theme))
