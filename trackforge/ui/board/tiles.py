"""The scenery as square images, which are painted a little at a time between the user's inputs.

Qt holds Python's lock while it paints, so another thread would hold the window up no less.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QTransform

from trackforge.drawing.shapes import Placed, Rect
from trackforge.ui.board.painter import box_of, paint_items, rect_of
from trackforge.ui.board.scenery_index import SceneryIndex

_SIDE = 384
_SLICE_SECONDS = 0.006
_MAX_EARLIER_LEVELS = 3

_Cell = tuple[int, int]
"""A tile's column and row, counted rightwards and downwards from the board's origin."""


@dataclass(eq=False)
class _Level:
    """The tiles of one zoom, which is in the device's pixels to a millimetre."""

    zoom: float
    tiles: dict[_Cell, QImage] = field(default_factory=dict)
    current: set[_Cell] = field(default_factory=set)
    """The tiles that show the present scenery, or will as soon as they are put on view."""

    def area(self, cell: _Cell) -> Rect:
        side, (column, row) = _SIDE / self.zoom, cell
        return Rect(column * side, -(row + 1) * side, (column + 1) * side, -row * side)

    def cells(self, box: Rect) -> list[_Cell]:
        def span(low: float, high: float) -> range:
            return range(math.floor(low * self.zoom / _SIDE), math.ceil(high * self.zoom / _SIDE))

        return list(product(span(box.left, box.right), span(-box.top, -box.bottom)))


@dataclass
class _Job:
    level: _Level
    cell: _Cell
    image: QImage
    items: Iterator[Placed]


class SceneryTiles(QObject):
    """A cache of painted scenery. An old or a coarser tile stands in until a new one is ready."""

    changed = Signal(QRectF)
    """This part of the board has a new tile."""
    cleared = Signal()
    settled = Signal()
    """All that is in view shows the present scenery."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        self._view = Rect(0, 0, 0, 0)
        self._level = _Level(1)
        self.index: SceneryIndex | None = None
        self.clear()

    def clear(self) -> None:
        if self.index:
            self.cleared.emit()
        self.index = None
        self._level = _Level(self._level.zoom)
        self._earlier: list[_Level] = []
        self._overview = _Level(1)
        """The whole board, coarsely, for whatever a pan or a zoom uncovers."""
        self._job: _Job | None = None
        self._finished: list[_Job] = []
        self._timer.stop()

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def set_index(self, index: SceneryIndex) -> None:
        """Show new scenery, whose changes were found against the present `index`."""
        self.index, self._job = index, None
        zoom = 2.0 ** math.floor(
            math.log2(2 * _SIDE / max(index.bounds.width, index.bounds.height, 1))
        )
        if zoom != self._overview.zoom:
            self._overview = _Level(zoom)
        for level in self._level, self._overview:
            level.current = {
                cell for cell in level.current if not index.changed_in(_with_rim(level, cell))
            }
        self._timer.start()

    def look_at(self, transform: QTransform, size: QSize) -> None:
        """Follow the view, which has this transform from the board to its device's pixels."""
        shown = transform.inverted()[0].mapRect(QRectF(0, 0, size.width(), size.height()))
        view = box_of(shown)
        if view == self._view and transform.m11() == self._level.zoom:
            return
        self._put_on_view()
        if transform.m11() != self._level.zoom:
            if self._level.tiles:
                self._earlier = [*self._earlier, self._level][-_MAX_EARLIER_LEVELS:]
            self._level, self._job = _Level(transform.m11()), None
        self._view = view
        if self.index:
            self._timer.start()

    def paint(self, painter: QPainter, box: Rect) -> None:
        """Paint this part of the board. The painter must map millimetres to its device."""
        if not self.index or not (box := _overlap(box, self.index.bounds)).width:
            return
        level, transform = self._level, painter.transform()
        painter.save()
        painter.resetTransform()
        # A tile is copied pixel for pixel, so it may lie half a pixel off.
        left, top = round(transform.dx() + 0.01), round(transform.dy() + 0.01)
        for column, row in level.cells(box):
            place = QRect(left + column * _SIDE, top + row * _SIDE, _SIDE, _SIDE)
            if (column, row) in level.tiles:
                painter.drawImage(place.topLeft(), level.tiles[column, row])
                continue
            painter.save()
            painter.setClipRect(place, Qt.ClipOperation.IntersectClip)
            painter.setTransform(transform)
            self.paint_stretched(painter, level.area((column, row)))
            painter.restore()
        painter.restore()

    def paint_stretched(self, painter: QPainter, box: Rect) -> None:
        """Paint this part of the board from the tiles of other zooms."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams would show
        painter.scale(1, -1)
        for level in self._overview, *self._earlier:
            for cell, image in level.tiles.items():
                if _overlap(area := level.area(cell), box).width:
                    painter.drawImage(QRectF(area.left, -area.top, area.width, area.height), image)
        painter.restore()

    def _work(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        while time.perf_counter() < deadline:
            self._job = job = self._job or self._next_job()
            if job is None:
                self._timer.stop()
                return
            if _paint_until(deadline, job):
                job.level.current.add(job.cell)
                self._finished.append(job)
                self._job = None

    def _next_job(self) -> _Job | None:
        """Take what is in view, then the overview, then what lies just out of view."""
        assert self.index
        level, bounds = self._level, self.index.bounds
        # Tiles in view change together, even those that the scenery has left.
        in_view = level.cells(_overlap(self._view, bounds))
        in_view += (cell for cell in level.tiles if _overlap(level.area(cell), self._view).width)
        if job := self._job_among(level, in_view):
            return job
        self._put_on_view()
        self._earlier = []
        self.settled.emit()
        near = level.cells(_overlap(self._view.grown(_SIDE / level.zoom), bounds))
        level.current.intersection_update(near)
        level.tiles = {cell: level.tiles[cell] for cell in near if cell in level.tiles}
        whole = [*self._overview.cells(bounds), *self._overview.tiles]
        return self._job_among(self._overview, whole) or self._job_among(level, near)

    def _job_among(self, level: _Level, cells: list[_Cell]) -> _Job | None:
        assert self.index
        for cell in cells:
            if cell not in level.current:
                image = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32_Premultiplied)
                image.fill(Qt.GlobalColor.transparent)
                return _Job(level, cell, image, iter(self.index.items_in(_with_rim(level, cell))))
        return None

    def _put_on_view(self) -> None:
        finished, self._finished = self._finished, []
        for job in finished:
            job.level.tiles[job.cell] = job.image
            if job.level is self._level:
                self.changed.emit(rect_of(job.level.area(job.cell)))


def _paint_until(deadline: float, job: _Job) -> bool:
    """Paint some more of a tile, and tell whether it is finished."""
    is_finished = False

    def in_time() -> Iterator[Placed]:
        nonlocal is_finished
        for item in job.items:
            yield item
            if time.perf_counter() > deadline:
                return
        is_finished = True

    zoom, (column, row) = job.level.zoom, job.cell
    with QPainter(job.image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(QTransform(zoom, 0, 0, -zoom, -column * _SIDE, -row * _SIDE))
        paint_items(painter, in_time())
    return is_finished


def _with_rim(level: _Level, cell: _Cell) -> Rect:
    """Antialiasing reaches a pixel beyond a shape."""
    return level.area(cell).grown(1 / level.zoom)


def _overlap(one: Rect, other: Rect) -> Rect:
    left, right = max(one.left, other.left), min(one.right, other.right)
    bottom, top = max(one.bottom, other.bottom), min(one.top, other.top)
    return Rect(left, bottom, right, top) if left < right and bottom < top else Rect(0, 0, 0, 0)
