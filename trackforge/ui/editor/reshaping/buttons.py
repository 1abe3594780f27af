"""The buttons that appear on the board beside the selected segments."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from trackforge.drawing.shapes import Rect
from trackforge.track.analysis import bounds_of
from trackforge.ui.board.painter import rect_of
from trackforge.ui.board.rulers import THICKNESS
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.basic import named

_COLUMNS = 3
_GAP = 8  # pixels


class SelectionPanel(QFrame):
    """A small panel over the board, with a button for each action that applies to the selection."""

    def __init__(
        self, document: TrackDocument, view: BoardView, actions: Sequence[QAction]
    ) -> None:
        super().__init__(view, frameShape=QFrame.Shape.StyledPanel)
        self._document, self._view = document, view
        self._is_wanted = False
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(3, 3, 3, 3)
        self._grid.setSpacing(3)
        self._buttons: dict[QAction, QPushButton] = {}
        for action in actions:
            button = named(action.objectName(), QPushButton(action.iconText(), self))
            button.setToolTip(action.toolTip())
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menu and the keys do the same
            button.clicked.connect(action.trigger)
            self._buttons[action] = button
        self.hide()
        view.camera_changed.connect(self._place)

    def refresh(self, *, is_busy: bool) -> None:
        """Show the actions that are enabled, unless the user is busy with a gesture."""
        offered = [button for action, button in self._buttons.items() if action.isEnabled()]
        self._is_wanted = bool(offered) and not is_busy
        if not self._is_wanted:
            self.hide()
            return
        for button in self._buttons.values():
            self._grid.removeWidget(button)
            button.setVisible(button in offered)
        for index, button in enumerate(offered):
            self._grid.addWidget(button, *divmod(index, _COLUMNS))
        self._grid.activate()
        self.adjustSize()
        self._place()

    def _place(self) -> None:
        """Take the side of the selection that covers the least road."""
        track, ids = self._document.track, self._document.selected_segments
        # A button that has just been clicked stays under the pointer, to be clicked again.
        if not (self._is_wanted and ids) or (self.isVisible() and self.underMouse()):
            return
        chosen = self._in_view(Rect(*bounds_of(track.by_id[at] for at in ids)))
        frame = self._view.rect().adjusted(THICKNESS, THICKNESS, 0, 0)
        centres = [self._view.to_view(segment.centre.mm).toPoint() for segment in track.segments]
        reach = self._in_view(Rect(*track.by_id[min(ids)].bounds_mm)).width() // 2

        def covers(place: QRect) -> tuple[bool, int]:
            near = place.adjusted(-reach, -reach, reach, reach)
            return place.intersects(chosen), sum(map(near.contains, centres))

        self.move(min(self._places(chosen, frame), key=covers).topLeft())
        self.setVisible(frame.intersects(chosen))

    def _places(self, chosen: QRect, frame: QRect) -> list[QRect]:
        across = (chosen.width() + self.width()) // 2 + _GAP
        down = (chosen.height() + self.height()) // 2 + _GAP
        middle = chosen.center() - self.rect().center()
        return [
            self.rect().translated(
                max(min(middle.x() + x, frame.right() - self.width()), frame.left()),
                max(min(middle.y() + y, frame.bottom() - self.height()), frame.top()),
            )
            for x, y in ((0, -down), (0, down), (across, 0), (-across, 0))
        ]

    def _in_view(self, box: Rect) -> QRect:
        return self._view.camera.mapRect(rect_of(box)).toRect()
