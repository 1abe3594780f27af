"""The computer's own fonts, which supply the characters that the bundled font lacks."""

from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename

_PLACEHOLDER_FONT = "lastresort"
"""The font in which macOS has a box for every character."""


@lru_cache(maxsize=4096)
def fonts_with(character: str, bold: bool) -> tuple[hb.Font, ...]:
    """Returns the installed fonts that have an outline for a character, the best match first."""
    return tuple(font for font in _installed_fonts(bold) if _has_outline(font, character))


@cache
def _installed_fonts(bold: bool) -> list[hb.Font]:
    try:
        paths = sorted(map(Path, get_system_fonts_filename()))
    except FindSystemFontsFilenameException:
        return []  # a server may have no fontconfig
    found = []
    for path in paths:
        if path.stem.lower() == _PLACEHOLDER_FONT:
            continue
        try:
            blob = hb.Blob.from_file_path(str(path))
        except hb.HarfBuzzError:
            continue  # the system still lists a file that is gone or unreadable
        for index in range(hb.Face(blob).count):
            font = hb.Font(hb.Face(blob, index))
            slanted = bool(font.get_style_value(hb.StyleTag.ITALIC))
            off_weight = abs(font.get_style_value(hb.StyleTag.WEIGHT) - (700 if bold else 400))
            found.append(((slanted, off_weight, "sans" not in path.stem.lower()), font))
    return [font for _mismatch, font in sorted(found, key=lambda each: each[0])]


def _has_outline(font: hb.Font, character: str) -> bool:
    """A font of coloured emoji may hold only bitmaps."""
    from fontTools.pens.recordingPen import RecordingPen  # slow to load, and seldom needed

    pen = RecordingPen()
    if glyph := font.get_nominal_glyph(ord(character)):
        font.draw_glyph_with_pen(glyph, pen)
    return bool(pen.value)
