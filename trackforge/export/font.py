"""The bundled font's measurements, so that PDF and SVG set text alike."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cache

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from trackforge.base.bundled import resource
from trackforge.base.i18n import _
from trackforge.drawing.shapes import FONT_FILES, Placed, Text

_UNBREAKABLE = re.compile(r"(?<=[\d*†]) (?=(?:mm|cm|km/h)\b)|(?<=(?<![^ (])[KkOoSsUuVvZz]) ")
"""The space before a unit, or after one of Czech's one-letter prepositions."""
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


@cache
def font(bold: bool) -> TTFont:
    path = resource("fonts", FONT_FILES[bold])
    loaded = TTFont(path.stem, str(path))
    registerFont(loaded)
    return loaded


def text_width(text: str, size: float, bold: bool = False) -> float:
    return float(font(bold).stringWidth(text, size))


def fitted_size(text: Text) -> float:
    if text.fit is None:
        return text.size
    width = text_width(text.printable, text.size, text.bold)
    return text.size * text.fit / width if width > text.fit else text.size


def wrap(
    text: str, size: float, width: float, bold: bool = False, most: float = math.inf
) -> list[str]:
    """Returns the first `most` lines, broken at spaces and within any word longer than a line."""
    lines: list[str] = []
    rest = _UNBREAKABLE.sub(_NO_BREAK_SPACE, " ".join(text.split()))
    while rest and len(lines) < most:
        end = max(characters_that_fit(rest, size, width, bold), 1)
        if end < len(rest) and " " in rest[: end + 1]:
            space = rest.rindex(" ", 0, end + 1)
            if text_width(rest[space:].split(maxsplit=1)[0], size, bold) <= width:
                end = space
        lines.append(rest[:end].replace(_NO_BREAK_SPACE, " "))
        rest = rest[end:].lstrip()
    return lines


def characters_that_fit(text: str, size: float, width: float, bold: bool) -> int:
    """Counts the first characters of the text that fit in the width."""
    for count, character in enumerate(text):
        width -= text_width(character, size, bold)
        if width < 0:
            return count
    return len(text)


def texts_in(items: Iterable[Placed]) -> Iterator[Text]:
    for figure in dict.fromkeys(item.figure for item in items):
        yield from (shape for shape in figure.shapes if isinstance(shape, Text))


def missing_characters(items: Iterable[Placed]) -> str:
    """Returns each character that the font cannot draw, once, in order of appearance."""
    missing = (
        character
        for text in texts_in(items)
        for character in text.printable
        if ord(character) not in font(text.bold).face.charToGlyph
    )
    return "".join(dict.fromkeys(missing))


def printable_text(title: str) -> str:
    """Makes text fit for a file's metadata, where control characters are not allowed."""
    return Text((0, 0), title, 1, "").printable


def missing_warning(characters: str) -> list[str]:
    """Returns one line for the user about characters that the font lacks, or no line."""
    warning = _("The font lacks these characters, so they print as empty boxes: {characters}")
    return [warning.format(characters=" ".join(characters))] if characters else []
