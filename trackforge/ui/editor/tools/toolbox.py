"""Hands the mouse to the current tool, and cancels a gesture whose track has changed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.geometry.point import XY
from trackforge.ui.board.view import BoardView, Hand
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.overlay import paint_overlay
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.corner import CornerTool
from trackforge.ui.editor.tools.paint import PaintTool
from trackforge.ui.editor.tools.route import RouteTool
from trackforge.ui.editor.tools.select import SelectTool
from trackforge.ui.editor.tools.start_line import StartLineTool


class Toolbox(Hand):
    def __init__(self, document: Document, view: BoardView) -> None:
        self._document, self._view = document, view
        self.select = SelectTool(document, view)
        self.route = RouteTool(document, view)
        self.corner = CornerTool(document, view)
        self.start_line = StartLineTool(document, view)
        self.paint_lanes = PaintTool(document, view)
        self.tool: Tool = self.select
        self._gesture: Gesture | None = None
        self._pointer: XY | None = None
        document.changed.connect(self.cancel)

    def use(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool
        self._view.setCursor(tool.cursor)
        self._document.select()

    def begin(self, gesture: Gesture | None) -> None:
        self._gesture = gesture

    def cancel(self) -> None:
        self._gesture = None
        self._document.preview(None)
        self._view.update()

    def escape(self) -> None:
        """Back out one step: the gesture, then the selection, then the tool."""
        state = self._document.state
        if self._gesture:
            self.cancel()
        elif state.selection or state.corner is not None:
            self._document.select()
        else:
            self.use(self.select)

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> None:
        self.cancel()
        self.begin(self.tool.press(point, modifiers))

    def move(self, point: XY) -> None:
        self._pointer = point
        if self._gesture:
            self._gesture.drag(point)
        if self._gesture or self.tool is not self.select:
            self._view.update()

    def release(self, point: XY) -> None:
        if gesture := self._gesture:
            gesture.drag(point)
            gesture.finish()
        self.cancel()

    def leave(self) -> None:
        self._pointer = None
        self._view.update()

    def paint(self, painter: QPainter) -> None:
        paint_overlay(painter, self._document)
        self.tool.paint(painter, None if self._gesture else self._pointer)
        if self._gesture:
            self._gesture.paint(painter)
