"""The measurements of text, so that PDF and SVG set text alike."""

import math
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from trackforge.base.bundled import resource
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.drawing.shapes import DISPLAY_FONT_FILE, FONT_FILES, Placed, Text, Typeface
from trackforge.drawing.shaping import is_drawable, set_line, shape_line

_UNBREAKABLE = re.compile(r"(?<=[\d*†]) (?=(?:mm|cm|km/h)\b)|(?<=(?<![^ (])[KkOoSsUuVvZz]) ")
"""The space before a unit, or after one of Czech's one-letter prepositions."""
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_MOST_CHARACTERS_PER_EM = 10


@cache
def font(bold: bool, face: Typeface = "plain") -> TTFont:
    path = resource("fonts", DISPLAY_FONT_FILE if face == "display" else FONT_FILES[bold])
    loaded = TTFont(path.stem, str(path))
    registerFont(loaded)
    return loaded


def needs_shaping(text: str, bold: bool, face: Typeface = "plain") -> bool:
    """Tells whether the plain font's characters, set one by one from the left, would be wrong."""
    if face == "display":
        return True
    return not text.isascii() and any(
        ord(character) not in font(bold).face.charToGlyph
        or unicodedata.bidirectional(character) in _RIGHT_TO_LEFT
        for character in set(text)
    )


def text_width(text: str, size: float, bold: bool = False, face: Typeface = "plain") -> float:
    if needs_shaping(text, bold, face):
        return shape_line(text, bold, face).width * size
    return float(font(bold).stringWidth(text, size))


def fitted_size(text: Text) -> float:
    if text.fit is None:
        return text.size
    width = text_width(text.printable, text.size, text.bold, text.face)
    return text.size * text.fit / width if width > text.fit else text.size


def draw_outlines(text: Text, pen: Any) -> None:
    """Draws a line's shaped glyphs with a fontTools pen, unturned and anchored at the origin."""
    line, size, left, baseline = set_line(text)
    line.draw(pen, size, left, baseline)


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
    text = text[: max(math.ceil(_MOST_CHARACTERS_PER_EM * width / size), 0)]
    if needs_shaping(text, bold):  # joined letters are not as wide as they are apart
        counts = range(1, len(text) + 1)
        return bisect_right(counts, width, key=lambda count: text_width(text[:count], size, bold))
    for count, character in enumerate(text):
        width -= font(bold).stringWidth(character, size)
        if width < 0:
            return count
    return len(text)


def shortened(line: str, size: float, width: float, bold: bool) -> str:
    """Ends a line with an ellipsis, and drops as much of it as that needs."""
    return line[: characters_that_fit(line, size, width - size, bold)] + "…"


def texts_in(items: Iterable[Placed]) -> Iterator[Text]:
    for figure in dict.fromkeys(item.figure for item in items):
        yield from (shape for shape in figure.shapes if isinstance(shape, Text))


def missing_characters(items: Iterable[Placed]) -> str:
    """Returns each character that no font can draw, once, in order of appearance."""
    missing = (
        character
        for text in texts_in(items)
        for character in text.printable
        if not is_drawable(character, text.bold)
    )
    return "".join(dict.fromkeys(missing))


def require_letters(items: Iterable[Placed]) -> None:
    """Refuses text with a letter that no font can draw. A missing symbol only earns a warning."""
    for text in texts_in(items):
        letters = dict.fromkeys(filter(str.isalpha, text.printable))
        if missing := [letter for letter in letters if not is_drawable(letter, text.bold)]:
            message = _(
                "“{name}” cannot be printed, because no font on this computer has {characters}. "
                "Install a font for that language and start trackforge again, or change the name."
            )
            characters = excerpt(" ".join(missing))
            raise InputError(message.format(name=excerpt(text.text), characters=characters))


def printable_text(title: str) -> str:
    """Makes text fit for a file's metadata, where control characters are not allowed."""
    return Text((0, 0), title, 1, "").printable


def missing_warning(characters: str) -> list[str]:
    """Returns one line for the user about characters that the font lacks, or no line."""
    warning = _("The font lacks these characters, so they print as empty boxes: {characters}")
    return [warning.format(characters=" ".join(characters))] if characters else []
