"""The setting of a line that runs right to left, joins its letters or needs another font.

python-bidi gives the directions and HarfBuzz the glyphs. The result is outlines, which PDF and SVG
draw alike. ReportLab's own shaping keeps to one font, and cannot embed the CFF outlines that many
Chinese and Japanese fonts have.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb
from bidi import get_display
from fontTools.pens.transformPen import TransformPen
from fontTools.unicodedata import script

from trackforge.base.bundled import resource
from trackforge.drawing.shapes import FONT_FILES
from trackforge.export.installed_fonts import fonts_with

_SHARED_SCRIPTS = {"Zyyy", "Zinh"}
"""The scripts of spaces, digits, punctuation and accents, which go with the letters before them."""


class Glyph(NamedTuple):
    """One glyph of a font, and its place on a line of size 1."""

    font: hb.Font
    number: int
    x: float
    y: float


class ShapedLine(NamedTuple):
    """The glyphs of a line of size 1, from the left end of its baseline."""

    glyphs: tuple[Glyph, ...]
    width: float

    def draw(self, pen: Any, size: float, left: float, baseline: float) -> None:
        """Draws the outlines with a fontTools pen, with y pointing up."""
        for font, number, x, y in self.glyphs:
            scale = size / font.face.upem
            place = scale, 0, 0, scale, left + x * size, baseline + y * size
            font.draw_glyph_with_pen(number, TransformPen(pen, place))


class _Run(NamedTuple):
    """Characters of one font, script and bidirectional level. Odd levels run right to left."""

    start: int
    length: int
    level: int
    font: hb.Font


def is_drawable(character: str, bold: bool) -> bool:
    return _is_bundled(character, bold) or bool(fonts_with(character, bold))


@lru_cache(maxsize=1024)
def shape_line(text: str, bold: bool) -> ShapedLine:
    glyphs, x = [], 0.0
    for run in _from_the_left(list(_runs(text, bold))):
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)), run.start, run.length)
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.guess_segment_properties()
        hb.shape(run.font, buffer, {"kern": False})  # as in all other printed text
        em = run.font.face.upem
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(
                Glyph(run.font, info.codepoint, x + place.x_offset / em, place.y_offset / em)
            )
            x += place.x_advance / em
    return ShapedLine(tuple(glyphs), x)


@cache
def _bundled_font(bold: bool) -> hb.Font:
    return hb.Font(hb.Face(resource("fonts", FONT_FILES[bold]).read_bytes()))


def _is_bundled(character: str, bold: bool) -> bool:
    invisible = unicodedata.category(character) == "Cf"
    return invisible or bool(_bundled_font(bold).get_nominal_glyph(ord(character)))


def _runs(text: str, bold: bool) -> Iterator[_Run]:
    start = 0
    styles = zip(_levels(text), _fonts(text, bold), _scripts(text), strict=True)
    for (level, font, _script), characters in groupby(styles):
        length = len(list(characters))
        yield _Run(start, length, level, font)
        start += length


def _levels(text: str) -> Iterator[int]:
    # python-bidi gives its levels only in this report, which has one for each byte of UTF-8.
    report = str(get_display(text, debug=True)).rpartition(" levels: [")[2]
    levels, offset = re.findall(r"\d+", report), 0
    for character in text:
        yield int(levels[offset])
        offset += len(character.encode())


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
    current = ""
    for own in map(script, text):
        current = current if own in _SHARED_SCRIPTS else own
        yield current


def _from_the_left(runs: list[_Run]) -> list[_Run]:
    """Orders runs by rule L2 of Unicode's bidirectional algorithm."""
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        groups = groupby(runs, key=lambda run: run.level >= level)
        runs = [run for turned, group in groups for run in list(group)[:: -1 if turned else 1]]
    return runs
