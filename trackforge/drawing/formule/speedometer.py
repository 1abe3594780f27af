"""Formule's speedometer, and a pointer that either clips over its rim or turns on its hub."""

import math
from collections.abc import Iterator

from trackforge.base.footnotes import footnote, footnote_mark
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import _
from trackforge.base.speeds import SPEED_STEP
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.footnote_marks import footnoted
from trackforge.drawing.kit.liveries import Livery
from trackforge.drawing.kit.strips import fold_line
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.ribbon import evenly_spaced

RADIUS = 36.0
_BAND, _SPEEDS, _CELLS, _INNER = 30.5, 23.8, 14.2, 17.2
"""Radii: where the coloured rim begins, the two rings of figures, and the line between them."""
_SWEEP = 252
_TIP, _NEEDLE, _TAIL, _HALF_WIDTH = 7.0, 18.5, 8.0, 4.5
"""The pointer's tip ends at its fold. Its hub lies `_NEEDLE` behind the point."""


def speedometer(livery: Livery, rules: FormuleRules, theme: Theme) -> Cutout:
    paint, sign = livery.paint(theme), footnote_mark(rules, "top_speed")
    shapes: list[Shape] = [
        Circle((0, 0), 1.2 * RADIUS, paint),
        Circle((0, 0), _BAND, theme.paper, theme.ink, 0.5),
        Line(_arc(_INNER, 90 + _SWEEP / 2, 90 - _SWEEP / 2), theme.soft_ink, 0.2),
        *_scale(rules.top_speed, sign, theme),
        Circle((0, 0), 1, theme.ink),
        Text((0, 6.5), _("cells"), 3, theme.soft_ink, fit=16),
        Text((0, -5.2), footnote([sign], short=True), 2.4, theme.soft_ink, fit=20),
        Text((0, -26), _("km/h"), 3.6, theme.ink, bold=True, fit=16),
    ]
    items = Placed(Figure(tuple(shapes))), *livery.from_above(theme, (0, -17.5), 0.58)
    label = _("Speedometer of car {number}").format(number=livery.number)
    return Cutout(label, _arc(RADIUS, 0, 360)[:-1], items)


def _scale(top_speed: int, sign: str, theme: Theme) -> Iterator[Shape]:
    """Draws the speeds and their cells. The top speed carries the footnote mark `sign`."""
    steps = top_speed // SPEED_STEP
    room = min(10.2, 0.9 * math.radians(_SWEEP / steps) * _SPEEDS)
    size = room / 2.15
    for cells, degrees in enumerate(evenly_spaced(90 + _SWEEP / 2, 90 - _SWEEP / 2, steps)):
        yield Line((_polar(_BAND, degrees), _polar(RADIUS + 1, degrees)), theme.ink, 0.8)
        speed = Text(_polar(_SPEEDS, degrees), str(cells * SPEED_STEP), size, theme.ink, bold=True)
        yield from footnoted(speed, sign if cells == steps else "", 0.8 * size)
        yield Text(_polar(_CELLS, degrees), str(cells), 3.2, theme.soft_ink)


def pointer(theme: Theme) -> Cutout:
    """Draws the speedometer's pointer, with its point at the origin."""
    end, side = _NEEDLE + _TAIL, _HALF_WIDTH
    shapes = (
        Polygon(rectangle(-1, -side - 1, _TIP, side + 1), theme.ink),
        fold_line((_TIP + 0.3, -side), (_TIP + 0.3, side), theme),
        Line(((_TIP + 1.5, 0), (_NEEDLE, 0)), theme.red, 1.2),
        Circle((_NEEDLE, 0), 2.4, theme.paper, theme.ink, 0.3),
        Circle((_NEEDLE, 0), 0.7, theme.ink),
    )
    outline = (0, 0), (_TIP, -side), (end, -side), (end, side), (_TIP, side)
    return Cutout(_("Pointer"), outline, (Placed(Figure(shapes)),))


def _arc(radius: float, start: float, end: float) -> tuple[XY, ...]:
    return tuple(_polar(radius, degrees) for degrees in evenly_spaced(start, end, 96))


def _polar(radius: float, degrees: float) -> XY:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))
