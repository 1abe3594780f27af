"""A poster's sheets: the board, and round it what a player needs to cut and glue them."""

from collections.abc import Iterator, Sequence

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import (
    Drawing,
    Figure,
    Line,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
    Transform,
)
from trackforge.export.blocks import BLACK, GREY, WHITE
from trackforge.export.font import text_width
from trackforge.export.page import FigureGroup, Page, RectIndex, Viewport, items_for_map, items_of
from trackforge.export.poster.assembly_map import map_pages
from trackforge.export.poster.cover import CoverIndex
from trackforge.export.poster.joints import (
    MARK_RADIUS,
    AlignmentMark,
    SheetAssembly,
    SheetJoint,
    SheetSide,
    sheet_assemblies,
)
from trackforge.export.poster.plan import PosterPlan
from trackforge.export.rulers import BORDER_BAND, RULER_LENGTH, rulers

_LABEL_ROOM = 18.0
_FONT_SIZE = 2.6
_PEN = 0.2
_REACH = BORDER_BAND - 0.3
"""How far into the band a line may run."""

# These are drawn for an upright seam, with the upper sheet to the right of it.
_DIAMOND = Figure(
    (
        Polygon(
            ((-MARK_RADIUS, 0), (0, -MARK_RADIUS), (MARK_RADIUS, 0), (0, MARK_RADIUS)),
            None,
            GREY,
            _PEN,
        ),
        Line(((-MARK_RADIUS, 0), (MARK_RADIUS, 0)), GREY, _PEN),
        Line(((0, -MARK_RADIUS), (0, MARK_RADIUS)), GREY, _PEN),
    )
)
_TICK = Figure((Line(((-2, 0), (2, 0)), WHITE, 0.6), Line(((-2, 0), (2, 0)), BLACK, 0.25)))
_ARROWHEAD = Figure((Polygon(((0.2, 0), (4, -MARK_RADIUS), (4, MARK_RADIUS)), BLACK, WHITE, 0.3),))
_ON_UPPER = {
    AlignmentMark.DIAMOND: [_DIAMOND],
    AlignmentMark.TICK: [_TICK],
    AlignmentMark.ARROWHEAD: [],
}
_ON_LOWER = {
    AlignmentMark.DIAMOND: [_DIAMOND],
    AlignmentMark.TICK: [_TICK, _ARROWHEAD],
    AlignmentMark.ARROWHEAD: [_ARROWHEAD],
}


def poster_pages(
    drawing: Drawing,
    plan: PosterPlan,
    progress: Progress = ignore_progress,
    notes: Sequence[str] = (),
) -> list[Page]:
    """Lays out the assembly map, then each sheet with only the figures that reach it.

    All pages go through the printer the same way round, however their sheets lie on the table.
    """
    board = drawing.moved(Transform(angle=plan.angle))
    artwork = RectIndex((item.bounds, item) for item in items_of(board))
    roads = RectIndex((item.bounds, item) for item in items_for_map(board))
    pages = map_pages(drawing, plan, roads, notes)
    for done, assembly in enumerate(sheet_assemblies(plan, CoverIndex(board))):
        progress(done, len(plan.sheets))
        label, area = assembly.sheet
        across = plan.lies_across(assembly.sheet)
        paper = plan.paper.turned() if across else plan.paper
        view = Viewport(area, Rect(0, 0, paper.width, paper.height).grown(-plan.rim))
        groups = (
            view.group([*artwork.touching(area), *_marks(assembly)]),
            FigureGroup(rulers(view.frame, _LABEL_ROOM)),
            FigureGroup.of(
                [*_captions(drawing.title, assembly, view.frame), *_guides(assembly, view)]
            ),
        )
        page = Page(paper.width, paper.height, groups, label, label)
        pages.append(page.turned() if across else page)
    return pages


def _marks(assembly: SheetAssembly) -> Iterator[Placed]:
    for joint, marks in assembly.joints.items():
        figures = _ON_LOWER if joint.under == assembly.sheet else _ON_UPPER
        angle = 0 if joint.side is SheetSide.LEFT else -90
        yield from (
            Placed(figure, point, angle) for point, mark in marks for figure in figures[mark]
        )


def _captions(title: str, assembly: SheetAssembly, frame: Rect) -> Iterator[Text]:
    """Sets the captions beside the rulers, so that a sheet still tells its place once it is cut."""
    band = frame.grown(BORDER_BAND / 2)
    label, taken = assembly.sheet.label, _LABEL_ROOM + RULER_LENGTH + 4
    at = frame.left + 1.5, band.bottom + 0.2
    yield Text(at, label, 3.5, BLACK, anchor="start", bold=True, fit=_LABEL_ROOM - 4)
    if beneath := [joint.under.label for joint in assembly.joints if joint.over == assembly.sheet]:
        note = _("Glue onto {sheets}").format(sheets=", ".join(beneath))
        at = frame.left + taken, band.bottom
        yield Text(at, note, _FONT_SIZE, BLACK, anchor="start", fit=frame.width - taken)
    at = band.right, frame.top - taken
    yield Text(at, excerpt(title), _FONT_SIZE, GREY, 90, anchor="end", fit=frame.height - taken)


def _guides(assembly: SheetAssembly, view: Viewport) -> Iterator[Shape]:
    for side in assembly.cuts:
        yield from _cut_line(view.frame, side)
    for joint in assembly.joints:
        if joint.under == assembly.sheet:
            yield from _glue_tag(joint, view.box(joint.strip))
        else:
            yield _onto_note(joint, view.box(joint.strip))


def _cut_line(frame: Rect, side: SheetSide) -> Iterator[Shape]:
    """Draws a cut line just outside the board, so that it falls away with the offcut."""
    edge, outer, middle = frame.grown(_PEN / 2), frame.grown(_REACH), frame.grown(BORDER_BAND / 2)
    if side is SheetSide.TOP:
        ends = (outer.left, edge.top), (outer.right, edge.top)
        yield Text((middle.left, middle.top), "✂", 4, BLACK)
    else:
        x, beside = (
            (edge.left, middle.left) if side is SheetSide.LEFT else (edge.right, middle.right)
        )
        ends = (x, outer.top), (x, outer.bottom)
        yield Text((beside, frame.top - 8), "✂", 4, BLACK, angle=-90)
    yield Line(ends, BLACK, _PEN, dash=(2, 1.2))


def _onto_note(joint: SheetJoint, strip: Rect) -> Text:
    note = _("Cut here and lay this edge on {sheet}").format(sheet=joint.under.label)
    if text_width(note, _FONT_SIZE) > joint.length - 6:
        note = joint.under.label
    x, y = strip.centre
    if joint.side is SheetSide.LEFT:
        return Text((strip.left - BORDER_BAND / 2, y), note, _FONT_SIZE, BLACK, 90)
    return Text((x, strip.top + BORDER_BAND / 2), note, _FONT_SIZE, BLACK)


def _glue_tag(joint: SheetJoint, strip: Rect) -> Iterator[Shape]:
    """Draws a tag on the overlap, where the next sheet hides it."""
    note, room = _("Glue {sheet} here").format(sheet=joint.over.label), joint.note_room - 2
    if text_width(note, _FONT_SIZE) > room:
        note = joint.over.label
    half = min(text_width(note, _FONT_SIZE), room) / 2 + 1
    angle = 90 if joint.side is SheetSide.LEFT else 0
    tag = Transform(strip.centre, angle).map(Rect(-half, -1.9, half, 1.9).corners)
    yield Polygon(tuple(tag), WHITE, GREY, _PEN)
    yield Text(strip.centre, note, _FONT_SIZE, BLACK, angle, fit=room)
