"""The plate that names a board."""

import textwrap
from functools import lru_cache

from trackforge.base.wording import one_line
from trackforge.drawing.primitives import chequers, moved, rounded_rect
from trackforge.drawing.shapes import Figure, NameArea, Polygon, Shape, Text
from trackforge.drawing.theme import Theme


@lru_cache(maxsize=64)
def title_panel(title: str, facts: str, width: float, height: float, theme: Theme) -> Figure:
    """Draws a board's title, over a line of facts, about the origin."""
    shapes: list[Shape] = [Polygon(rounded_rect(width, height, 3), theme.paper, theme.ink, 0.5)]
    flag = chequers(int((width - 8) / 2.5), 2, 2.5, theme.ink, theme.paper)
    shapes += (part._replace(points=moved(part.points, (0, height / 2 - 6), 0)) for part in flag)
    room = width - 10
    lines = wrapped(title, per_line=int(room / 5), max_lines=2, longest=int(room / 1.8))
    area = NameArea(title, (0, 0), height - 20)
    size = min(13, (height - 20) / max(len(lines), 1) / 1.15)
    # One size for all lines, where `fit` alone would shrink each by its own amount.
    size = min(size, room / (0.62 * max(map(len, lines), default=1)))
    for row, line in enumerate(lines):
        y = ((len(lines) - 1) / 2 - row) * size * 1.2
        shapes.append(Text((0, y), line, size, theme.ink, bold=True, fit=room, area=area))
    foot = NameArea(facts, (0, 6 - height / 2), 9)
    shapes.append(Text(foot.at, facts, 4.4, theme.soft_ink, fit=room, area=foot))
    return Figure(tuple(shapes))


def wrapped(text: str, per_line: int, max_lines: int, longest: int) -> list[str]:
    """Breaks text into lines, which grow to `longest` characters before the text is cut short."""
    text = one_line(text)
    for width in range(per_line, longest + 1):
        lines = textwrap.wrap(text, width, break_long_words=False)
        if len(lines) <= max_lines and all(len(line) <= longest for line in lines):
            return lines
    return textwrap.wrap(text, longest, max_lines=max_lines, placeholder="…")
