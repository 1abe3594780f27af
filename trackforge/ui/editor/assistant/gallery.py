"""The gallery of generated circuits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QPushButton,
    QSlider,
    QWidget,
)

from trackforge.assist.generating import (
    DEFAULT_COUNT,
    SIZE_RANGE,
    GeneratorOptions,
    blank_like,
    generate,
    shortfall_text,
)
from trackforge.base.game import DEFAULT_GAME, Game
from trackforge.base.games import standard_rules
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.drawing.route_map import route_map
from trackforge.playtest.ranking import ranked
from trackforge.playtest.workers import SHARED_POOL
from trackforge.track.games import analyse_uncached
from trackforge.track.model import Track, empty_track
from trackforge.track.summary import measurements
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.editor.assistant.constraints import ConstraintRows
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import fit_screen, label, named, spin_box
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.theme import BAD, tint

_THUMBNAIL = QSize(176, 112)
_PAUSE_MS = 200


class GalleryEntry(NamedTuple):
    """A generated circuit as the gallery lists it."""

    track: Track
    remark: str = ""
    """A line under its measures."""


def _generate_entries(
    like: Track, options: GeneratorOptions, progress: Progress
) -> list[GalleryEntry]:
    return [GalleryEntry(track) for track in generate(like, options, progress=progress)]


def _rank_entries(tracks: Sequence[Track], progress: Progress) -> list[GalleryEntry]:
    remark = _("Playtest: {score:.0f} of 100")
    scored = ranked(tracks, progress, SHARED_POOL)
    return [GalleryEntry(track, remark.format(score=score)) for score, track in scored]


class GalleryDialog(QDialog):
    """A dialog that generates circuits to suit its options, and lets the user take one."""

    manual_page = "assistant.md"

    def __init__(self, parent: QWidget, like: Track) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Generate a circuit"))
        self.entries: Sequence[GalleryEntry] = ()
        self._work: TaskRunner[Sequence[GalleryEntry]] = TaskRunner(self, self._show_entries)
        self._work.progressed.connect(self._show_progress)
        self._work.changed.connect(self._notice_failure)
        self._like = TrackDocument()
        self._like.begin(blank_like(like), None)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._design)
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setIconSize(_THUMBNAIL)
        self.list.setSpacing(6)
        self.list.setAccessibleName(_("Circuits"))
        self.list.itemDoubleClicked.connect(self.accept)
        self.note, self._bar = label(wrap=True), QProgressBar(textVisible=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._use = buttons.addButton(_("Use this circuit"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._use.setEnabled(False)
        self._use.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # `accept` reads the field being typed in
        self._was_refused = False
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        grid = QGridLayout(self)
        grid.addWidget(self._options_form(like), 0, 0)
        grid.addWidget(self.list, 0, 1)
        grid.addWidget(buttons, 1, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self._use.setDefault(True)
        fit_screen(self, 1160, 660)
        self._like.changed.connect(self._options_changed)
        self._like.refused.connect(self._refuse)
        self.list.setFocus()
        self._design()

    @property
    def track(self) -> Track | None:
        return self.entries[self.list.currentRow()].track if self.entries else None

    def accept(self) -> None:
        """Accept, unless an option still being typed calls for other circuits or is refused."""
        self._was_refused = False
        finish_typing(self)
        if self._use.isEnabled() and not self._was_refused:
            super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field only changes an option.
        if self.list.hasFocus() or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _options_form(self, like: Track) -> QWidget:
        panel = QWidget()
        panel.setMinimumWidth(290)
        form = QFormLayout(panel)
        self._game = named("game", QComboBox())
        self._game.addItems([game.label for game in Game])
        self._game.setCurrentText(like.game.label)
        self._size = named("size", spin_box(SIZE_RANGE[0] - 1, SIZE_RANGE[1]))
        self._size.setSpecialValueText(_("Whatever suits"))
        self._twistiness = QSlider(Qt.Orientation.Horizontal)
        self._twistiness.setMaximum(10)
        self._twistiness.setPageStep(2)
        self._twistiness.setValue(GeneratorOptions.twistiness)
        self._bridge = named("bridge", QCheckBox(_("With a bridge")))
        self._seed = named("seed", spin_box(1, 999_999))
        self._seed.setToolTip(_("The same wishes and seed give the same circuits."))
        self._rank = named("rank", QCheckBox(_("Rank them by a short playtest")))
        self._rank.setToolTip(
            _("Marks for a fair grid, finishers, lead changes, close finishes and sound corners.")
        )
        self._rank.toggled.connect(self._rank_toggled)
        more = named("more", QPushButton(_("Show me others"), autoDefault=False))
        more.clicked.connect(self._seed.stepUp)
        form.addRow(_("Game"), self._game)
        self._constraints = ConstraintRows(self, form, self._like)
        form.addRow(_("Segments"), self._size)
        form.addRow(_("Twistiness"), self._twistiness)
        form.addRow("", self._bridge)
        form.addRow(_("Seed"), self._seed)
        for widget in more, self._rank, self._bar, self.note:
            form.addRow(widget)
        for number in self._size, self._twistiness, self._seed:
            number.valueChanged.connect(self._options_changed)
        self._game.currentIndexChanged.connect(self._options_changed)
        self._bridge.toggled.connect(self._options_changed)
        return panel

    def _options_changed(self) -> None:
        self._use.setEnabled(False)
        self._work.stop()
        self._pause.start()

    def _design(self) -> None:
        like, game = self._like.track, list(Game)[self._game.currentIndex()]
        if game is not like.game:
            like = replace(like, game=game, house_rules=standard_rules(game))
        options = GeneratorOptions(
            size=self._size.value() if self._size.value() >= SIZE_RANGE[0] else None,
            twistiness=self._twistiness.value(),
            bridge=self._bridge.isChecked(),
            seed=self._seed.value(),
        )
        self._start(_("Designing circuits…"), partial(_generate_entries, like, options))

    def _rank_toggled(self, ranking: bool) -> None:
        if not self._use.isEnabled():
            return  # new circuits are on their way
        if ranking:
            tracks = [entry.track for entry in self.entries]
            message = _("Racing on each circuit… You need not wait to choose one.")
            self._start(message, partial(_rank_entries, tracks))
        else:
            self._options_changed()

    def _start(self, message: str, work: Callable[[Progress], Sequence[GalleryEntry]]) -> None:
        self._work.start(work)
        self._bar.show()
        self._show_note(message)

    def _show_progress(self, done: int, total: int) -> None:
        self._bar.setMaximum(total)
        self._bar.setValue(done)

    def _notice_failure(self) -> None:
        if error := self._work.error:
            self._show_entries(())
            self._show_note(error, BAD)

    def _show_entries(self, entries: Sequence[GalleryEntry]) -> None:
        was_ranking = self._use.isEnabled()
        # A circuit picked during the ranking stays picked.
        picked = self.track if was_ranking and self.list.currentRow() > 0 else None
        self.entries = entries
        self._show_note(shortfall_text(len(entries)) if len(entries) < DEFAULT_COUNT else "")
        if was_ranking and self.entries:
            self._show_note(_("The best come first. A few points either way are only luck."))
        self._bar.hide()
        self.list.clear()
        for entry in self.entries:
            self.list.addItem(self._item(entry))
        tracks = [entry.track for entry in self.entries]
        self.list.setCurrentRow(tracks.index(picked) if picked in tracks else 0)
        self._use.setEnabled(bool(self.entries))
        if self._rank.isChecked() and not was_ranking:
            self._rank_toggled(True)

    def _item(self, entry: GalleryEntry) -> QListWidgetItem:
        analysis = analyse_uncached(entry.track)
        lap, segments, size = measurements(analysis)
        lines = (
            [size, f"{segments} · {lap}"] if entry.track.table_mm else [f"{segments} · {size}", lap]
        )
        drawing = route_map(analysis)
        map_ = render_pixmap(
            drawing, _THUMBNAIL, self.devicePixelRatioF(), drawing.bounds.grown(40)
        )
        icon = QIcon(map_)
        icon.addPixmap(map_, QIcon.Mode.Selected)
        return QListWidgetItem(icon, "\n".join(filter(None, [*lines, entry.remark])))

    def _refuse(self, message: str) -> None:
        self._was_refused = True
        self._show_note(message, BAD)

    def _show_note(self, message: str, colour: str | None = None) -> None:
        self.note.setText(message)
        tint(self.note, colour)


def ask_for_circuit(parent: QWidget, like: Track | None = None) -> Track | None:
    """Show the gallery, whose options begin with the game, box and table of `like`."""
    dialog = GalleryDialog(parent, like or empty_track(DEFAULT_GAME))
    track = dialog.track if dialog.exec() else None
    dialog.deleteLater()
    return track
