"""Draw a poster's sheets: the board, and round it what a player needs to cut and glue them."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress, unwatched
from trackforge.drawing.shapes import Box, Drawing, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.export.font import text_width
from trackforge.export.page import BoxIndex, Page, Panel, View, centre, items_of
from trackforge.export.poster.assembly_map import map_pages
from trackforge.export.poster.ink import Ink
from trackforge.export.poster.joints import MARK, Fitting, Joint, Side, fit_together
from trackforge.export.poster.plan import BAND, PosterPlan
from trackforge.export.rulers import BLACK, GREY, RULER, WHITE, rulers

_LABEL_ROOM = 18.0
_SMALL = 2.6
_PEN = 0.2
_REACH = BAND - 0.3
"""How far into the band a line may run."""

# Both are drawn for an upright seam, with the upper sheet to the right of it.
_DIAMOND = Figure(
    (
        Polygon(((-MARK, 0), (0, -MARK), (MARK, 0), (0, MARK)), None, GREY, _PEN),
        Line(((-MARK, 0), (MARK, 0)), GREY, _PEN),
        Line(((0, -MARK), (0, MARK)), GREY, _PEN),
    )
)
_ARROWHEAD = Figure((Polygon(((0.2, 0), (4, -MARK), (4, MARK)), BLACK, WHITE, 0.3),))


def poster_pages(drawing: Drawing, plan: PosterPlan, progress: Progress = unwatched) -> list[Page]:
    """The assembly map, then each sheet with only the figures that reach it."""
    artwork = BoxIndex((item.bounds, item) for item in items_of(drawing))
    pages = map_pages(drawing, plan, artwork)
    for done, fitting in enumerate(fit_together(plan, Ink(drawing))):
        progress(done, len(plan.sheets))
        view = View(fitting.sheet.area, plan.frame)
        marks = (mark for joint in fitting.joints for mark in _marks(joint, fitting))
        panels = (
            view.panel([*artwork.touching(view.area), *marks]),
            Panel(rulers(plan.frame, _LABEL_ROOM)),
            Panel.of(_furniture(drawing.title, plan, fitting, view)),
        )
        label = fitting.sheet.label
        pages.append(Page(plan.paper.width, plan.paper.height, panels, label, label))
    return pages


def _marks(joint: Joint, fitting: Fitting) -> Iterator[Placed]:
    """A diamond spans the seam, so it goes on blank paper. An arrowhead is glued over."""
    angle = 0 if joint.side is Side.LEFT else -90
    for spot, blank in joint.marks:
        if blank:
            yield Placed(_DIAMOND, spot, angle)
        elif joint.under == fitting.sheet:
            yield Placed(_ARROWHEAD, spot, angle)


def _furniture(title: str, plan: PosterPlan, fitting: Fitting, view: View) -> Iterator[Shape]:
    frame = plan.frame
    level = frame.bottom - BAND / 2
    label = fitting.sheet.label
    yield Text(
        (frame.left + 1.5, level + 0.2),
        label,
        3.5,
        BLACK,
        anchor="start",
        bold=True,
        fit=_LABEL_ROOM - 4,
    )
    left = frame.left + _LABEL_ROOM + RULER + 4
    room = frame.right - plan.overlap - 2 - left
    yield Text((left, level), excerpt(title), _SMALL, GREY, anchor="start", fit=room)
    for side in fitting.cuts:
        yield from _cut_line(frame, side)
    for joint in fitting.joints:
        notes = _glue_notes if joint.under == fitting.sheet else _onto_notes
        yield from notes(joint, view.box(joint.strip), frame)


def _cut_line(frame: Box, side: Side) -> Iterator[Shape]:
    """It lies just outside the board, so that it falls away with the offcut."""
    edge, outer, middle = frame.grown(_PEN / 2), frame.grown(_REACH), frame.grown(BAND / 2)
    if side is Side.TOP:
        ends = (outer.left, edge.top), (outer.right, edge.top)
        yield Text((frame.left + 8, middle.top), "✂", 4, BLACK)
    else:
        x, beside = (edge.left, middle.left) if side is Side.LEFT else (edge.right, middle.right)
        ends = (x, outer.top), (x, outer.bottom)
        yield Text((beside, frame.top - 8), "✂", 4, BLACK, angle=-90)
    yield Line(ends, BLACK, _PEN, dash=(2, 1.2))


def _onto_notes(joint: Joint, strip: Box, frame: Box) -> Iterator[Shape]:
    note = _("Cut here and lay this edge on {sheet}").format(sheet=joint.under.label)
    x, y = centre(strip)
    if joint.side is Side.LEFT:
        yield Text((frame.left - BAND / 2, y), note, _SMALL, BLACK, 90, fit=strip.height - 30)
    else:
        yield Text((x, frame.top + BAND / 2), note, _SMALL, BLACK, fit=strip.width - 30)


def _glue_notes(joint: Joint, strip: Box, frame: Box) -> Iterator[Shape]:
    """A tag on the overlap, which the next sheet hides, and the seam's ends in the band."""
    note = _("Glue {sheet} here").format(sheet=joint.over.label)
    half = text_width(note, _SMALL) / 2 + 1.5
    angle = 90 if joint.side is Side.LEFT else 0
    tag = Placed(Figure(()), centre(strip), angle).map(Box(-half, -1.9, half, 1.9).corners)
    yield Polygon(tuple(tag), WHITE, GREY, _PEN)
    yield Text(centre(strip), note, _SMALL, BLACK, angle)
    outer = frame.grown(_REACH)
    if joint.side is Side.LEFT:
        ends = [((strip.left, frame.top), (strip.left, outer.top))]
        ends += [((strip.left, frame.bottom), (strip.left, outer.bottom))]
    else:
        ends = [((frame.left, strip.top), (outer.left, strip.top))]
        ends += [((frame.right, strip.top), (outer.right, strip.top))]
    yield from (Line(points, BLACK, _PEN) for points in ends)
