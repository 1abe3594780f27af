"""Draw a poster's sheets: the board, and round it what a player needs to cut and glue them."""

from collections.abc import Iterator, Sequence

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress, unwatched
from trackforge.drawing.shapes import Box, Drawing, Figure, Line, Move, Placed, Polygon, Shape, Text
from trackforge.export.blocks import BLACK, GREY, WHITE
from trackforge.export.font import text_width
from trackforge.export.page import BoxIndex, Page, Panel, View, items_of
from trackforge.export.poster.assembly_map import map_pages
from trackforge.export.poster.ink import Ink
from trackforge.export.poster.joints import MARK, Fitting, Joint, Mark, Side, fit_together
from trackforge.export.poster.plan import BAND, PosterPlan
from trackforge.export.rulers import RULER, rulers

_LABEL_ROOM = 18.0
_SMALL = 2.6
_PEN = 0.2
_REACH = BAND - 0.3
"""How far into the band a line may run."""

# These are drawn for an upright seam, with the upper sheet to the right of it.
_DIAMOND = Figure(
    (
        Polygon(((-MARK, 0), (0, -MARK), (MARK, 0), (0, MARK)), None, GREY, _PEN),
        Line(((-MARK, 0), (MARK, 0)), GREY, _PEN),
        Line(((0, -MARK), (0, MARK)), GREY, _PEN),
    )
)
_TICK = Figure((Line(((-2, 0), (2, 0)), WHITE, 0.6), Line(((-2, 0), (2, 0)), BLACK, 0.25)))
_ARROWHEAD = Figure((Polygon(((0.2, 0), (4, -MARK), (4, MARK)), BLACK, WHITE, 0.3),))
_ON_UPPER = {Mark.DIAMOND: [_DIAMOND], Mark.TICK: [_TICK], Mark.ARROWHEAD: []}
_ON_LOWER = {Mark.DIAMOND: [_DIAMOND], Mark.TICK: [_TICK, _ARROWHEAD], Mark.ARROWHEAD: [_ARROWHEAD]}


def poster_pages(
    drawing: Drawing, plan: PosterPlan, progress: Progress = unwatched, notes: Sequence[str] = ()
) -> list[Page]:
    """The assembly map, then each sheet with only the figures that reach it.

    All pages go through the printer the same way round, however their sheets lie on the table.
    """
    board = drawing.moved(Move(angle=plan.angle))
    artwork = BoxIndex((item.bounds, item) for item in items_of(board))
    pages = map_pages(drawing, plan, artwork, notes)
    for done, fitting in enumerate(fit_together(plan, Ink(board))):
        progress(done, len(plan.sheets))
        label, area = fitting.sheet
        across = plan.lies_across(fitting.sheet)
        paper = plan.paper.turned() if across else plan.paper
        view = View(area, Box(0, 0, paper.width, paper.height).grown(-plan.rim))
        panels = (
            view.panel([*artwork.touching(area), *_marks(fitting)]),
            Panel(rulers(view.frame, _LABEL_ROOM)),
            Panel.of([*_captions(drawing.title, fitting, view.frame), *_guides(fitting, view)]),
        )
        page = Page(paper.width, paper.height, panels, label, label)
        pages.append(page.turned() if across else page)
    return pages


def _marks(fitting: Fitting) -> Iterator[Placed]:
    for joint, marks in fitting.joints.items():
        figures = _ON_LOWER if joint.under == fitting.sheet else _ON_UPPER
        angle = 0 if joint.side is Side.LEFT else -90
        yield from (Placed(figure, spot, angle) for spot, mark in marks for figure in figures[mark])


def _captions(title: str, fitting: Fitting, frame: Box) -> Iterator[Text]:
    """They stand beside the rulers, so a sheet still tells its place after it is cut."""
    band = frame.grown(BAND / 2)
    label, taken = fitting.sheet.label, _LABEL_ROOM + RULER + 4
    at = frame.left + 1.5, band.bottom + 0.2
    yield Text(at, label, 3.5, BLACK, anchor="start", bold=True, fit=_LABEL_ROOM - 4)
    if beneath := [joint.under.label for joint in fitting.joints if joint.over == fitting.sheet]:
        note = _("Glue onto {sheets}").format(sheets=", ".join(beneath))
        at = frame.left + taken, band.bottom
        yield Text(at, note, _SMALL, BLACK, anchor="start", fit=frame.width - taken)
    at = band.right, frame.top - taken
    yield Text(at, excerpt(title), _SMALL, GREY, 90, anchor="end", fit=frame.height - taken)


def _guides(fitting: Fitting, view: View) -> Iterator[Shape]:
    for side in fitting.cuts:
        yield from _cut_line(view.frame, side)
    for joint in fitting.joints:
        if joint.under == fitting.sheet:
            yield from _glue_tag(joint, view.box(joint.strip))
        else:
            yield _onto_note(joint, view.box(joint.strip))


def _cut_line(frame: Box, side: Side) -> Iterator[Shape]:
    """It lies just outside the board, so that it falls away with the offcut."""
    edge, outer, middle = frame.grown(_PEN / 2), frame.grown(_REACH), frame.grown(BAND / 2)
    if side is Side.TOP:
        ends = (outer.left, edge.top), (outer.right, edge.top)
        yield Text((middle.left, middle.top), "✂", 4, BLACK)
    else:
        x, beside = (edge.left, middle.left) if side is Side.LEFT else (edge.right, middle.right)
        ends = (x, outer.top), (x, outer.bottom)
        yield Text((beside, frame.top - 8), "✂", 4, BLACK, angle=-90)
    yield Line(ends, BLACK, _PEN, dash=(2, 1.2))


def _onto_note(joint: Joint, strip: Box) -> Text:
    note = _("Cut here and lay this edge on {sheet}").format(sheet=joint.under.label)
    if text_width(note, _SMALL) > joint.length - 6:
        note = joint.under.label
    x, y = strip.centre
    if joint.side is Side.LEFT:
        return Text((strip.left - BAND / 2, y), note, _SMALL, BLACK, 90)
    return Text((x, strip.top + BAND / 2), note, _SMALL, BLACK)


def _glue_tag(joint: Joint, strip: Box) -> Iterator[Shape]:
    """It is on the overlap, so the next sheet hides it."""
    note, room = _("Glue {sheet} here").format(sheet=joint.over.label), joint.note_room - 2
    if text_width(note, _SMALL) > room:
        note = joint.over.label
    half = min(text_width(note, _SMALL), room) / 2 + 1
    angle = 90 if joint.side is Side.LEFT else 0
    tag = Move(strip.centre, angle).map(Box(-half, -1.9, half, 1.9).corners)
    yield Polygon(tuple(tag), WHITE, GREY, _PEN)
    yield Text(strip.centre, note, _SMALL, BLACK, angle, fit=room)
