"""The kinds of object that can be selected on the board."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt

from trackforge.geometry.point import XY
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.editor.forms.segments import SegmentForm
from trackforge.ui.editor.selection import SegmentSelection, Selection
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.editor.tools.segments import press_segments


class ObjectKind(NamedTuple):
    """All that the editor needs to know of one kind of object on the board."""

    selection: type[Selection]
    """It paints and deletes the selected objects."""
    press: Callable[[TrackDocument, BoardView, XY, Qt.KeyboardModifier], Gesture | None]
    """It selects the object at a point and begins a gesture, or passes the press on with None."""
    form: Callable[[TrackDocument], EditorForm]
    """It makes the form that shows while such objects are selected."""


SHARED_OBJECT_KINDS = (ObjectKind(SegmentSelection, press_segments, SegmentForm),)
"""The kinds that every game has, topmost first. Segments stay last, as they take any press."""
