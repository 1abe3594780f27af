"""The assistant that closes an open circuit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from trackforge.assist import closing
from trackforge.assist.closing import Completion, Gap
from trackforge.assist.road_lines import centre_line
from trackforge.base.errors import RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.base.progress import Progress
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.games import analyse
from trackforge.ui.board.highlights import dot, highlight
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.assistant.reclosing import (
    can_close_round_insertion,
    close_round_insertion,
)
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.tools.base import GRAB_DISTANCE, Tool
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.theme import ACCENT, BAD, set_icon


class _ClosingResult(NamedTuple):
    ways: list[Completion]
    shorter: Gap | None = None


def _search(gap: Gap, max_length: int, near: Sequence[XY], progress: Progress) -> _ClosingResult:
    ways = closing.completions(gap, max_length, progress=progress, near=near)
    return _ClosingResult(
        ways, None if ways else closing.shorten_until_closable(gap, max_length, progress)
    )


def _preferences(state: EditorState) -> dict[str, Sequence[XY]]:
    """Name the lines that a way can stay near, the default first. The shortest way has none."""
    lines: dict[str, Sequence[XY]] = {}
    if old := state.last_closed:
        lines[_("Nearest the old road")] = centre_line(old, analyse(old).lap.legs)
    if (outline := state.track.underlay.outline) and not state.track.underlay.hidden:
        lines[_("Nearest the outline")] = *outline, outline[0]
    return lines | {_("Shortest"): ()}


class ClosingBar(QWidget):
    """A bar over the board that searches for ways to close the circuit, and previews each."""

    changed = Signal()
    """It has something else to show on the board or in the hint."""
    accepted = Signal()
    """The user has closed the circuit with one of its ways."""

    def __init__(self, document: TrackDocument, view: BoardView, toolbox: Toolbox) -> None:
        super().__init__()
        self._document, self._view, self._toolbox = document, view, toolbox
        self._tool = _ClosingTool(self, document, view)
        self.gap: Gap | None = None
        self._max_length = closing.DEFAULT_MAX_LENGTH
        self._search: TaskRunner[_ClosingResult] = TaskRunner(self, self._take_result)
        self._search.progressed.connect(self._show_progress)
        self._result = _ClosingResult([])
        self._shown = 0
        column, row = QVBoxLayout(self), QHBoxLayout()  # in one row, they overflow a small screen
        column.setContentsMargins(6, 0, 6, 4)
        self.text = label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar = QProgressBar(textVisible=False)
        column.addWidget(self.text)
        column.addLayout(row)
        row.addWidget(self._bar, 1)
        self._prefer = named("prefer-way", QComboBox())
        self._prefer.setAccessibleName(_("Which ways come first"))
        self._prefer.setToolTip(self._prefer.accessibleName())
        self._prefer.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._prefer.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._prefer.activated.connect(self._search_again)
        self._prefer.setMinimumWidth(60)
        row.addWidget(self._prefer)
        self._buttons: dict[str, QPushButton] = {}
        for name, text, run in (
            ("previous-way", _("Previous"), lambda: self._step(-1)),
            ("next-way", _("Next"), lambda: self._step(1)),
            ("accept-way", _("Accept"), self._accept),
            ("take-back", _("Take back"), self._accept),
            ("look-further", _("Look further"), self._look_further),
            ("stop-closing", _("Cancel"), self.stop),
        ):
            self._buttons[name] = button = named(name, QPushButton(text))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
            button.clicked.connect(run)
            row.addWidget(button)
        row.addStretch()
        for name, icon in ("previous-way", "back"), ("next-way", "forward"):
            button = self._buttons[name]
            button.setAccessibleName(button.text())
            button.setToolTip(button.text())
            button.setText("")
            set_icon(button, icon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # it stands in for the board
        self.hide()
        document.updated.connect(self._follow)

    @property
    def is_searching(self) -> bool:
        return self._search.is_running

    @property
    def _way(self) -> Completion | None:
        return self._result.ways[self._shown] if self._result.ways else None

    def can_start(self) -> bool:
        return bool(self._document.end) or can_close_round_insertion(self._document)

    def can_close_again(self) -> bool:
        """Tell whether an edit has opened a closed circuit, and no search has begun yet."""
        document = self._document
        was_opened = bool(document.state.last_closed and document.end)
        return self.gap is None and (was_opened or can_close_round_insertion(document))

    def hint(self) -> str:
        if len(self._document.analysis.network.open_ends) > 2:
            return _("Enter accepts and Esc cancels. Click an orange dot to join that end instead.")
        if len(self._result.ways) > 1:
            return _("← and → show other ways, Enter accepts and Esc cancels.")
        return _("Enter accepts and Esc cancels.")

    def start(self) -> None:
        if self.gap:
            self._step(1)
            return
        if close_round_insertion(self._document, self._view):
            return
        self._prefer.clear()
        self._prefer.addItems(list(_preferences(self._document.state)))
        try:
            self.search_gap(closing.gap_in(self._document.track, self._document.end))
        except RuleError as error:
            self._document.refuse(str(error))

    def search_gap(self, gap: Gap, max_length: int = closing.DEFAULT_MAX_LENGTH) -> None:
        self.gap = None
        self._toolbox.use(self._tool)
        self.gap, self._max_length, self._result, self._shown = (
            gap,
            max_length,
            _ClosingResult([]),
            0,
        )
        near = _preferences(self._document.state).get(self._prefer.currentText(), ())
        self._search.start(lambda progress: _search(gap, max_length, near, progress))
        self._show_progress(0, 0)
        self.show()
        self._view.setFocusProxy(self)  # or, after a pan, the arrow keys would lay segments
        self.setFocus()
        self._present()

    def stop(self) -> None:
        self._search.stop()
        self.gap = None
        self._document.preview(None)
        self._view.setFocusProxy(None)  # type: ignore[arg-type]
        if self.hasFocus() or self.isAncestorOf(self.window().focusWidget() or self._view):
            self._view.setFocus()
        self.hide()
        if self._toolbox.tool is self._tool:
            self._toolbox.use(self._toolbox.select)

    def paint_preview(self, painter: QPainter) -> None:
        if not self.gap:
            return
        if way := self._way:
            added = [way.track.by_id[at].outline_mm for at in way.added]
            highlight(painter, added, "white", 0.35)
            highlight(painter, added, ACCENT, 0)
        elif shorter := self._result.shorter:
            going = (s for s in self.gap.track.segments if s.id not in shorter.track.by_id)
            highlight(painter, (segment.outline_mm for segment in going), BAD, 0.4)
        dot(painter, self.gap.tail.point.mm, ACCENT, 8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Left | Qt.Key.Key_Up:
                self._step(-1)
            case Qt.Key.Key_Right | Qt.Key.Key_Down:
                self._step(1)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self._accept()
            case _:
                super().keyPressEvent(event)

    def _follow(self) -> None:
        is_current = self._toolbox.tool is self._tool
        if self.gap and not (is_current and self.gap.track is self._document.track):
            self.stop()
        elif self.gap:  # every click on the board ends a preview
            self._document.preview(self._way.track if self._way else None)

    def _show_progress(self, done: int, total: int) -> None:
        self._bar.setMaximum(total)
        self._bar.setValue(done)

    def _take_result(self, result: _ClosingResult) -> None:
        self._result = result
        self._present()

    def _step(self, step: int) -> None:
        if self._result.ways:
            self._shown = (self._shown + step) % len(self._result.ways)
            self._present()

    def _present(self) -> None:
        assert self.gap
        ways, shorter = self._result
        offered = {"stop-closing"}
        if self.is_searching:
            self.text.setText(_("Looking for ways to close it…"))
        elif ways:
            offered |= {"accept-way", *(("previous-way", "next-way") if len(ways) > 1 else ())}
            self._show_way(ways[self._shown])
        else:
            self.text.setText(closing.explain_failure(self.gap, self._max_length, shorter))
            if shorter:
                offered.add("take-back")
            if self._max_length < closing.max_useful_length(self.gap):
                offered.add("look-further")
        for name, button in self._buttons.items():
            button.setVisible(name in offered)
        self._bar.setVisible(self.is_searching)
        self._prefer.setVisible(self._prefer.count() > 1 and bool(ways or self.is_searching))
        self._follow()
        self.changed.emit()
        if self._way:
            self._view.reveal(Rect(*self._document.shown.bounds))

    def _show_way(self, way: Completion) -> None:
        words = ngettext(
            "Way {number} of {ways} adds {count} segment.",
            "Way {number} of {ways} adds {count} segments.",
            len(way.added),
        )
        ways = len(self._result.ways)
        self.text.setText(words.format(number=self._shown + 1, ways=ways, count=len(way.added)))

    def _accept(self) -> None:
        ways, shorter = self._result
        if ways:
            self._document.edit(
                _("Close the circuit"), lambda: EditorState(ways[self._shown].track)
            )
            self.accepted.emit()
        elif shorter:
            max_length, state = self._max_length, EditorState(shorter.track, end=shorter.head)
            self._document.edit(_("Take back segments"), lambda: state)
            self.search_gap(shorter._replace(track=self._document.track), max_length)

    def _search_again(self) -> None:
        assert self.gap
        self.search_gap(self.gap, self._max_length)

    def _look_further(self) -> None:
        assert self.gap
        self.search_gap(self.gap, closing.max_useful_length(self.gap))


class _ClosingTool(Tool):
    def __init__(self, closing_bar: ClosingBar, document: TrackDocument, view: BoardView) -> None:
        super().__init__(document, view)
        self._closing_bar = closing_bar

    def hint(self) -> str:
        return self._closing_bar.hint()

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> None:
        gap = self._closing_bar.gap
        for end in self.document.analysis.network.open_ends:
            if (
                gap
                and end != gap.head
                and math.dist(end.point.mm, point) * self.view.zoom <= GRAB_DISTANCE
            ):
                self._closing_bar.search_gap(gap._replace(tail=end))

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        self._closing_bar.paint_preview(painter)
