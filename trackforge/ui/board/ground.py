"""The ground under a view's roads: plain at once, and with its scenery as soon as that is drawn."""

import threading
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QTransform

from trackforge.base.progress import Progress
from trackforge.drawing.scenery.compose import Scenery, draw_scenery
from trackforge.drawing.scenery.outline import Ground, as_cover, ground_outline
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.shapes import Drawing, Figure, Placed, Polygon, Transform
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.board.scenery_index import SceneryIndex
from trackforge.ui.board.tiles import SceneryTiles
from trackforge.ui.settings import shows_scenery
from trackforge.ui.tasks import TaskRunner

_REST_MS = 200
"""Scenery is drawn only once the edits have paused for so long."""
_MAX_QUICK_OUTLINE = 150
"""The outline of a board with more segments takes too long to find on the window's thread."""

_one_at_a_time = threading.Lock()
"""A second view of the same board waits for the first, and then finds its work cached."""


class GroundRequest(NamedTuple):
    """A board whose ground a view is to show."""

    analysis: TrackAnalysis
    roads: Drawing
    ground: Ground
    """`Ground.TILES` stands for plain ground, with no scenery."""
    placement: Transform = Transform()


class _Drawn(NamedTuple):
    request: GroundRequest
    scenery: Scenery
    figures: SceneryIndex


def ground_for(analysis: TrackAnalysis) -> Ground:
    return Ground.RECTANGLE if analysis.lap.closed else Ground.OUTLINE


class BoardGround(QObject):
    """The keeper of one view's scenery, which it draws on another thread after each edit."""

    plain_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tiles = SceneryTiles(self)
        self.tiles.settled.connect(self._settle)
        self.plain: tuple[Placed, ...] = ()
        """What lies beneath the tiles, and shows wherever they do not yet reach."""
        self._request: GroundRequest | None = None
        self._drawing: TaskRunner[_Drawn] = TaskRunner(self, self._take)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._draw)
        self._is_due, self._is_new = False, True
        self._forget()

    @property
    def scenery(self) -> Scenery | None:
        """The scenery that is on view, which may be an edit behind the roads."""
        return self._shown.scenery if self._shown else None

    @property
    def is_busy(self) -> bool:
        waits = self._is_due or self._rest.isActive()
        return waits or self._drawing.is_running or self.tiles.is_busy

    def show(self, request: GroundRequest | None, *, afresh: bool = False) -> None:
        """Show a board's ground. The old scenery stays meanwhile, unless this is another board."""
        self._request = request
        self._drawing.stop()
        self._rest.stop()
        wanted = request and request.ground is not Ground.TILES and shows_scenery()
        if afresh or not wanted:
            self._forget()
        self._is_due = bool(wanted)
        if request and wanted and self._is_new:
            self._outline_quickly(request)
        self._is_new = False
        self._lay_plain()

    def follow_setting(self) -> None:
        self.show(self._request, afresh=True)

    def look_at(self, transform: QTransform, size: QSize) -> None:
        """Follow a view as it paints. One that is hidden never paints, and so costs nothing."""
        self.tiles.look_at(transform, size)
        if self._is_due:
            self._is_due = False
            self._rest.start(_REST_MS if self._shown else 0)

    def _forget(self) -> None:
        self.tiles.clear()
        self._drawn: _Drawn | None = None
        self._shown: _Drawn | None = None
        self._is_due, self._is_new = False, True
        self._outline: tuple[tuple[XY, ...], ...] = ()
        self._outlined: frozenset[tuple[XY, ...]] = frozenset()
        """The parts of the roads' cover that the outline was drawn round."""

    def _outline_quickly(self, request: GroundRequest) -> None:
        analysis, roads, ground, _placement = request
        if 0 < len(analysis.track.segments) <= _MAX_QUICK_OUTLINE:
            self._outline = tuple(as_cover(ground_outline(analysis, roads.cover, ground)))
            self._outlined = frozenset(roads.cover)

    def _lay_plain(self) -> None:
        self.plain = ()
        if request := self._request:
            colour = PALETTES[request.analysis.track.artwork.landscape].ground
            beyond = (points for points in request.roads.cover if points not in self._outlined)
            self.plain = tuple(
                Placed(_plain(points, colour), *request.placement)
                for points in (*self._outline, *beyond)
            )
        self.plain_changed.emit()

    def _draw(self) -> None:
        assert self._request
        self._drawing.start(partial(_drawn, self._request, self.tiles.index))

    def _take(self, drawn: _Drawn) -> None:
        self._drawn = drawn
        self.tiles.set_index(drawn.figures)

    def _settle(self) -> None:
        if self._drawn and self._drawn is not self._shown:
            self._shown = self._drawn
            self._outline = self._shown.scenery.drawing.cover
            self._outlined = frozenset(self._shown.request.roads.cover)
            self._lay_plain()


def _drawn(request: GroundRequest, before: SceneryIndex | None, progress: Progress) -> _Drawn:
    analysis, roads, ground, placement = request
    with _one_at_a_time:
        progress(0, 1)
        scenery = draw_scenery(analysis, roads, ground=ground, progress=progress)
        drawing = scenery.drawing if placement == Transform() else scenery.drawing.moved(placement)
        return _Drawn(request, scenery, SceneryIndex(drawing, before, progress))


@lru_cache(maxsize=8192)
def _plain(points: tuple[XY, ...], colour: str) -> Figure:
    return Figure((Polygon(points, colour),))
