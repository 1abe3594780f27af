"""The tracing page: the options, the canvas and the traced circuits, on the editor's document."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from trackforge.assist.tracing import TracedCircuit
from trackforge.base.i18n import _
from trackforge.drawing.board import draw_roads
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.track.edits.underlay import reverse_outline, set_outline
from trackforge.track.games import analyse
from trackforge.track.table import table_fit
from trackforge.track.underlay import Underlay
from trackforge.ui.board.backdrop import underlay_bounds
from trackforge.ui.board.ground import GroundRequest
from trackforge.ui.board.menu import view_menu
from trackforge.ui.board.shortcuts import navigation_shortcuts
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.forms.picture import PictureForm
from trackforge.ui.editor.overlay import table_layers
from trackforge.ui.editor.undo_commands import redo_command, undo_command
from trackforge.ui.page import WindowPage
from trackforge.ui.tracing.candidates import (
    CandidatesPanel,
    TracingRequest,
    onto_outline,
    replaced_by,
)
from trackforge.ui.tracing.canvas import TracingCanvas
from trackforge.ui.tracing.last_table import remember_table
from trackforge.ui.tracing.opening import BLANK_AREA
from trackforge.ui.tracing.options import TracingOptionsForm
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.columns import SideColumn
from trackforge.ui.widgets.commands import Command, Commands, ShortcutGroup, named_keys
from trackforge.ui.widgets.theme import BAD, tint
from trackforge.ui.widgets.toolbar import ShrinkingToolbar

_ROOM_FOR_THE_ROAD = 0.12
"""The view shows this share of an outline's size around it."""


