"""The keeping of users' names large enough to read, at the scale that they print at."""

from collections.abc import Iterable, Iterator
from functools import cache

from trackforge.drawing.shapes import CAP_HEIGHT, Figure, Placed, Shape, Text
from trackforge.export.blocks import MIN_FONT_SIZE
from trackforge.export.font import fitted_size, printable_text, shortened, text_width, wrap
from trackforge.export.page import Page

_LEADING = 1.15
_LEAST_CHARACTERS = 8
"""How much of its first word a name must show. A few letters on a small map are only clutter."""


def with_legible_names(pages: Iterable[Page]) -> tuple[Page, ...]:
    """Sets again each name that would print too small, wrapped and shortened to fit its area."""
    legible_figure = cache(_legible_figure)

    def legible(item: Placed) -> Placed:
        figure = legible_figure(item.figure, item.scale)
        return item if figure is item.figure else item._replace(figure=figure)

    return tuple(
        page._replace(
            groups=tuple(
                group._replace(items=tuple(map(legible, group.items))) for group in page.groups
            )
        )
        for page in pages
    )


def _legible_figure(figure: Figure, scale: float) -> Figure:
    size = MIN_FONT_SIZE / scale
    too_small = {
        shape.area: shape
        for shape in figure.shapes
        if isinstance(shape, Text) and shape.area and fitted_size(shape) < size
    }
    if not too_small:
        return figure
    shapes: list[Shape] = [
        shape
        for shape in figure.shapes
        if not isinstance(shape, Text) or shape.area not in too_small
    ]
    for line in too_small.values():
        shapes += _set_again(line, size)
    return Figure(tuple(shapes))


def _set_again(line: Text, size: float) -> Iterator[Text]:
    """Sets the whole name that a line is part of. An area too small to say much stays empty."""
    assert line.area is not None
    assert line.fit is not None
    name, (x, y), height = line.area
    name = printable_text(name).strip()
    start = name.partition(" ")[0][:_LEAST_CHARACTERS]
    least = start if start == name or start.isdigit() else start + "…"
    if height < size * CAP_HEIGHT or text_width(least, size, line.bold) > line.fit:
        return
    room = max(int(height / (size * _LEADING)), 1)
    rows = wrap(name, size, line.fit, line.bold, room + 1)
    if len(rows) > room:
        del rows[room:]
        if not rows[-1].isdigit():  # a corner's number stays whole
            rows[-1] = shortened(rows[-1], size, line.fit, line.bold)
    for number, row in enumerate(rows):
        at = x, y + ((len(rows) - 1) / 2 - number) * size * _LEADING
        yield line._replace(at=at, text=row, size=size, fit=None, area=None, face="plain")
