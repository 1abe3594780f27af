"""The life cycle that every tool and gesture shares."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.geometry.point import XY
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops


class Gesture:
    """From a press to its release. To cancel one, drop it: it has changed nothing yet."""

    def drag(self, point: XY) -> None: ...

    def finish(self) -> None: ...

    def paint(self, painter: QPainter) -> None: ...


class Tool:
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        self.document = document
        self.view = view

    def applies(self) -> bool:
        """Whether the track has anything for it to work on."""
        return True

    def hint(self) -> str:
        return ""

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        return None

    def stops(self) -> CursorStops:
        """Where the arrow keys can take the pointer. With none, they lay segments."""
        return []

    def key_hint(self, under_way: bool) -> str:
        """The hint while the keyboard points, with or without a gesture under way."""
        return ""

    def enter(self, point: XY) -> Gesture | None:
        """Enter is a click. A gesture that is returned instead lasts until the next Enter."""
        if gesture := self.press(point, Qt.KeyboardModifier.NoModifier):
            gesture.finish()
        return None

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        """`pointer` is None during a gesture, and off the view."""
