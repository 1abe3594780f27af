"""The base classes of every tool and gesture."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from trackforge.geometry.point import XY
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops
from trackforge.ui.widgets.commands import Command

GRAB_DISTANCE = 12
"""How near, in pixels, a press must be to a handle or an open end."""


class Gesture:
    """An edit from a press to its release. Dropping it cancels it, as it has changed nothing."""

    def hint(self) -> str:
        """Return a hint to show in place of the tool's, if the gesture has one."""
        return ""

    def drag(self, point: XY) -> None: ...

    def finish(self) -> None: ...

    def close(self) -> None:
        """Stop any work in the background, because the gesture is finished or cancelled."""

    def paint(self, painter: QPainter) -> None: ...


class Tool:
    """A mode of the mouse and the keys on the board, in which a press begins a `Gesture`."""

    name = ""
    manual_page = ""
    """The page that explains it, if not the editor's own."""
    """Its icon's name. With "-tool" after it, it is the name of the command that chooses it."""
    text = ""
    """Its words in the Track menu. Like `tip`, they are marked with `N_` and translated there."""
    tip = ""
    key = ""
    cursor = Qt.CursorShape.ArrowCursor
    finding_codes: tuple[str, ...] = ()
    """A click on a finding with one of these codes chooses this tool."""

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        self.document = document
        self.view = view

    def applies(self) -> bool:
        """Tell whether the track has anything for it to work on."""
        return True

    def commands(self) -> list[Command]:
        """Return commands that go with it: they show when it does, and follow it on the toolbar."""
        return []

    def create_form(self) -> EditorForm | None:
        """Make the form, if it has one, that shows for as long as it is the current tool."""
        return None

    def hint(self) -> str:
        return ""

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        return None

    def double_click(self, point: XY) -> bool:
        """Act on a double click, or return False to take it as another press."""
        return False

    def stops(self) -> CursorStops:
        """Return where the arrow keys can take the cursor. With no stops, they lay segments."""
        return []

    def key_hint(self, under_way: bool) -> str:
        """Return the hint for while the keyboard points, with or without a gesture under way."""
        return ""

    def wants_key(self, event: QKeyEvent) -> bool:
        """Tell whether this key is for `handle_key`, even if it is a command's shortcut."""
        return False

    def handle_key(self, event: QKeyEvent) -> None: ...

    def enter(self, point: XY) -> Gesture | None:
        """Enter is a click. A gesture that is returned instead lasts until the next Enter."""
        if gesture := self.press(point, Qt.KeyboardModifier.NoModifier):
            gesture.finish()
        return None

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        """Paint over the board. `pointer` is None during a gesture, and off the view."""