class TracingPage(WindowPage):
    """The window's page for drawing an outline and choosing a circuit in its shape.

    The outline and the picture are edits of the track, so they undo, autosave and save with it.
    """

    accepted = Signal()
    """A traced circuit has replaced the track's segments."""

    def __init__(self, file_commands: Commands, document: TrackDocument) -> None:
        super().__init__()
        self.document = document
        self.view = BoardView()
        self.view.setAccessibleName(_("Drawing"))
        self.view.input_handler = self.canvas = TracingCanvas(document, self.view)
        self.options = TracingOptionsForm(document)
        self.candidates = CandidatesPanel()
        self.hint = label(wrap=True)
        self.hint.setContentsMargins(6, 0, 6, 0)
        self.hint.setFixedHeight(3 * self.fontMetrics().height())  # so that the view never jumps
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._picture_form = PictureForm(document)
        self._move_picture = named("move-picture", QCheckBox(_("Move or scale it")))
        self._picture_form.rows.insertRow(2, self._move_picture)
        self._is_open = False
        self._drawn: TracedCircuit | None = None
        self._outline = document.track.underlay.outline
        self._table = document.track.table_mm
        self.commands = commands = Commands(self)
        self._menus = [commands.menu(_("&Edit"), self._commands()), view_menu(commands, self.view)]
        commands.add(Command("escape", _("Cancel"), self._escape, ("Esc",)))
        for command in (
            Command("accept", _("Accept"), self._accept, ("Return", "Enter")),
            Command("take-back", _("Take back"), self.canvas.take_back, ("Backspace",)),
        ):
            action = commands.add(command)  # these keys have other work to do in the forms
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.view.addAction(action)
            self.candidates.list.addAction(action)
        self._lay_out(file_commands)
        for signal in (
            document.updated,
            self.canvas.changed,
            self.options.changed,
            self.candidates.changed,
        ):
            signal.connect(self._refresh)
        document.refused.connect(lambda reason: self._say(reason, BAD))
        self.candidates.accepted.connect(self._use_circuit)
        self._move_picture.toggled.connect(self.canvas.set_moves_picture)
        self.view.menu_requested.connect(self.canvas.take_back)
        self.setFocusProxy(self.view)

    def begin(self) -> None:
        """Trace the document's outline, or wait for one. The page must be shown already."""
        if not self._is_open:
            self.options.reset()
            self._table = self.document.track.table_mm
        self._is_open = True
        self.canvas.cancel()
        self.canvas.set_moves_picture(False)
        self.view.fit(self._area())

    def manual_page(self) -> str:
        return "tracing.md"

    def menus(self) -> list[QMenu]:
        return self._menus

    @property
    def work(self) -> TrackDocument:
        return self.document

    def notify(self, text: str) -> None:
        self._say(text)

    def shortcut_groups(self) -> list[ShortcutGroup]:
        keys = [
            (_("Close the loop, or use the chosen circuit"), _("Enter")),
            (_("Take the last part of the line back"), named_keys("Backspace")),
            (_("Drop the unfinished line, or stop tracing"), named_keys("Esc")),
        ]
        return [(_("While tracing"), keys), navigation_shortcuts()]

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimised window goes on tracing
            self._is_open = False
            self.candidates.request(None)

    def _commands(self) -> list[Command | None]:
        document = self.document
        return [
            replace(
                undo_command(document),
                run=lambda: self.canvas.take_back() if self.canvas.sketch else document.undo(),
                enabled=lambda: self.canvas.sketch or document.undo_label,
            ),
            redo_command(document),
            None,
            Command(
                "reverse-outline",
                _("Re&verse the direction"),
                lambda: document.edit(
                    _("Reverse the direction"), lambda: reverse_outline(document.track)
                ),
                enabled=lambda: document.track.underlay.outline,
            ),
            Command(
                "clear-outline",
                _("&Clear the line"),
                self._clear,
                enabled=lambda: self.canvas.sketch or document.track.underlay.outline,
            ),
        ]

    def _lay_out(self, file_commands: Commands) -> None:
        forms = QWidget()
        left = QVBoxLayout(forms)
        left.setContentsMargins(6, 6, 6, 0)
        left.addWidget(self.options)
        left.addSpacing(10)
        left.addWidget(heading(_("Line")))
        for name in "reverse-outline", "clear-outline":
            action = self.commands[name]
            button = named(name, QPushButton(action.iconText()))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(action.trigger)
            action.enabledChanged.connect(button.setEnabled)
            left.addWidget(button)
        left.addSpacing(10)
        left.addWidget(self._picture_form)
        left.addStretch()
        middle = QVBoxLayout()
        middle.addWidget(self.hint)
        middle.addWidget(self.view, 1)
        body = QHBoxLayout()
        body.addWidget(SideColumn(forms, 36))
        body.addLayout(middle, 1)
        body.addWidget(self.candidates)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(self._toolbar(file_commands))
        page.addLayout(body, 1)

    def _toolbar(self, file_commands: Commands) -> QToolBar:
        bar = ShrinkingToolbar([("undo", "redo", "fit", "save")])
        bar.addAction(file_commands["edit"])
        bar.addSeparator()
        bar.addActions([self.commands[name] for name in ("undo", "redo", "fit")])
        bar.addSeparator()
        bar.addActions([file_commands[name] for name in ("open-line", "lay-picture", "save")])
        return bar

    def _refresh(self) -> None:
        if not self._is_open:
            return
        underlay = self.document.shown.track.underlay
        self._notice_table()
        self.options.refresh()
        request = TracingRequest(underlay.outline, self.options.like, self.options.max_segments)
        self.candidates.request(request if underlay.outline else None)
        self.view.set_underlay(Underlay(picture=underlay.picture))
        self._draw(None if self.canvas.sketch else self.candidates.shown)
        self._picture_form.setVisible(underlay.picture is not None)
        self._picture_form.refresh()
        self._move_picture.setChecked(self.canvas.moves_picture)
        if hint := self.canvas.hint():
            self._say(hint)
        elif refusal := self.candidates.refusal:
            self._say(refusal, BAD)
        else:
            self._say(self._progress_hint())
        self.commands.refresh()
        self.title_changed.emit()

    def _notice_table(self) -> None:
        before, self._table = self._table, self.document.track.table_mm
        if self._table != before:
            remember_table(self._table)

    def _say(self, text: str, colour: str | None = None) -> None:
        self.hint.setText(text)
        tint(self.hint, colour)

    def _progress_hint(self) -> str:
        if self.candidates.is_tracing:
            return _("Laying segments along your line…")
        if self.candidates.was_stopped:
            return _("Tracing is stopped. Change something, or trace again.")
        return _("Choose a circuit on the right and use it. To try another shape, just draw again.")

    def _draw(self, circuit: TracedCircuit | None) -> None:
        """Show a circuit over the outline, and keep both in view unless a line is being drawn."""
        outline = self.document.track.underlay.outline
        if circuit is None:
            self.view.set_drawing(Drawing("", (), (self._area().corners,)))
            self.view.ground.show(None)
            if outline and outline != self._outline and not self.view.shows(Rect.around(outline)):
                self.view.fit()
        elif circuit is not self._drawn:
            analysis = analyse(circuit.track)
            board, table = draw_roads(analysis), table_fit(circuit.track)
            layers = *table_layers(table), *board.layers
            cover = (*board.cover, table.corners) if table else board.cover
            drawing = replace(board, layers=layers, cover=cover).moved(onto_outline(circuit))
            self.view.set_drawing(drawing)
            # Scenery would hide the map that the line was drawn on.
            ground = Ground.TILES if self.document.track.underlay.picture else Ground.OUTLINE
            request = GroundRequest(analysis, board, ground, onto_outline(circuit))
            self.view.ground.show(request, afresh=True)
            if not self.view.shows(drawing.bounds):
                self.view.fit()
        self._drawn, self._outline = circuit, outline
        self.view.update()

    def _area(self) -> Rect:
        underlay = self.document.track.underlay
        if not underlay:
            return BLANK_AREA
        box = underlay_bounds(underlay)
        return (
            box if underlay.picture else box.grown(_ROOM_FOR_THE_ROAD * max(box.width, box.height))
        )

    def _clear(self) -> None:
        self.canvas.cancel()
        self.document.edit(_("Clear the line"), lambda: set_outline(self.document.track, ()))

    def _escape(self) -> None:
        if self.candidates.is_tracing and not self.canvas.sketch:
            self.candidates.stop()
        self.canvas.cancel()
        self.canvas.set_moves_picture(False)
        self.view.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _accept(self) -> None:
        if self.canvas.sketch:
            self.canvas.finish()
        else:
            self._use_circuit()

    def _use_circuit(self) -> None:
        if circuit := self.candidates.chosen:
            track = self.document.track
            self.document.edit(
                _("Trace a circuit"), lambda: EditorState(replaced_by(track, circuit))
            )
            if self.document.track is not track:
                self.accepted.emit()
