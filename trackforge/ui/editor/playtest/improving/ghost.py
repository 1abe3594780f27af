"""The preview of a changed track, laid over the faded board."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import bounds_of
from trackforge.track.model import Track
from trackforge.ui.board.highlights import highlight
from trackforge.ui.board.painter import paint_items
from trackforge.ui.board.rulers import THICKNESS
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.overlay import paint_arrow
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.theme import ACCENT

_VEIL_OPACITY = 0.72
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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._cover_view()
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
            highlight(painter, (track.by_id[at].outline_mm for at in segments), ACCENT, 0.1)
            for pose in arrows:
                paint_arrow(painter, pose, 0.7)
