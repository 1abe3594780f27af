"""The reading of an export's choices from the words that people type, in English or Czech."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.units import NotASizeError, parse_size
from trackforge.export.options import GroundShape, LargestPanel, Layout, PanelGrid
from trackforge.track.artwork import Landscape

_Choice = TypeVar("_Choice", bound=str)

_LANDSCAPES = {
    Landscape.PARKLAND: ("park", "parkovakrajina"),
    Landscape.CITY: ("citystreets", "town", "mesto", "mestskeulice"),
    Landscape.COAST: ("sea", "seaside", "pobrezi", "more"),
    Landscape.DESERT: ("poust",),
    Landscape.PLAIN: ("none", "plainground", "zadna", "bezkrajiny", "holazem", "jenzem"),
}
_GROUNDS = {
    GroundShape.TRIMMED: ("oriznuty", "orez"),
    GroundShape.OUTLINE: ("obrys", "podleobrysu"),
    GroundShape.RECTANGLE: ("rect", "rectangular", "obdelnik"),
}
_PANEL_GRID = re.compile(r"(1?\d) ?(?:[x×*]|by|na|krát) ?(1?\d)")


def landscape_named(text: str) -> Landscape:
    return _named(text, _LANDSCAPES, _("“{text}” is not a landscape. Choose one of {choices}."))


def ground_named(text: str) -> GroundShape:
    refusal = _("“{text}” is not a shape of the ground. Choose one of {choices}.")
    return _named(text, _GROUNDS, refusal)


def layout_named(text: str) -> Layout:
    refusal = _("“{text}” is not a layout. Choose one of {choices}.")
    return _named(text, dict.fromkeys(Layout, ()), refusal)


def panels_named(text: str) -> PanelGrid | LargestPanel:
    """Reads how many panels there are, such as `3x2`, or their largest size, such as `A3`."""
    if grid := _PANEL_GRID.fullmatch(" ".join(text.lower().split())):
        across, down = map(int, grid.groups())
        if across and down:
            return PanelGrid(across, down)
    else:
        try:
            return LargestPanel(*parse_size(text))
        except NotASizeError:
            pass
    message = _(
        "“{text}” does not describe panels. Write how many lie across and down, like 3x2, "
        "or the largest size of one, like 30 x 40 cm."
    )
    raise InputError(message.format(text=excerpt(text)))


def _named(text: str, spellings: Mapping[_Choice, tuple[str, ...]], refusal: str) -> _Choice:
    """Ignores letter case, accents, spaces and punctuation."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
    for choice, others in spellings.items():
        if letters in (choice, *others):
            return choice
    raise InputError(refusal.format(text=excerpt(text), choices=", ".join(spellings)))
