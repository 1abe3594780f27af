"""The title, headings and footnote that every page of a rules card shares."""

from collections.abc import Iterable

from trackforge.base.footnotes import footnote
from trackforge.drawing.primitives import chequers
from trackforge.drawing.shapes import Figure, Line, Placed
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import (
    Block,
    beside,
    centred_block,
    long_paragraph,
    paragraph,
    stacked,
)

_FLAG, _FLAG_GAP = 27.0, 3.5
_FOOTNOTE_SIZE, _FOOTNOTE_GAP = 3.0, 1.5


def card_title(title: str, track_name: str, width: float, theme: Theme) -> Block:
    room = width - _FLAG - _FLAG_GAP
    words = [
        paragraph(title, 7, room, bold=True, fill=theme.ink),
        paragraph(track_name, 3.4, room, fill=theme.soft_ink),
    ]
    flag = Placed(Figure(tuple(chequers(9, 3, 2.9, theme.ink, theme.paper))))
    return beside([stacked(words), centred_block([flag], _FLAG, 10)], _FLAG_GAP)


def card_heading(title: str, text_size: float, width: float, theme: Theme) -> Block:
    """Sets a heading over a red line, to suit text of this size."""
    rule = Block.of(width, 1.3, [Line(((0, -0.2), (width, -0.2)), theme.red, 0.35)])
    words = paragraph(title, 1.15 * text_size, width, bold=True, fill=theme.ink)
    return stacked([words, rule])


def card_footnote(texts: Iterable[str], width: float, theme: Theme, first: str = "") -> Block:
    """Sets the line at the foot of a page that explains the marks in these texts."""
    note = long_paragraph(f"{first} {footnote(texts)}", _FOOTNOTE_SIZE, width, fill=theme.soft_ink)
    return stacked([Block(width, _FOOTNOTE_GAP), note])
