"""The key to a GP board's colours and marks."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.colours import Lane, LaneColour, colour_names
from trackforge.base.i18n import _, current_language
from trackforge.base.languages import Language
from trackforge.base.wording import dice_count
from trackforge.drawing.gp.road import lane_cell
from trackforge.drawing.gp.runoff import runoff_colours
from trackforge.drawing.gp.start import grid_number
from trackforge.drawing.panels.plate import ROWS, headed_plate, label_face
from trackforge.drawing.patterns import hatching
from trackforge.drawing.primitives import chequers, chevron, moved, rectangle, rounded_rect
from trackforge.drawing.shapes import Drawing, Figure, Layer, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.ribbon import Ribbon

_SWATCH_SIZE = 17, 9
_KEY_SWATCH_SIZE = 17, 6.6


def legend(theme: Theme) -> Figure:
    """Draws the key to the board about the origin."""
    return _legend(theme, current_language())


@lru_cache(maxsize=8)
def _legend(theme: Theme, _language: Language) -> Figure:
    plate = headed_plate(_("Key to the board"), _("Pips: dice for your next throw"), theme)
    return Figure((*plate, *_lanes(-74, theme), *_marks(-29, theme), *_corners(24, theme)))


def _lanes(x: float, theme: Theme) -> Iterator[Shape]:
    for y, colour in zip(ROWS, LaneColour, strict=True):
        yield from _swatch((x, y), _KEY_SWATCH_SIZE, (colour,), theme)
        lines = [dice_count(colour.dice)]
        if theme.monochrome:  # the rules know the lanes by their colours
            lines.append(colour_names((colour,)))
        yield from _entry((x, y), lines, 24, None, theme)


def _marks(x: float, theme: Theme) -> Iterator[Shape]:
    combined, grid, line = ((x, y) for y in ROWS)
    yield from _swatch(combined, _KEY_SWATCH_SIZE, (LaneColour.RED, LaneColour.WHITE), theme)
    yield from _entry(combined, [_("Choose one")], 32, None, theme)
    yield from _entry(grid, [_("Grid place")], 32, None, theme)
    yield from grid_number(1, grid, 6, 0, theme)
    yield from _entry(line, [_("Start line")], 32, None, theme)
    flag = chequers(8, 3, 2.125, theme.ink, theme.paper)
    yield from (square._replace(points=moved(square.points, line, 0)) for square in flag)


def _corners(x: float, theme: Theme) -> Iterator[Shape]:
    corner, brake_zone, return_lane = ((x, y) for y in ROWS)
    fill, ink = runoff_colours(True, theme)
    return_fill, return_ink = runoff_colours(False, theme)
    yield from _entry(corner, [_("Corner: stop in it")], 48, theme.yellow, theme)
    if not theme.monochrome:  # as on the board, the yellow only runs round the fields
        yield Polygon(rounded_rect(13.8, 3.4, 0.3, corner), theme.asphalt, theme.ink, 0.3)
    yield from _entry(brake_zone, [_("Brake zone: two cars")], 48, fill, theme)
    yield Text(brake_zone, "+1", 4.4, ink, bold=True, face="display")
    yield from _entry(return_lane, [_("Return lane: two cars")], 48, return_fill, theme)
    yield chevron(return_lane, 0, 4.2, return_ink)
    if theme.monochrome:
        right, top = _KEY_SWATCH_SIZE[0] / 2, _KEY_SWATCH_SIZE[1] / 2
        for y in top - 1, 1 - top:
            yield Line(moved([(1.5 - right, y), (right - 1.5, y)], corner, 0), ink, 2, (2, 2))
        strip = moved(rectangle(-right, -top, right, 1.3 - top), brake_zone, 0)
        yield from hatching(strip, ink, pitch=1.2)


def _entry(
    at: XY, lines: list[str], room: float, fill: str | None, theme: Theme
) -> Iterator[Shape]:
    yield Polygon(rounded_rect(*_KEY_SWATCH_SIZE, 0.3, at), fill, theme.ink, 0.5)
    for row, line in enumerate(lines):
        beside = at[0] + 10.5, at[1] + 3.6 * ((len(lines) - 1) / 2 - row)
        size = 3.2 if lines[1:] else 4.2
        yield Text(beside, line, size, theme.ink, anchor="start", fit=room, face=label_face(theme))


def swatch_drawing(colours: Lane, theme: Theme = FULL_COLOUR) -> Drawing:
    border = Polygon(rounded_rect(*_SWATCH_SIZE, 0.3), None, theme.ink, 0.5)
    item = Placed(Figure((*_swatch((0, 0), _SWATCH_SIZE, colours, theme), border)))
    return Drawing("", (Layer("swatch", (item,)),), (item.bounds.corners,))


def _swatch(at: XY, size: XY, colours: Lane, theme: Theme) -> list[Shape]:
    width, height = size
    span = (at[0] - width / 2) / EDGE_MM, (at[0] + width / 2) / EDGE_MM
    sides = at[1] + height / 2, at[1] - height / 2
    return list(lane_cell(Ribbon.even(0, 1), span, sides, colours, theme))
