"""The plate that names a board."""

import textwrap
from functools import lru_cache

from trackforge.drawing.primitives import chequers, moved, rounded_rect
from trackforge.drawing.shapes import Figure, Polygon, Shape, Text
from trackforge.drawing.theme import Theme


@lru_cache(maxsize=64)
def title_panel(title: str, facts: str, width: float, height: float, theme: Theme) -> Figure:
    """Draws a board's title, over a line of facts, about the origin."""
    shapes: list[Shape] = [Polygon(rounded_rect(width, height, 3), theme.paper, theme.ink, 0.5)]
    flag = chequers(int((width - 8) / 2.5), 2, 2.5, theme.ink, theme.paper)
    shapes += (part._replace(points=moved(part.points, (0, height / 2 - 6), 0)) for part in flag)
    room = width - 10
    lines = wrapped(title, per_line=int(room / 5), max_lines=2)
    size = min(13, (height - 20) / max(len(lines), 1) / 1.15)
    # One size for all lines, where `fit` alone would shrink each by its own amount.
    size = min(size, room / (0.62 * max(map(len, lines), default=1)))
    for row, line in enumerate(lines):
        y = ((len(lines) - 1) / 2 - row) * size * 1.2
        shapes.append(Text((0, y), line, size, theme.ink, bold=True, fit=room))
    shapes.append(Text((0, 6 - height / 2), facts, 4.4, theme.soft_ink, fit=room))
    return Figure(tuple(shapes))


def wrapped(text: str, per_line: int, max_lines: int) -> list[str]:
    """Breaks text into lines, which grow longer rather than more numerous, so no word is lost."""
    while len(lines := textwrap.wrap(text, per_line, break_long_words=False)) > max_lines:
        per_line += 1
    return lines
