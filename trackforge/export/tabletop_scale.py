"""The one resolution of all the pictures for a virtual tabletop."""

import math
from collections.abc import Sequence

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.export.page import Page

_INCH = 25.4
MAX_TEXTURE_SIDE = 4096
"""The longest side in pixels that Tabletop Simulator's makers advise."""
MAX_TEXTURE_DPI = 300
_MIN_PIECE_PIXELS = 8


def common_dpi(pages: Sequence[Page]) -> int:
    """Returns the finest resolution at which every page keeps within the limit."""
    sides = [max(page.width, page.height) for page in pages]
    dpi = min(math.floor(MAX_TEXTURE_SIDE * _INCH / max(sides)), MAX_TEXTURE_DPI)
    if min(sides) * dpi / _INCH < _MIN_PIECE_PIXELS:
        message = _(
            "This board is too large for a virtual tabletop: in a picture of {pixels} pixels, "
            "its pieces would be mere dots."
        )
        raise InputError(message.format(pixels=MAX_TEXTURE_SIDE))
    return dpi
