"""Pages of shapes, and the means to put part of a drawing on one."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

import shapely

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.builder import SCENERY_LAYERS
from trackforge.drawing.shapes import Drawing, Figure, Placed, Rect, Shape, Transform
from trackforge.geometry.point import XY
from trackforge.track.model import Track

T = TypeVar("T")

CUT_LAYER = "cut"


class FigureGroup(NamedTuple):
    """Figures on a page that share a clip and a layer.

    They are listed from the bottom up, and placed in mm from the page's lower left corner.
    """

    items: tuple[Placed, ...]
    clip: tuple[XY, ...] | None = None
    """An outline beyond which nothing shows."""
    layer: str = "artwork"
    """Its layer in an SVG. `CUT_LAYER` holds what a cutting machine follows, and nothing else."""

    @classmethod
    def of(cls, shapes: Iterable[Shape]) -> "FigureGroup":
        return cls((Placed(Figure(tuple(shapes))),))

    def moved(self, transform: Transform) -> "FigureGroup":
        return FigureGroup(
            transform.map_items(self.items),
            self.clip and tuple(transform.map(self.clip)),
            self.layer,
        )


class Page(NamedTuple):
    """One printed side of a sheet of paper, with its size in mm."""

    width: float
    height: float
    groups: tuple[FigureGroup, ...]
    bookmark: str = ""
    sheet: str = ""
    """What its paper is called, such as `B3`; a front and its back share it. A map has none."""
    trim: Rect | None = None
    """What is left once a print shop has cut the page to size."""
    bleed: float = 0
    """How far the artwork runs on past the trim."""

    @classmethod
    def showing(cls, drawing: Drawing) -> "Page":
        """Makes a page of the drawing's own size."""
        width, height = drawing.bounds.width, drawing.bounds.height
        view = Viewport(drawing.bounds, Rect(0, 0, width, height))
        groups = (
            FigureGroup(view.group(item for item in items if item.figure.shapes).items, layer=name)
            for name, items in drawing.layers
        )
        return cls(width, height, tuple(groups))

    @property
    def items(self) -> list[Placed]:
        return [item for group in self.groups for item in group.items]

    def turned(self) -> "Page":
        """Returns the page, paper and all, turned a quarter turn anticlockwise."""
        turn = Transform((self.height, 0), 90)
        groups = tuple(group.moved(turn) for group in self.groups)
        return self._replace(width=self.height, height=self.width, groups=groups)


class Viewport(NamedTuple):
    """An area of the board, shown in a frame of the same proportions on a page."""

    area: Rect
    frame: Rect

    @classmethod
    def fitted(cls, area: Rect, room: Rect, max_scale: float = math.inf) -> "Viewport":
        """Shows the area as large as fits, at the top of the room and centred across it."""
        scale = min(room.width / area.width, room.height / area.height, max_scale)
        x, half = room.centre[0], area.width * scale / 2
        return cls(area, Rect(x - half, room.top - area.height * scale, x + half, room.top))

    @property
    def scale(self) -> float:
        return self.frame.width / self.area.width

    def point(self, point: XY) -> XY:
        return (
            self.frame.left + (point[0] - self.area.left) * self.scale,
            self.frame.bottom + (point[1] - self.area.bottom) * self.scale,
        )

    def box(self, box: Rect) -> Rect:
        return Rect.around(map(self.point, box.corners))

    def group(self, items: Iterable[Placed]) -> FigureGroup:
        onto_page = Transform(self.point((0, 0)), scale=self.scale)
        return FigureGroup(onto_page.map_items(items), self.frame.corners)


class RectIndex(Generic[T]):
    """An index that finds the things whose bounds touch a rectangle, in the order given."""

    def __init__(self, entries: Iterable[tuple[Rect, T]]) -> None:
        self._entries = list(entries)
        self._tree = shapely.STRtree([shapely.box(*box) for box, _thing in self._entries])

    def touching(self, box: Rect) -> list[T]:
        return [self._entries[index][1] for index in sorted(self._tree.query(shapely.box(*box)))]


def items_of(drawing: Drawing) -> list[Placed]:
    return [item for layer in drawing.layers for item in layer.items if item.figure.shapes]


def items_for_map(drawing: Drawing) -> list[Placed]:
    """Leaves out the scenery, which would hide a map's own lines and cost ink."""
    plain = tuple(layer for layer in drawing.layers if layer.name not in SCENERY_LAYERS)
    return items_of(replace(drawing, layers=plain))


def require_content(drawing: Drawing) -> None:
    if not (drawing.bounds.width and drawing.bounds.height):
        raise InputError(_("There is nothing to export yet. Lay some segments first."))


def require_segments(track: Track) -> None:
    if not track.segments:
        raise InputError(_("The track has no segments, so there is nothing to export."))


def numbered_sheets(pages: list[Page]) -> list[Page]:
    """Names each page by its number, so that it can be printed alone."""
    return [page._replace(sheet=str(number)) for number, page in enumerate(pages, 1)]
