"""Blocks of text and shapes, stacked or side by side, that documents are set from.

Lengths are mm.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from trackforge.base.paper_sizes import Paper
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Figure, Placed, Polygon, Shape, Text, Transform
from trackforge.export.font import printable_text, shortened, text_width, wrap
from trackforge.export.page import FigureGroup, Page

Anchor = Literal["start", "middle", "end"]

BLACK, GREY, SHADE, WHITE = "#000000", "#555555", "#e8e8e8", "#ffffff"
MARGIN = 12.0
LEADING = 1.25
MIN_FONT_SIZE = 2.0
_SHRINK = 0.92
_STEP_FONT_SIZE, _STEP_INDENT = 3.2, 6.0


class Block(NamedTuple):
    """A rectangle of typeset content, with its upper left corner at (0, 0) and its ink below."""

    width: float
    height: float
    items: tuple[Placed, ...] = ()

    @classmethod
    def of(cls, width: float, height: float, shapes: Iterable[Shape]) -> "Block":
        return cls(width, height, (Placed(Figure(tuple(shapes))),))

    def at(self, right: float, down: float) -> tuple[Placed, ...]:
        return Transform((right, -down)).map_items(self.items)

    def scaled(self, factor: float) -> "Block":
        items = Transform(scale=factor).map_items(self.items)
        return Block(self.width * factor, self.height * factor, items)


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    """Puts blocks one below another. A block of no height takes no gap either."""
    items: list[Placed] = []
    width = down = 0.0
    for block in blocks:
        if block.height:
            items += block.at(0, down)
            width, down = max(width, block.width), down + block.height + gap
    return Block(width, max(down - gap, 0), tuple(items))


def beside(blocks: Iterable[Block], gap: float = 0) -> Block:
    items: list[Placed] = []
    height = right = 0.0
    for block in blocks:
        items += block.at(right, 0)
        height, right = max(height, block.height), right + block.width + gap
    return Block(max(right - gap, 0), height, tuple(items))


def framed(block: Block, padding: float, pen: float = 0.25, fill: str | None = None) -> Block:
    width, height = block.width + 2 * padding, block.height + 2 * padding
    outline = rectangle(pen / 2, pen / 2 - height, width - pen / 2, -pen / 2)
    frame = Placed(Figure((Polygon(outline, fill, BLACK, pen),)))
    return Block(width, height, (frame, *block.at(padding, padding)))


def paragraph(
    text: str,
    size: float,
    width: float,
    max_height: float = 0,
    *,
    anchor: Anchor = "start",
    bold: bool = False,
    fill: str = BLACK,
) -> Block:
    """Sets text, which shrinks and is then cut short if it outgrows `max_height` or one line."""
    max_height = max(max_height, size * LEADING)
    text = printable_text(text)
    widest = max((text_width(word, 1, bold) for word in text.split()), default=0)
    if widest * MIN_FONT_SIZE < width < widest * size:
        size = 0.999 * width / widest  # smaller type reads better than a broken word
    while True:
        room = int(max_height / (size * LEADING) + 1e-6)
        lines = wrap(text, size, width, bold, room + 1)
        if len(lines) <= room or size <= MIN_FONT_SIZE:
            break
        size = max(size * _SHRINK, MIN_FONT_SIZE)
    if len(lines) > room:
        lines[room - 1 :] = [shortened(lines[room - 1], size, width, bold)]
    x, step = {"start": 0, "middle": width / 2, "end": width}[anchor], size * LEADING
    texts = (
        Text((x, -step * (number + 0.5)), line, size, fill, anchor=anchor, bold=bold)
        for number, line in enumerate(lines)
    )
    return Block.of(width, step * len(lines), texts)


def display_line(text: str, size: float, width: float, fill: str = BLACK) -> Block:
    """Sets a heading in the display face, on one line that shrinks to fit."""
    height = size * LEADING
    line = Text((0, -height / 2), text, size, fill, 0, "start", True, width, face="display")
    return Block.of(width, height, [line])


def long_paragraph(
    text: str, size: float, width: float, *, bold: bool = False, fill: str = BLACK
) -> Block:
    """Sets text on as many lines as it needs."""
    return paragraph(text, size, width, len(text) * size * LEADING, bold=bold, fill=fill)


def numbered_steps(steps: Iterable[str], width: float) -> Block:
    """Sets instructions, each hanging from its number."""
    rows = (
        beside(
            [
                paragraph(f"{number}.", _STEP_FONT_SIZE, _STEP_INDENT, bold=True),
                long_paragraph(step, _STEP_FONT_SIZE, width - _STEP_INDENT),
            ]
        )
        for number, step in enumerate(steps, 1)
    )
    return stacked(rows, 1.2)


def centred_block(items: Iterable[Placed], width: float, height: float) -> Block:
    """Makes a block of this size that shows figures drawn about the origin."""
    return Block(width, height, Transform((width / 2, -height / 2)).map_items(items))


def printable_area(paper: Paper, margin: float = MARGIN) -> tuple[float, float]:
    return paper.width - 2 * margin, paper.height - 2 * margin


def page_of(
    blocks: Sequence[Block], gap: float, paper: Paper, bookmark: str = "", margin: float = MARGIN
) -> Page:
    items = stacked(blocks, gap).at(margin, margin - paper.height)
    return Page(paper.width, paper.height, (FigureGroup(items),), bookmark)
