"""The assistant's commands, and its panel under the palette."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QPushButton, QWidget

from trackforge.base.i18n import _
from trackforge.track.edits.table import steps_to_table, turn_to_table
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.assistant.closing import ClosingBar
from trackforge.ui.editor.assistant.constraints import ConstraintRows
from trackforge.ui.editor.assistant.gallery import ask_for_circuit
from trackforge.ui.editor.assistant.parts_dialog import show_parts
from trackforge.ui.editor.assistant.underlay import underlay_commands
from trackforge.ui.editor.camera import CameraController
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.widgets.basic import heading, named
from trackforge.ui.widgets.commands import Command, Commands


def _button(name: str, action: QAction) -> QPushButton:
    button = named(name, QPushButton(action.text().replace("&", "")))
    button.setToolTip(action.toolTip())
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(action.trigger)
    always = name in ("close-circuit", "trace", "generate")
    action.enabledChanged.connect(button.setEnabled if always else button.setVisible)
    return button


class AssistantPanel(QWidget):
    """A panel with the box, the table and a button for each of the assistant's commands."""

    tracing_requested = Signal()

    def __init__(
        self, commands: Commands, document: TrackDocument, view: BoardView, closing_bar: ClosingBar
    ) -> None:
        super().__init__()
        self._document, self._view = document, view
        self._table = document.track.table_mm
        self._closing_bar = closing_bar
        self.menu = commands.menu(_("&Assistant"), self._commands())
        form = QFormLayout(self)
        form.setContentsMargins(0, 6, 4, 0)
        form.addRow(heading(_("Assistant")))
        self._constraints = ConstraintRows(self, form, document)
        # Buttons share rows, so that all of them show on a screen 768 pixels high.
        for names in ("close-circuit", "parts"), ("trace", "generate"), ("turn-to-table",):
            row = QHBoxLayout()
            for name in names:
                row.addWidget(_button(name, commands[name]))
            form.addRow(row)
        document.changed.connect(self._notice_table)

    def _commands(self) -> list[Command | None]:
        document = self._document
        return [
            Command(
                "close-circuit",
                _("&Close it for me"),
                self._closing_bar.start,
                ("K",),
                self._closing_bar.can_start,
                tip=_("Find segments that join the open ends."),
            ),
            Command(
                "trace",
                _("T&race a circuit"),
                self.tracing_requested.emit,
                ("Ctrl+Shift+D",),
                tip=_("Replace this track with one in the shape of a drawing or a map."),
            ),
            Command(
                "generate",
                _("&Generate a circuit…"),
                self._generate,
                ("Ctrl+G",),
                tip=_("Replace this track with one made to your wishes."),
            ),
            None,
            Command(
                "parts",
                _("&Parts list…"),
                lambda: show_parts(self, document.track),
                enabled=lambda: document.track.boxes and document.track.segments,
                tip=_("Which segments to take from the box."),
            ),
            Command(
                "turn-to-table",
                _("&Turn the board to the table"),
                self._turn,
                enabled=lambda: steps_to_table(document.track),
                tip=_("Show the board the way that it fits the table best."),
            ),
            None,
            *underlay_commands(document),
        ]

    def _generate(self) -> None:
        if track := ask_for_circuit(self, self._document.track):
            old = self._document.track
            artwork = replace(track.artwork, decorations=old.artwork.decorations)
            state = EditorState(replace(track, name=old.name, artwork=artwork))
            self._document.edit(_("Generate a circuit"), lambda: state)
            self.frame()

    def _turn(self) -> None:
        self._document.edit(_("Turn the board"), lambda: turn_to_table(self._document.track))
        self.frame()

    def _notice_table(self) -> None:
        before, self._table = self._table, self._document.track.table_mm
        if self._table and self._table != before and self._view.isVisible():
            self.frame()

    def frame(self) -> None:
        """Show the whole board with its table."""
        CameraController(self._document, self._view).fit_board()
        self._view.setFocus()
