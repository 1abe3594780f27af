"""The column of circuits that are traced from the outline."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QPushButton, QVBoxLayout, QWidget

from trackforge.assist.tracing import TracedCircuit, trace
from trackforge.base.i18n import _
from trackforge.drawing.route_map import route_map
from trackforge.drawing.shapes import Transform
from trackforge.geometry.point import XY
from trackforge.track.edits.artwork import BoardMotion, moved_artwork
from trackforge.track.edits.table import turn_to_table
from trackforge.track.edits.underlay import moved_underlay
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.summary import measurements
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.tracing.thumbnails import ThumbnailList
from trackforge.ui.widgets.basic import heading, label, named

_THUMBNAIL = QSize(220, 112)
_PAUSE_MS = 200
"""A slider that is being dragged should not start a search at every step."""


class TracingRequest(NamedTuple):
    """All that the traced circuits depend on."""

    outline: tuple[XY, ...]
    like: Track
    max_segments: int


def onto_outline(circuit: TracedCircuit) -> Transform:
    """Return what moves a drawing of a traced circuit onto the outline that it was traced from."""
    back = circuit.placement.inverse()
    return Transform((back.offset.real, back.offset.imag), back.degrees, back.scale)


def replaced_by(track: Track, circuit: TracedCircuit) -> Track:
    """Return the traced circuit turned to its table, with the old name, underlay and artwork."""
    artwork = moved_artwork(track.artwork, BoardMotion(*circuit.placement))
    traced = replace(
        circuit.track,
        name=track.name or track.underlay.outline_name,
        underlay=moved_underlay(track.underlay, *circuit.placement),
        artwork=replace(artwork, corner_names=()),
    )
    return turn_to_table(traced)


class CandidatesPanel(QWidget):
    """A panel that traces in the background, and lists the circuits to choose from."""

    changed = Signal()
    accepted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.circuits: Sequence[TracedCircuit] = ()
        self.was_stopped = False
        self._request: TracingRequest | None = None
        self._work: TaskRunner[list[TracedCircuit]] = TaskRunner(self, self._list)
        self._work.progressed.connect(self._show_progress)
        self._work.changed.connect(self._notice_end)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        self.list = named("candidates", ThumbnailList(_("Circuits"), _THUMBNAIL))
        self.list.setFixedWidth(_THUMBNAIL.width() + 34)
        self.list.currentRowChanged.connect(self.changed)
        self.list.itemDoubleClicked.connect(self.accepted)
        self._placeholder = label(
            _("Circuits in the shape of your line will appear here."), wrap=True
        )
        self._placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self.list.viewport()).addWidget(self._placeholder)
        self._bar = QProgressBar(textVisible=False)
        self._stop = named("stop-tracing", QPushButton())
        self._stop.clicked.connect(self._stop_or_resume)
        self._use = named("use-traced", QPushButton(_("Use this circuit"), default=True))
        self._use.setMinimumHeight(2 * self.fontMetrics().height() + 4)
        self._use.clicked.connect(self.accepted)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 6)
        column.addWidget(heading(_("Circuits")))
        column.addWidget(self.list, 1)
        for widget in self._bar, self._stop, self._use:
            column.addWidget(widget)
        self.setFixedWidth(self.list.width() + 12)
        self._show_state()

    @property
    def is_tracing(self) -> bool:
        return self._pause.isActive() or self._work.is_running

    @property
    def refusal(self) -> str:
        return self._work.error

    @property
    def shown(self) -> TracedCircuit | None:
        """The circuit to show. While another size is traced, the old one stays in view."""
        return self.circuits[self.list.currentRow()] if self.circuits else None

    @property
    def chosen(self) -> TracedCircuit | None:
        return None if self.is_tracing else self.shown

    def request(self, request: TracingRequest | None) -> None:
        """Trace this, unless it is what was last asked for. With None, show nothing."""
        before, self._request = self._request, request
        if request == before:
            return
        self._work.stop()
        self._pause.stop()
        self.was_stopped = False
        if not (request and before and request.outline == before.outline):
            self._list(())
        if request:
            self._bar.reset()
            self._pause.start(_PAUSE_MS if self.circuits else 0)
        self._show_state()

    def stop(self) -> None:
        self._pause.stop()
        self._work.stop()
        self.was_stopped = True
        self._list(())
        self._notice_end()

    def _stop_or_resume(self) -> None:
        if self.is_tracing:
            self.stop()
        else:
            self.was_stopped = False
            self._start()
            self._notice_end()

    def _start(self) -> None:
        assert self._request
        outline, like, size = self._request
        self._work.start(lambda progress: trace(outline, like, size, progress=progress))

    def _show_progress(self, done: int, total: int) -> None:
        self._bar.setMaximum(total)
        self._bar.setValue(done)

    def _list(self, circuits: Sequence[TracedCircuit]) -> None:
        self.circuits = circuits
        with QSignalBlocker(self.list):
            self.list.clear()
            for circuit in circuits:
                analysis = analyse(circuit.track)
                _lap, *size = measurements(analysis)
                separator = "\n" if circuit.track.table_mm else " · "
                self.list.add(
                    route_map(analysis).moved(onto_outline(circuit)), separator.join(size)
                )
            self.list.setCurrentRow(0)

    def _notice_end(self) -> None:
        if self.refusal:
            self._list(())
        self._show_state()
        self.changed.emit()

    def _show_state(self) -> None:
        self._placeholder.setVisible(not self.circuits and not self.refusal)
        self._bar.setVisible(self.is_tracing)
        self._stop.setVisible(self.is_tracing or self.was_stopped)
        self._stop.setText(_("Trace again") if self.was_stopped else _("Stop"))
        self._use.setEnabled(self.chosen is not None)
        self.list.setEnabled(self.chosen is not None)
