"""Read the words on pages, with the place and size that they print at."""

from typing import NamedTuple

import shapely

from trackforge.drawing.primitives import moved
from trackforge.drawing.shapes import CAP_HEIGHT, Rect, Text
from trackforge.export.font import fitted_size, text_width


class PrintedText(NamedTuple):
    text: str
    size: float
    ink: shapely.Polygon
    """The box of its capitals."""


def printed(items):
    found = []
    for item in items:
        for text in item.figure.shapes:
            if isinstance(text, Text) and text.text:
                size = fitted_size(text)
                width, half = (
                    text_width(text.printable, size, text.bold, text.face),
                    CAP_HEIGHT * size / 2,
                )
                left = {"start": 0, "middle": -width / 2, "end": -width}[text.anchor]
                box = moved(Rect(left, -half, left + width, half).corners, text.at, text.angle)
                ink = shapely.Polygon(item.map(box))
                found.append(PrintedText(text.printable, size * item.scale, ink))
    return found


def words_on(*pages):
    return " ".join(each.text for page in pages for each in printed(page.items))


def lines_of(items):
    """Texts that stand level with each other, from the top down and from the left."""
    lines = {}
    for each in sorted(printed(items), key=lambda each: each.ink.centroid.x):
        lines.setdefault(round(-each.ink.centroid.y, 2), []).append(each.text)
    return [lines[level] for level in sorted(lines)]
