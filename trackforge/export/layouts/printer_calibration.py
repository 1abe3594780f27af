"""One sheet that shows what a printer does to scale, margins, colours and backs."""

from collections.abc import Iterator
from dataclasses import replace

from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.board import draw_segments
from trackforge.drawing.primitives import rounded_rect
from trackforge.drawing.shapes import (
    Circle,
    Figure,
    Line,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
    Transform,
)
from trackforge.export.blocks import BLACK, Block, beside, long_paragraph, paragraph, stacked
from trackforge.export.options import MARGIN_RANGE, ExportOptions
from trackforge.export.page import FigureGroup, Page, Viewport, items_of
from trackforge.export.scale import describe_scale
from trackforge.geometry.point import XY
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse
from trackforge.track.model import Track

_RULER_LENGTH = 150
_CARD_SIZE = 85.6, 53.98
"""The size of a bank card, by ISO/IEC 7810."""
_RIM = MARGIN_RANGE[1] + 4.0
"""The scales of margins lie nearer the paper's edge than this, and everything else further in."""
_INDENT = 13.0
_WIDTH = 157.0
_SAMPLE_HEIGHT = 70.0
_RINGS = (1, 2, 3, 4, 5)
_FONT_SIZE, _PEN = 3.1, 0.15


def printer_calibration_pages(
    track: Track, options: ExportOptions, _progress: Progress = ignore_progress
) -> list[Page]:
    paper = options.paper
    left, top = _RIM + _INDENT, paper.height - _RIM - _INDENT
    words = stacked(_instructions(track), 3.5)
    target = left + _WIDTH - 8, _RIM + 8
    duplex = _step(
        _("4. Two sides"),
        _(
            "Print both pages on one sheet, flipped on the long edge, and hold it up to the "
            "light. The rings are 1 mm apart, and show how far the cross on the back has "
            "slipped. Choose a bleed wider than that."
        ),
        _WIDTH - 20,
    )
    below_words, above_duplex = top - words.height - 2, _RIM + duplex.height + 2
    road = Rect(left, max(below_words - _SAMPLE_HEIGHT, above_duplex), left + _WIDTH, below_words)
    front = (
        FigureGroup.of(
            [*_margin_scales(paper), *(Circle(target, r, None, BLACK, 0.2) for r in _RINGS)]
        ),
        FigureGroup(_rulers(left, top)),
        FigureGroup(words.at(left, -top) + duplex.at(left, -_RIM - duplex.height)),
        _road(track, options, road),
    )
    back = FigureGroup.of(_cross((paper.width - target[0], target[1])))
    return [
        Page(paper.width, paper.height, front, _("Calibration"), "1"),
        Page(paper.width, paper.height, (back,), sheet="1"),
    ]


def _instructions(track: Track) -> Iterator[Block]:
    yield paragraph(_("Calibration"), 7, _WIDTH, bold=True)
    scale = _step(
        _("1. Scale"),
        _(
            "Each ruler must measure {length} mm, and a bank card must just cover this outline. "
            "If not, print again at actual size (100%), with “fit to page” turned off."
        ).format(length=_RULER_LENGTH),
        _WIDTH - _CARD_SIZE[0] - 6,
    )
    middle = _CARD_SIZE[0] / 2, -_CARD_SIZE[1] / 2
    card = Polygon(rounded_rect(*_CARD_SIZE, 3.18, middle), None, BLACK, _PEN)
    yield beside(
        [scale, Block.of(*_CARD_SIZE, [card, Text(middle, _("Bank card"), _FONT_SIZE, BLACK)])], 6
    )
    yield _step(
        _("2. Margin"),
        _(
            "At each edge of the paper, find the lowest number whose line is printed. "
            "Choose a margin of at least the highest of the four."
        ),
    )
    advice = _("Stand a car on this road. If the lanes are hard to read, try other colours.")
    yield _step(_("3. Cars and colours"), f"{advice} {describe_scale(track)}")


def _step(heading: str, text: str, width: float = _WIDTH) -> Block:
    return stacked(
        [paragraph(heading, 3.8, width, bold=True), long_paragraph(text, _FONT_SIZE, width)], 1
    )


def _road(track: Track, options: ExportOptions, frame: Rect) -> FigureGroup:
    """Draws a straight at the track's scale, as much of it as the frame holds."""
    straight = replace(track_from_codes(track.game, ["S*7"]), edge_mm=track.edge_mm)
    drawing = draw_segments(analyse(straight), options.theme).scaled(track.scale)
    x, y = drawing.bounds.centre
    across, up = frame.width / 2, frame.height / 2
    area = Rect(x - across, y - up, x + across, y + up)
    return Viewport(area, frame).group(items_of(drawing))


def _rulers(left: float, top: float) -> tuple[Placed, Placed]:
    shapes: list[Shape] = [Line(((0, 0), (_RULER_LENGTH, 0)), BLACK, _PEN)]
    for mm in range(_RULER_LENGTH + 1):
        height = 4 if mm % 10 == 0 else 3 if mm % 5 == 0 else 1.8
        shapes.append(Line(((mm, 0), (mm, -height)), BLACK, _PEN))
        if mm % 10 == 0:
            shapes.append(Text((mm, -6), str(mm), 2.4, BLACK))
    ruler = Figure(tuple(shapes))
    return Placed(ruler, (left, top + _INDENT - 1)), Placed(
        ruler, (_RIM + 1, top - _RULER_LENGTH), 90
    )


def _margin_scales(paper: Paper) -> Iterator[Shape]:
    """Draws, at each edge of the paper, a numbered line at every margin that can be chosen."""
    margins = range(MARGIN_RANGE[0], MARGIN_RANGE[1] + 1)
    width, height = paper.width, paper.height
    edges = (width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)
    for turns, middle in enumerate(edges):
        onto_edge = Transform(middle, 90 * turns)
        for index, margin in enumerate(margins):
            x = (index - len(margins) / 2) * 9
            *ends, number = onto_edge.map(
                [(x, margin + 0.1), (x + 8, margin + 0.1), (x + 4, margin + 2.4)]
            )
            yield Line(tuple(ends), BLACK, 0.2)
            yield Text(number, str(margin), 2.6, BLACK)


def _cross(at: XY) -> list[Shape]:
    x, y = at
    return [Line(((x - 8, y), (x + 8, y)), BLACK, 0.4), Line(((x, y - 8), (x, y + 8)), BLACK, 0.4)]
