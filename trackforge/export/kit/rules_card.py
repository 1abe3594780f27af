"""The rules card: a game's rules, in the largest type that needs no extra page, and its lessons."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.drawing.shapes import Transform
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import (
    MARGIN,
    Block,
    beside,
    long_paragraph,
    page_of,
    printable_area,
    stacked,
)
from trackforge.export.font import texts_in
from trackforge.export.kit.headings import card_footnote, card_heading, card_title
from trackforge.export.kit.lessons import Lesson, lesson_pages
from trackforge.export.options import A4, ExportOptions
from trackforge.export.page import Page

_FONT_SIZES = 3.6, 3.5, 3.4, 3.3, 3.2, 3.1, 3.0
_COLUMNS = 2
_GUTTER, _GAP = 6.0, 3.5


class RulesSection(NamedTuple):
    """A heading of the rules card, with the paragraphs below it."""

    title: str
    paragraphs: Sequence[str]


class Rulebook(NamedTuple):
    """Everything that one game's rules card says."""

    title: str
    key: Callable[[float], Block]
    """Given a width, it sets the pictures and tables that stand above the text."""
    sections: Sequence[RulesSection]
    lessons_title: str
    lessons: Sequence[Sequence[Lesson]]
    """Rows of one lesson or two."""


def making_the_pieces(*more: str) -> RulesSection:
    cars = _(
        "Cut along the thin solid lines. Fold both sides of each car down along the dashed "
        "lines, so that it stands."
    )
    return RulesSection(_("Making the pieces"), [cars, *more])


def rules_pages(book: Rulebook, track_name: str, options: ExportOptions) -> list[Page]:
    """Sets the rules card. Paper larger than A4 gets the same card, enlarged."""
    paper, margin, theme = options.paper.upright(), max(options.margin, MARGIN), options.theme
    zoom = max(min(paper.width / A4.width, paper.height / A4.height), 1)
    width, height = (side / zoom for side in printable_area(paper, margin))
    key = book.key(width)
    words = [text.text for text in texts_in(key.items)]
    words += (text for section in book.sections for text in section.paragraphs)
    foot = card_footnote(words, width, theme)
    tops = (
        stacked([card_title(book.title, track_name, width, theme), key], _GAP),
        card_title(_("The rules, continued"), track_name, width, theme),
    )
    first, later = (height - top.height - _GAP - foot.height for top in tops)
    column = (width + _GUTTER) / _COLUMNS - _GUTTER
    settings = (_flow(_typeset(book, size, column, theme), first, later) for size in _FONT_SIZES)
    texts = min(settings, key=len)
    pages = []
    for index, text in enumerate(texts):
        card = stacked([stacked([tops[bool(index)], text], _GAP), foot]).scaled(zoom)
        pages.append(page_of([card], 0, paper, _("Rules card"), margin))
    title = card_title(book.lessons_title, track_name, width, theme)
    onto_page = Transform((margin, paper.height - margin), scale=zoom)
    for groups in lesson_pages(book.lessons, title, height, theme):
        placed = tuple(group.moved(onto_page) for group in groups)
        pages.append(Page(paper.width, paper.height, placed, book.lessons_title))
    return pages


def _typeset(book: Rulebook, size: float, width: float, theme: Theme) -> list[Block]:
    """Sets the text as blocks that a column may end after, each with the space below it."""
    blocks: list[Block] = []
    for title, paragraphs in book.sections:
        first, *rest = (long_paragraph(text, size, width, fill=theme.ink) for text in paragraphs)
        parts = [stacked([card_heading(title, size, width, theme), first]), *rest]
        gaps = [0.32 * size] * len(rest) + [0.8 * size]
        blocks += (p._replace(height=p.height + gap) for p, gap in zip(parts, gaps, strict=True))
    return blocks


def _flow(blocks: list[Block], first: float, later: float) -> list[Block]:
    """Divides the text between pages. The last page's columns are evened out."""
    pages: list[Block] = []
    while blocks:
        room = later if pages else first
        heights = range(int(room) + 1)
        even = bisect_left(heights, True, key=lambda height: not _columns(blocks, height)[1])
        columns, blocks = _columns(blocks, min(even, room))
        pages.append(beside(columns, _GUTTER))
    return pages


def _columns(blocks: list[Block], height: float) -> tuple[list[Block], list[Block]]:
    """Returns one page's columns, and the blocks that are left over."""
    columns, rest = [], list(blocks)
    for _column in range(_COLUMNS):
        taken, room = [], height
        while rest and rest[0].height <= room:
            room -= rest[0].height
            taken.append(rest.pop(0))
        columns.append(stacked(taken))
    return columns, rest
