"""The setting of a line of text as glyphs, which the screen, PDF and SVG all draw alike.

HarfBuzz gives the glyphs. ReportLab's own shaping keeps to one font, and cannot embed the CFF
outlines that many Chinese and Japanese fonts have.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb

from trackforge.base.bundled import resource
from trackforge.drawing.installed_fonts import fonts_with
from trackforge.drawing.shapes import CAP_HEIGHT, DISPLAY_FONT_FILE, FONT_FILES, Text, Typeface
from trackforge.drawing.text_direction import from_the_left

DISPLAY_SCALE = CAP_HEIGHT / 0.69
"""How much the display font is enlarged, so that its capitals are as high as the plain font's."""
_DISPLAY_FEATURES = dict.fromkeys(("liga", "clig", "calt", "ccmp", "locl", "rvrn"), False)
"""Each character keeps its own glyph, so that a PDF can hold the line as text."""
_FIRST_AFTER_LATIN = "\u0250"
_SHARED_SCRIPTS = {"Zyyy", "Zinh"}
"""The scripts of spaces, digits, punctuation and accents, which go with the letters before them."""


class Glyph(NamedTuple):
    """One glyph of a font, and its place on a line of size 1."""

    font: hb.Font
    number: int
    x: float
    y: float
    scale: float
    """The length of one of the font's own units."""


class ShapedLine(NamedTuple):
    """The glyphs of a line of size 1, from the left end of its baseline."""

    glyphs: tuple[Glyph, ...]
    width: float

    def draw(self, pen: Any, size: float, left: float, baseline: float) -> None:
        """Draws the outlines with a fontTools pen, with y pointing up."""
        from fontTools.pens.transformPen import TransformPen  # the window need not load fontTools

        for font, number, x, y, scale in self.glyphs:
            place = scale * size, 0, 0, scale * size, left + x * size, baseline + y * size
            font.draw_glyph_with_pen(number, TransformPen(pen, place))


class _Run(NamedTuple):
    """Characters of one font, script and direction."""

    start: int
    length: int
    is_right_to_left: bool
    font: hb.Font


def is_drawable(character: str, bold: bool) -> bool:
    return _is_bundled(character, bold) or bool(fonts_with(character, bold))


def is_set_in_display(text: str, face: Typeface) -> bool:
    """Tells whether a text asks for the display face, and that face has all of its letters."""
    return face == "display" and all(
        _font_in(DISPLAY_FONT_FILE).get_nominal_glyph(ord(character))
        and unicodedata.category(character) not in ("Mn", "Cf")
        for character in text
    )


def width_of(text: Text) -> float:
    """Measures a text at its full size, before it is shrunk to `fit`."""
    return shape_line(text.printable, text.bold, text.face).width * text.size


def set_line(text: Text) -> tuple[ShapedLine, float, float, float]:
    """Returns a text's glyphs, their fitted size, and their left end and baseline from `at`."""
    line = shape_line(text.printable, text.bold, text.face)
    size = text.size
    if text.fit is not None and line.width * size > text.fit:
        size = text.fit / line.width
    left = -line.width * size * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return line, size, left, -size * CAP_HEIGHT / 2


@lru_cache(maxsize=4096)
def shape_line(text: str, bold: bool, face: Typeface = "plain") -> ShapedLine:
    if is_set_in_display(text, face):
        runs = [_Run(0, len(text), False, _font_in(DISPLAY_FONT_FILE))] if text else []
        return _shaped(text, runs, _DISPLAY_FEATURES, DISPLAY_SCALE)
    runs = list(_runs(text, bold or face == "display"))
    return _shaped(text, runs, {"kern": False}, 1)  # as a PDF sets plain text


def _shaped(text: str, runs: list[_Run], features: dict[str, bool], size: float) -> ShapedLine:
    glyphs, x = [], 0.0
    for run in runs:
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)), run.start, run.length)
        buffer.direction = "rtl" if run.is_right_to_left else "ltr"
        buffer.guess_segment_properties()
        hb.shape(run.font, buffer, dict(features))
        unit = size / run.font.face.upem
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            at = x + place.x_offset * unit, place.y_offset * unit
            glyphs.append(Glyph(run.font, info.codepoint, *at, unit))
            x += place.x_advance * unit
    return ShapedLine(tuple(glyphs), x)


@cache
def _font_in(file: str) -> hb.Font:
    return hb.Font(hb.Face(resource("fonts", file).read_bytes()))


def _bundled_font(bold: bool) -> hb.Font:
    return _font_in(FONT_FILES[bold])


def _is_bundled(character: str, bold: bool) -> bool:
    invisible = unicodedata.category(character) == "Cf"
    return invisible or bool(_bundled_font(bold).get_nominal_glyph(ord(character)))


def _runs(text: str, bold: bool) -> Iterator[_Run]:
    """Yields the runs from the left."""
    styles = list(zip(_fonts(text, bold), _scripts(text), strict=True))
    for stretch in from_the_left(text):
        for (font, _script), run in groupby(stretch, styles.__getitem__):
            places = list(run)
            yield _Run(min(places), len(places), stretch.step < 0, font)


def _fonts(text: str, bold: bool) -> Iterator[hb.Font]:
    """Prefers the installed font that has the most of the text, so that a name is in one style."""
    choices = {each: fonts_with(each, bold) for each in set(text) if not _is_bundled(each, bold)}
    coverage = Counter(font for fonts in choices.values() for font in fonts)
    font = _bundled_font(bold)
    for character in text:
        if unicodedata.category(character) != "Cf":  # a joiner stays with its letters
            fonts = choices.get(character, ())
            font = max(fonts, key=coverage.__getitem__, default=_bundled_font(bold))
        yield font


def _scripts(text: str) -> Iterator[str]:
    if max(text, default="") < _FIRST_AFTER_LATIN:
        yield from ["Latn"] * len(text)
        return
    from fontTools.unicodedata import script  # slow to load, and seldom needed

    current = ""
    for own in map(script, text):
        current = current if own in _SHARED_SCRIPTS else own
        yield current
