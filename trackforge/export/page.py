"""Pages of shapes, and the means to put part of a drawing on one."""

import math
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

import shapely

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.shapes import Drawing, Figure, Placed, Rect, Shape, Transform
from trackforge.geometry.point import XY
from trackforge.track.model import Track

T = TypeVar("T")

CUT_LAYER = "cut"


class FigureGroup(NamedTuple):
    """Figures, from the bottom up, in mm from the page's lower left corner."""

    items: tuple[Placed, ...]
    clip: tuple[XY, ...] | None = None
    """An outline beyond which nothing shows."""
    layer: str = "artwork"
    """In an SVG. `CUT_LAYER` holds what a cutting machine follows, and nothing else."""

    @classmethod
    def of(cls, shapes: Iterable[Shape]) -> "FigureGroup":
        return cls((Placed(Figure(tuple(shapes))),))

    def moved(self, move: Transform) -> "FigureGroup":
        return FigureGroup(
            move.map_items(self.items), self.clip and tuple(move.map(self.clip)), self.layer
        )


class Page(NamedTuple):
    width: float
    height: float
    panels: tuple[FigureGroup, ...]
    bookmark: str = ""
    sheet: str = ""
    """What its paper is called, such as `B3`; a front and its back share it. A map has none."""

    @classmethod
    def showing(cls, drawing: Drawing) -> "Page":
        """A page of the drawing's own size."""
        width, height = drawing.bounds.width, drawing.bounds.height
        view = Viewport(drawing.bounds, Rect(0, 0, width, height))
        panels = (
            FigureGroup(view.panel(item for item in items if item.figure.shapes).items, layer=name)
            for name, items in drawing.layers
        )
        return cls(width, height, tuple(panels))

    @property
    def items(self) -> list[Placed]:
        return [item for panel in self.panels for item in panel.items]

    def turned(self) -> "Page":
        """A quarter turn anticlockwise, paper and all."""
        turn = Transform((self.height, 0), 90)
        panels = tuple(panel.moved(turn) for panel in self.panels)
        return self._replace(width=self.height, height=self.width, panels=panels)


class Viewport(NamedTuple):
    """An area of the board, shown in a frame of the same proportions on a page."""

    area: Rect
    frame: Rect

    @classmethod
    def fitted(cls, area: Rect, room: Rect, max_scale: float = math.inf) -> "Viewport":
        """At the top of the room, and centred across it."""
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

    def panel(self, items: Iterable[Placed]) -> FigureGroup:
        onto_page = Transform(self.point((0, 0)), scale=self.scale)
        return FigureGroup(onto_page.map_items(items), self.frame.corners)


class RectIndex(Generic[T]):
    """Finds the things whose boxes touch a box, in the order that they were given."""

    def __init__(self, entries: Iterable[tuple[Rect, T]]) -> None:
        self._entries = list(entries)
        self._tree = shapely.STRtree([shapely.box(*box) for box, _thing in self._entries])

    def touching(self, box: Rect) -> list[T]:
        return [self._entries[index][1] for index in sorted(self._tree.query(shapely.box(*box)))]


def items_of(drawing: Drawing) -> list[Placed]:
    return [item for layer in drawing.layers for item in layer.items if item.figure.shapes]


def require_content(drawing: Drawing) -> None:
    if not (drawing.bounds.width and drawing.bounds.height):
        raise InputError(_("There is nothing to export yet. Lay some segments first."))


def require_segments(track: Track) -> None:
    if not track.segments:
        raise InputError(_("The track has no segments, so there is nothing to export."))
