"""The preview of a changed track, laid over the faded board."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import shapely
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.board import draw_bare_roads
from trackforge.drawing.course_map import course_map
from trackforge.drawing.primitives import points_of
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.improve.results import changed_segments
from trackforge.track.analysis import bounds_of
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.board.highlights import highlight
from trackforge.ui.board.painter import paint_items
from trackforge.ui.board.rulers import THICKNESS
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.overlay import paint_arrow
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.theme import ACCENT

_VEIL_OPACITY = 0.85
_SEAM_MM = 0.1
_BANNER = f"background:{ACCENT}; color:white; padding:5px 9px; border-radius:5px"


class Ghost(NamedTuple):
    """A track as a change would leave it, with what points the change out."""

    track: Track
    drawing: Drawing
    caption: str
    segments: Collection[int] = ()
    """These are outlined."""
    arrows: Collection[Pose] = ()
    """These show the way round."""


class GhostOverlay(QWidget):
    """A sheet over the board's view that shows a ghost, and lets the pointer through."""

    changed = Signal()
    board_entered = Signal()
    """The pointer has moved onto the board."""

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._view = view
        self.ghost: Ghost | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._banner = named("ghost-caption", label(wrap=True))
        self._banner.setStyleSheet(_BANNER)
        column = QVBoxLayout(self)
        column.addWidget(self._banner)
        column.addStretch()
        view.installEventFilter(self)
        self.hide()

    def show_ghost(self, ghost: Ghost | None) -> None:
        if ghost is self.ghost:
            return
        self.ghost = ghost
        if ghost:
            self._banner.setText(_("Preview: {change}").format(change=ghost.caption))
            self._cover_view()
            segments = [ghost.track.by_id[at] for at in ghost.segments] or ghost.track.segments
            if not self._view.shows(Rect(*bounds_of(segments))):
                self._view.fit(ghost.drawing.bounds)
        self.setVisible(ghost is not None)
        self.update()
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._cover_view()
        elif event.type() == QEvent.Type.Enter:
            self.board_entered.emit()
        return False

    def _cover_view(self) -> None:
        self.setGeometry(self._view.rect().adjusted(THICKNESS, THICKNESS, 0, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        assert self.ghost
        track, drawing, _caption, segments, arrows = self.ghost
        veil = QColor(self.palette().base().color())
        veil.setAlphaF(_VEIL_OPACITY)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), veil)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.pos())
            painter.setTransform(self._view.camera, True)
            paint_items(painter, (item for layer in drawing.layers for item in layer.items))
            highlight(painter, _outlines(track, segments), ACCENT, 0.1)
            for pose in arrows:
                paint_arrow(painter, pose, 0.7)


def ghost_of(old: Track, new: Track, caption: str) -> Ghost:
    """Outline what changes. Arrows show another way round, and the caption tells of terms."""
    analysis, segments = analyse(new), changed_segments(old, new)
    entries = [new.entry(leg) for leg in analysis.lap.legs]
    is_other_way = set(entries) != {old.entry(leg) for leg in analyse(old).lap.legs}
    outlined = segments if len(segments) < len(entries) else ()
    roads = draw_bare_roads(analysis)
    drawing = replace(roads, layers=(*roads.layers, course_map(analysis).corner_numbers()))
    return Ghost(new, drawing, caption, outlined, entries if is_other_way else ())


def _outlines(track: Track, segments: Collection[int]) -> list[tuple[XY, ...]]:
    """Return one outline round each run of segments that touch."""
    areas = (shapely.Polygon(track.by_id[at].outline_mm).buffer(_SEAM_MM) for at in segments)
    return [points_of(part) for part in shapely.get_parts(shapely.union_all(list(areas)))]
