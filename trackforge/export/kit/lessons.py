"""The rules card's page of lessons: diagrams with their captions, and an example turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.drawing.diagram import Diagram
from trackforge.drawing.primitives import rounded_rect
from trackforge.drawing.shapes import Figure, Placed, Polygon, Rect, Transform
from trackforge.drawing.theme import Theme, blend
from trackforge.export.blocks import (
    Block,
    beside,
    centred_block,
    long_paragraph,
    paragraph,
    stacked,
)
from trackforge.export.kit.headings import card_footnote, card_heading
from trackforge.export.page import FigureGroup, Viewport

_FONT_SIZES = 3.6, 3.4, 3.2, 3.0
_GUTTER, _ROW_GAP, _GAP = 6.0, 4.0, 1.6
_MIN_PICTURE_SHARE, _MAX_PICTURE_SHARE = 0.54, 0.63
"""How much of a row's width the picture takes, if its lesson has the row to itself."""
_FLAT = 0.6
_LEAD_WIDTH, _LEAD_SCALE = 18.0, 0.36
_MIN_SCALE, _GOOD_SCALE, _MAX_SCALE = 0.33, 0.42, 0.54
"""The sizes of a diagram beside the board's. At the least, its numbers can still be read."""


class LessonNote(NamedTuple):
    """A paragraph of a lesson."""

    text: str
    lead: str | Figure | None = None
    """A word, a die or a badge of the diagram, which stands before the paragraph."""


class Lesson(NamedTuple):
    """One rule or one turn, in a diagram and in words."""

    title: str
    diagram: Diagram
    notes: Sequence[LessonNote]


class _Row(NamedTuple):
    """One lesson with its notes beside its picture, or two with their notes below."""

    lessons: Sequence[Lesson]
    headings: Block
    notes: Sequence[Block]
    picture_width: float

    def picture_heights(self, scale: float) -> list[float]:
        """Two pictures are equally high, unless one is so flat that it can leave room for notes."""
        focuses = (lesson.diagram.focus for lesson in self.lessons)
        heights = [box.height * min(scale, self.picture_width / box.width) for box in focuses]
        if len(self.lessons) == 1:
            return [max(heights[0], self.notes[0].height)]
        tallest = max(heights)
        bottom = tallest + self.notes[heights.index(tallest)].height
        return [
            tallest
            if height > _FLAT * tallest
            else min(max(height, bottom - notes.height), tallest)
            for height, notes in zip(heights, self.notes, strict=True)
        ]

    def height(self, scale: float) -> float:
        body = max(
            height + (_GAP + notes.height if len(self.lessons) > 1 else 0)
            for height, notes in zip(self.picture_heights(scale), self.notes, strict=True)
        )
        return self.headings.height + _GAP + body + _ROW_GAP


def lesson_pages(
    lessons: Sequence[Sequence[Lesson]], title: Block, height: float, theme: Theme
) -> Iterator[list[FigureGroup]]:
    """Sets rows of lessons below a title, with each page's upper left corner at the origin.

    The diagrams are as large as one page allows. Only small paper needs a second page.
    """
    width = title.width
    texts = (note.text for row in lessons for lesson in row for note in lesson.notes)
    foot = card_footnote(texts, width, theme, _("A pale car shows where the move began."))
    room = height - title.height - foot.height - _GAP
    for size in _FONT_SIZES:
        rows = [_row(row, size, width, theme) for row in lessons]
        if _height(rows, _GOOD_SCALE) <= room:
            break
    while rows:
        count = max(
            n for n in range(len(rows) + 1) if n < 2 or _height(rows[:n], _MIN_SCALE) <= room
        )
        taken, rows = rows[:count], rows[count:]
        scale = _MAX_SCALE
        while scale > _MIN_SCALE and _height(taken, scale) > room:
            scale -= 0.005
        groups, down = [FigureGroup(title.items)], title.height + _ROW_GAP
        for row in taken:
            groups += _placed(row, scale, down, theme)
            down += row.height(scale)
        yield [*groups, FigureGroup(foot.at(0, down - _ROW_GAP + _GAP))]


def _height(rows: Sequence[_Row], scale: float) -> float:
    return sum(row.height(scale) for row in rows)


def _row(lessons: Sequence[Lesson], size: float, width: float, theme: Theme) -> _Row:
    column = (width + _GUTTER) / len(lessons) - _GUTTER
    picture = words = column
    if len(lessons) == 1:
        wanted = _GOOD_SCALE * lessons[0].diagram.focus.width
        picture = min(max(wanted, _MIN_PICTURE_SHARE * width), _MAX_PICTURE_SHARE * width)
        words = width - picture - _GUTTER / 2
    headings = (card_heading(lesson.title, size, column, theme) for lesson in lessons)
    notes = (
        stacked((_note(note, size, words, theme) for note in lesson.notes), _GAP)
        for lesson in lessons
    )
    return _Row(lessons, beside(headings, _GUTTER), list(notes), picture)


def _note(note: LessonNote, size: float, width: float, theme: Theme) -> Block:
    if note.lead is None:
        return long_paragraph(note.text, size, width, fill=theme.ink)
    if isinstance(note.lead, str):
        lead = paragraph(note.lead, size, _LEAD_WIDTH, bold=True, fill=theme.ink)
    else:
        height = _LEAD_SCALE * Figure(note.lead.shapes[:1]).bounds.height
        lead = centred_block([Placed(note.lead, scale=_LEAD_SCALE)], _LEAD_WIDTH, height)
    text = long_paragraph(note.text, size, width - _LEAD_WIDTH - _GAP, fill=theme.ink)
    drop = max(lead.height - text.height, 0) / 2
    return beside([lead, Block(text.width, text.height + drop, text.at(0, drop))], _GAP)


def _placed(row: _Row, scale: float, down: float, theme: Theme) -> Iterator[FigureGroup]:
    top = down + row.headings.height + _GAP
    yield FigureGroup(row.headings.at(0, down))
    for index, height in enumerate(row.picture_heights(scale)):
        left, notes = index * (row.picture_width + _GUTTER), row.notes[index]
        frame = Rect(left, -top - height, left + row.picture_width, -top)
        yield from _picture(row.lessons[index].diagram, frame, theme)
        if len(row.lessons) > 1:
            yield FigureGroup(notes.at(left, top + height + _GAP))
        else:
            yield FigureGroup(notes.at(row.headings.width - notes.width, top))


def _picture(diagram: Diagram, frame: Rect, theme: Theme) -> Iterator[FigureGroup]:
    focus = diagram.focus
    scale = min(frame.width / focus.width, frame.height / focus.height, _MAX_SCALE)
    about_origin = Transform((-frame.centre[0], -frame.centre[1])).map(frame.corners)
    area = Rect.around(Transform(focus.centre, scale=1 / scale).map(about_origin))
    outline = rounded_rect(frame.width, frame.height, 2, frame.centre)
    yield FigureGroup.of([Polygon(outline, blend(theme.grass, theme.paper, 0.5))])
    yield Viewport(area, frame).group(diagram.items(area))._replace(clip=outline)
    yield FigureGroup.of([Polygon(outline, None, theme.ink, 0.3)])
