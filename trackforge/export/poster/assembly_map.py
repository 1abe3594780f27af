"""A poster's first page: how to put it together, and a map of its sheets.

Where the labels would be too small to read, the first map shows numbered parts instead, and each
part has a page of its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import shapely

from trackforge.base.i18n import N_, _, ngettext
from trackforge.base.units import format_size
from trackforge.drawing.shapes import Drawing, Placed, Polygon, Rect, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import BLACK, GREY, WHITE, Block, numbered_steps, paragraph, stacked
from trackforge.export.font import text_width
from trackforge.export.page import FigureGroup, Page, RectIndex, Viewport
from trackforge.export.poster.plan import PosterPlan, PosterSheet
from trackforge.export.rulers import RULER_LENGTH, rulers
from trackforge.geometry.point import XY

_STEPS = (
    N_(
        "Print at actual size (100%), on one side. Both rulers on every sheet must measure "
        "{length} mm. If they do not, turn off “fit to page” and print again."
    ),
    N_("Cut along the dashed lines, and nowhere else for now."),
    N_(
        "Lay the sheets out as on the map, each turned so that its name is in the lower left "
        "corner. The name gives its row, and then its place in that row."
    ),
    N_(
        "Glue each row from left to right, then join the rows from the top down. A cut edge goes "
        "on the strip that bears its sheet’s name, up to the arrowheads. Slide it along until the "
        "halves of the diamonds or fine lines meet, and the road joins up."
    ),
    N_("Last, cut the board out along the thin line round its edge."),
)
_BLUE = "#1546a0"
_GAP = 4.0
_INDENT = 6.0
_MIN_SHEET_SIDE = 9.0
"""A sheet with a shorter side on the map, in mm, has no room for its label."""
_MAX_SCALE = 0.3


def map_pages(
    drawing: Drawing, plan: PosterPlan, artwork: RectIndex[Placed], notes: Sequence[str]
) -> list[Page]:
    """Lays out the map. The artwork is that of the turned board, and the notes follow the steps."""
    body = plan.frame.grown(-_INDENT)

    def view_of(places: list[PosterSheet], heading: Block) -> Viewport:
        return Viewport.fitted(_around(places), _room_below(heading, body), _MAX_SCALE)

    def page(heading: Block, places: list[PosterSheet], bookmark: str) -> Page:
        view = view_of(places, heading)
        groups = (
            view.group(artwork.touching(view.area)),
            FigureGroup(heading.at(body.left, -body.top)),
            FigureGroup.of(_outlines(places, view, plan.options.theme)),
            FigureGroup(rulers(plan.frame, _INDENT)),
        )
        return Page(plan.paper.width, plan.paper.height, groups, bookmark)

    sheets = list(plan.sheets)
    steps = [*(_(step).format(length=RULER_LENGTH) for step in _STEPS), *notes]
    heading = _heading(drawing.title, _summary(drawing, plan), steps, body)
    shown = view_of(sheets, heading).box(sheets[0].area)
    if min(shown.width, shown.height) >= _MIN_SHEET_SIDE:
        return [page(heading, sheets, _("Assembly map"))]

    one_part = _heading(drawing.title, _summary(drawing, plan), [], body)
    parts = _parts(sheets, _room_below(one_part, body))
    steps.append(_("The map below shows the board's parts. Each part's own map follows."))
    heading = _heading(drawing.title, _summary(drawing, plan), steps, body)
    overview = [PosterSheet(str(number), block) for number, block in enumerate(parts, 1)]
    pages = [page(heading, overview, _("Assembly map"))]
    for number, part in enumerate(parts.values(), 1):
        name = _("Part {number} of {count}").format(number=number, count=len(parts))
        pages.append(page(_heading(drawing.title, name, [], body), part, name))
    return pages


def _summary(drawing: Drawing, plan: PosterPlan) -> str:
    count = len(plan.sheets)
    return ngettext(
        "A board of {size} on {count} sheet of {paper}",
        "A board of {size} on {count} sheets of {paper}",
        count,
    ).format(
        size=format_size(drawing.bounds.width, drawing.bounds.height),
        count=count,
        paper=plan.paper.name,
    )


def _heading(title: str, subtitle: str, steps: list[str], body: Rect) -> Block:
    names = (
        paragraph(title, 7, body.width, bold=True),
        paragraph(subtitle, 4, body.width, fill=GREY),
    )
    return stacked([stacked(names), numbered_steps(steps, body.width)], _GAP)


def _room_below(heading: Block, body: Rect) -> Rect:
    return body._replace(top=body.top - heading.height - _GAP)


def _around(sheets: Iterable[PosterSheet]) -> Rect:
    return Rect.holding(sheet.area for sheet in sheets)


def _parts(sheets: list[PosterSheet], room: Rect) -> dict[Rect, list[PosterSheet]]:
    """Group the sheets in blocks as large as a page can show, leaving out the empty blocks."""
    whole, one = _around(sheets), sheets[0].area
    scale = _MIN_SHEET_SIDE / min(one.width, one.height)
    # A sheet belongs to the block that holds its centre, so half of it may stick out either side.
    overhang = max(one.width, one.height)
    width = max(room.width / scale - overhang, overhang)
    height = max(room.height / scale - overhang, overhang)
    blocks = defaultdict(list)
    for sheet in sheets:
        x, y = sheet.area.centre
        blocks[(whole.top - y) // height, (x - whole.left) // width].append(sheet)
    parts = {}
    for row, column in sorted(blocks):
        left, top = whole.left + column * width, whole.top - row * height
        right, bottom = min(left + width, whole.right), max(top - height, whole.bottom)
        parts[Rect(left, bottom, right, top)] = blocks[row, column]
    return parts


def _outlines(places: list[PosterSheet], view: Viewport, theme: Theme) -> Iterator[Shape]:
    # Without colour, only its weight tells a sheet's edge from a segment's.
    ink, pen = (BLACK, 0.7) if theme.monochrome else (_BLUE, 0.4)
    boxes = [view.box(place.area) for place in places]
    edges = list(_visible_edges(boxes))
    for colour, width in (WHITE, pen + 0.5), (ink, pen):
        yield from (Polygon(points, None, colour, width) for points in edges)
    widest = max(text_width(place.label, 1, bold=True) for place in places)
    narrowest = max(min(box.width for box in boxes), _MIN_SHEET_SIDE)
    size = min(3.6, 0.7 * narrowest / widest)
    for place, box in zip(places, boxes, strict=True):
        half = text_width(place.label, size, bold=True) / 2
        x, y = box.centre
        tag = Rect(x - half, y - size * 0.4, x + half, y + size * 0.4).grown(size / 5)
        yield Polygon(tag.corners, WHITE)
        yield Text((x, y), place.label, size, ink, bold=True)


def _visible_edges(boxes: list[Rect]) -> Iterator[tuple[XY, ...]]:
    """Leaves out the strips that are glued over, so that neighbours share one line on the map."""
    index = RectIndex((box, number) for number, box in enumerate(boxes))
    for number, box in enumerate(boxes):
        later = [shapely.box(*boxes[other]) for other in index.touching(box) if other > number]
        face = shapely.difference(shapely.box(*box), shapely.union_all(later), grid_size=0.01)
        yield from (tuple(part.exterior.coords) for part in shapely.get_parts(face))
