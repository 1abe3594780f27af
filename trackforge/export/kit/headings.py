"""The title, headings and footnote that every page of a rules card shares."""

from collections.abc import Iterable

from trackforge.base.footnotes import footnote
from trackforge.drawing.primitives import chequers, rectangle
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import (
    Block,
    centred_block,
    display_line,
    long_paragraph,
    paragraph,
    stacked,
)
from trackforge.export.font import text_width

_BAND_HEIGHT, _PADDING, _TITLE_SIZE = 11.1, 3.5, 7.0
_FLAG_COLUMNS = 5
_FOOTNOTE_SIZE, _FOOTNOTE_GAP = 3.0, 1.5


def card_title(title: str, track_name: str, width: float, theme: Theme) -> Block:
    """Sets a band with the title, the track's name and a chequered flag."""
    fill, ink = theme.area(theme.ink)
    side = _BAND_HEIGHT / 3
    flag = Placed(Figure(tuple(chequers(_FLAG_COLUMNS, 3, side, theme.ink, theme.paper))))
    end = width - _FLAG_COLUMNS * side
    room = min(text_width(title, _TITLE_SIZE, True, "display"), 0.7 * end)
    words = display_line(title, _TITLE_SIZE, room, ink)
    name = paragraph(track_name, 3.4, end - room - 3 * _PADDING, 9, anchor="end", fill=ink)
    band = Polygon(rectangle(0.2, -_BAND_HEIGHT, width - 0.2, 0), fill, theme.ink, 0.4)
    items = (
        Placed(Figure((band,))),
        *words.at(_PADDING, (_BAND_HEIGHT - words.height) / 2),
        *name.at(room + 2 * _PADDING, (_BAND_HEIGHT - name.height) / 2),
        *centred_block([flag], width - end, _BAND_HEIGHT).at(end - 0.2, 0),
    )
    return Block(width, _BAND_HEIGHT, items)


def card_heading(title: str, text_size: float, width: float, theme: Theme) -> Block:
    """Sets a heading over a red line, to suit text of this size."""
    rule = Block.of(width, 1.3, [Line(((0, -0.2), (width, -0.2)), theme.red, 0.35)])
    words = display_line(title, 1.25 * text_size, width, theme.ink)
    return stacked([words, rule])


def card_footnote(texts: Iterable[str], width: float, theme: Theme, first: str = "") -> Block:
    """Sets the line at the foot of a page that explains the marks in these texts."""
    note = long_paragraph(f"{first} {footnote(texts)}", _FOOTNOTE_SIZE, width, fill=theme.soft_ink)
    return stacked([Block(width, _FOOTNOTE_GAP), note])
