"""Tables that read well in black and white."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Shape
from trackforge.export.blocks import (
    BLACK,
    GREY,
    LEADING,
    MIN_FONT_SIZE,
    SHADE,
    WHITE,
    Anchor,
    Block,
    paragraph,
)

_PADDING = 0.9
_HAIRLINE, _RULE = 0.1, 0.3


class TableColumn(NamedTuple):
    """A column of a printed table."""

    title: str
    share: float
    """Its part of the table's width, against the other columns' shares."""
    anchor: Anchor = "start"
    group: str = ""
    """A heading that neighbouring columns have in common."""


class TableCell(NamedTuple):
    """A cell of a printed table, with more style than a plain string has."""

    text: str
    bold: bool = False
    inverted: bool = False
    """Whether it is white on black, for what must not be missed."""
    scale: float = 1.0
    """The size of its type, against the table's."""


TableRow = Sequence[str | TableCell]


def table(
    columns: Sequence[TableColumn],
    rows: Sequence[TableRow],
    width: float,
    size: float,
    *,
    row_height: float | None = None,
    ruled: bool = False,
) -> Block:
    """Sets a table, whose rows may stop short. A `ruled` one has lines between its columns too."""
    total = sum(column.share for column in columns)
    edges = [0.0, *accumulate(width * column.share / total for column in columns)]
    head = _head(columns, edges, size)
    step = row_height or size * 1.5
    height = head.height + step * len(rows)
    lines: list[Shape] = []
    items = list(head.items)
    for number, row in enumerate(rows):
        down = head.height + step * number
        lines.append(Line(((0, -down - step), (width, -down - step)), GREY, _HAIRLINE))
        for content, column, (left, right) in zip(row, columns, pairwise(edges), strict=False):
            cell = TableCell(content) if isinstance(content, str) else content
            items += _cell(cell, column.anchor, right - left, step, size).at(left, down)
    if ruled:
        for x, one, other in zip(edges[1:], columns, columns[1:], strict=False):
            within = one.group and one.group == other.group
            top, pen = (-head.height, _HAIRLINE) if within else (0, _RULE)
            lines.append(Line(((x, top), (x, -height)), BLACK, pen))
        lines.append(Polygon(rectangle(0, -height, width, 0), None, BLACK, _RULE))
    lines += (Line(((0, -y), (width, -y)), BLACK, _RULE) for y in (head.height, height))
    return Block(width, height, (*items, Placed(Figure(tuple(lines)))))


def _head(columns: Sequence[TableColumn], edges: list[float], size: float) -> Block:
    size = max(0.88 * size, MIN_FONT_SIZE)
    line = size * LEADING
    titles = [
        paragraph(c.title, size, right - left - 2 * _PADDING, 2 * line, anchor=c.anchor, bold=True)
        for c, (left, right) in zip(columns, pairwise(edges), strict=True)
    ]
    above = line + _PADDING if any(column.group for column in columns) else 0
    height = above + max(title.height for title in titles) + _PADDING * 1.5
    items = [Placed(Figure((Polygon(rectangle(0, -height, edges[-1], 0), SHADE),)))]
    for title, left in zip(titles, edges, strict=False):
        items += title.at(left + _PADDING, height - title.height - _PADDING * 0.75)
    for group, members in groupby(range(len(columns)), key=lambda index: columns[index].group):
        indices = list(members)
        left, right = edges[indices[0]], edges[indices[-1] + 1]
        items += _cell(TableCell(group, bold=True), "middle", right - left, above, size).at(
            left, 0.4
        )
    return Block(edges[-1], height, tuple(items))


def _cell(cell: TableCell, anchor: Anchor, width: float, height: float, size: float) -> Block:
    if not cell.text:
        return Block(width, height)
    fill = WHITE if cell.inverted else BLACK
    room = width - 2 * _PADDING, height - 0.4
    size *= cell.scale
    text = paragraph(cell.text, size, *room, anchor=anchor, bold=cell.bold, fill=fill)
    items = text.at(_PADDING, (height - text.height) / 2)
    if cell.inverted:
        items = (Placed(Figure((Polygon(rectangle(0, -height, width, 0), BLACK),))), *items)
    return Block(width, height, items)
