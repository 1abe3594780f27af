"""The editor's set of tools."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.findings import Finding
from trackforge.ui.board.highlights import crosshair
from trackforge.ui.board.view import ARROW_STEPS, BoardView, InputHandler, has_no_modifier
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.overlay import paint_overlay
from trackforge.ui.editor.selection import SegmentSelection
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.keyboard_cursor import FreeCursor, KeyboardCursor
from trackforge.ui.editor.tools.objects import ObjectKind
from trackforge.ui.editor.tools.pen import PenTool
from trackforge.ui.editor.tools.picture import PictureTool
from trackforge.ui.editor.tools.route import RouteTool
from trackforge.ui.editor.tools.select import SelectTool

_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


SHARED_TOOLS: Sequence[type[Tool]] = PenTool, PictureTool, RouteTool
"""The tools that every game has beside Select, in the order of the menu and the toolbar."""


class Toolbox(QObject, InputHandler):
    """The owner of the tools. It passes input to the current one, and ends stale gestures."""

    changed = Signal()
    """The gesture or the keyboard's cursor has changed, and the hint may have changed with it."""

    def __init__(
        self,
        document: TrackDocument,
        view: BoardView,
        page_tools: Sequence[type[Tool]],
        game_tools: Mapping[Game, Sequence[type[Tool]]],
        object_kinds: Mapping[Game, Sequence[ObjectKind]],
    ) -> None:
        """`page_tools` are for every game too, but have a package of their own."""
        super().__init__()
        self._document, self._view = document, view
        self.select = SelectTool(document, view, object_kinds)
        shared = (make(document, view) for make in (*SHARED_TOOLS, *page_tools))
        self._games = {
            make(document, view): game for game, tools in game_tools.items() for make in tools
        }
        """The game of each tool that only one game has."""
        self.tools = {tool.name: tool for tool in (self.select, *shared, *self._games)}
        self.tool: Tool = self.select
        self._gesture: Gesture | None = None
        self._pointer: XY | None = None
        self._cursor: KeyboardCursor | FreeCursor | None = None
        self._cursor_start: XY | None = None
        """Where the keyboard's pointer was, or the selection that was there before the tool."""
        document.changed.connect(self._notice_edit)

    def is_available(self, tool: Tool) -> bool:
        """Tell whether the track's game has this tool, and the track has work for it."""
        game = self._document.track.game
        return self._games.get(tool, game) is game and tool.applies()

    def available_tools(self) -> list[Tool]:
        return [tool for tool in self.tools.values() if self.is_available(tool)]

    def tool_for(self, finding: Finding) -> Tool | None:
        """Return the tool with which the user mends such a finding, if there is one."""
        return next((t for t in self.available_tools() if finding.code in t.finding_codes), None)

    def use(self, tool: Tool) -> None:
        self.cancel()
        self._set_tool(tool)
        if selection := self._document.selected_segments:
            self._cursor_start = self._document.track.by_id[min(selection)].centre.mm
        self._document.select()

    @property
    def has_gesture(self) -> bool:
        return self._gesture is not None

    def hint(self) -> str:
        if isinstance(self._cursor, FreeCursor):
            return _("The arrow keys drag. Enter keeps the new shape, and Esc cancels.")
        if self._cursor:
            return self.tool.key_hint(self._gesture is not None)
        if self._gesture and (hint := self._gesture.hint()):
            return hint
        if self.tool.key_hint(False) and isinstance(self._document.selection, SegmentSelection):
            return " ".join([self.tool.hint(), _("The arrow keys and Enter work too.")])
        return self.tool.hint()

    def begin(self, gesture: Gesture | None) -> None:
        if self._gesture:
            self.cancel()
        self._gesture = gesture
        if gesture:
            self.changed.emit()

    def begin_with_keys(self, gesture: Gesture, point: XY) -> None:
        """Let the arrow keys drag from this point, until Enter or Esc."""
        self.cancel()
        self._gesture, self._cursor = gesture, FreeCursor(point)
        self.changed.emit()

    def cancel(self) -> None:
        gesture, self._gesture = self._gesture, None
        if isinstance(self._cursor, FreeCursor):
            self._cursor = None
        self._document.preview(None)
        self._view.update()
        if gesture:
            gesture.close()
            self.changed.emit()

    def escape(self) -> None:
        """Back out one step: the gesture, then the selection, then the tool."""
        if self._gesture:
            self.cancel()
        elif self._document.selection:
            self._document.select()
        else:
            self.use(self.select)

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> None:
        self.cancel()
        self._hide_cursor()
        self.begin(self.tool.press(point, modifiers))

    def double_click(self, point: XY) -> bool:
        return self.tool.double_click(point)

    def move(self, point: XY) -> None:
        if self._cursor:
            if self._gesture:
                return  # a jolt of the mouse must not drag what the keys began
            self._hide_cursor()
            self.changed.emit()
        self._point_at(point)

    def release(self, point: XY) -> None:
        if gesture := self._gesture:
            gesture.drag(point)
            gesture.finish()
        self.cancel()

    def leave(self) -> None:
        if not self._cursor:
            self._pointer = None
            self._view.update()

    def wants_key(self, event: QKeyEvent) -> bool:
        if self.tool.wants_key(event):
            return True
        if not has_no_modifier(event) or (self._gesture and not self._cursor):
            return False
        if event.key() in ARROW_STEPS:
            return bool(self._cursor or self.tool.stops())
        return event.key() in _ENTER and self._cursor is not None

    def handle_key(self, event: QKeyEvent) -> bool:
        if self.tool.wants_key(event):
            self.tool.handle_key(event)
        elif self._cursor is None:
            self._place_cursor(self._cursor_start)
        elif event.key() in ARROW_STEPS:
            self._cursor.step(*ARROW_STEPS[Qt.Key(event.key())])
        elif self._gesture:
            self.release(self._cursor.point)
        else:
            self.begin(self.tool.enter(self._cursor.point))
        if self._cursor:
            self._point_at(self._cursor.point)
            self._view.reveal(Rect.around([self._cursor.point]).grown(EDGE_MM / 6))
        self.changed.emit()
        return True

    def paint(self, painter: QPainter) -> None:
        paint_overlay(painter, self._document)
        self.tool.paint(painter, None if self._gesture else self._pointer)
        if self._gesture:
            self._gesture.paint(painter)
        if self._cursor:
            crosshair(painter, self._cursor.point)

    def _set_tool(self, tool: Tool) -> None:
        self._hide_cursor()
        self.tool = tool
        self._view.setCursor(tool.cursor)

    def _point_at(self, point: XY) -> None:
        self._pointer = point
        if self._gesture:
            self._gesture.drag(point)
        if self._gesture or self.tool is not self.select:
            self._view.update()

    def _place_cursor(self, near: XY | None) -> None:
        stops = self.tool.stops()
        self._cursor = KeyboardCursor(stops, near) if stops else None

    def _hide_cursor(self) -> None:
        if self._cursor:
            self._cursor_start, self._cursor, self._pointer = self._cursor.point, None, None

    def _notice_edit(self) -> None:
        self.cancel()
        if not self.is_available(self.tool):
            self._set_tool(self.select)
        elif self._cursor:
            self._place_cursor(self._cursor.point)
            self._pointer = self._cursor.point if self._cursor else None
