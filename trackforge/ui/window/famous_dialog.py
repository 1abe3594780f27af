"""The gallery of the famous circuits that ship with trackforge."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.units import format_size
from trackforge.files.examples import famous_credit, famous_paths
from trackforge.files.tracks import load_track
from trackforge.track.games import analyse_uncached
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import fit_screen, label, named
from trackforge.ui.window.thumbnails import SceneryThumbnails, quick_thumbnail

_PICTURE = QSize(250, 130)


class _BoardPreview(NamedTuple):
    """A circuit as the gallery shows it."""

    picture: QImage
    caption: str


def _preview(path: Path, pixel_ratio: float, _progress: Progress) -> _BoardPreview:
    track = load_track(path)
    analysis = analyse_uncached(track)
    return _BoardPreview(
        quick_thumbnail(path, analysis, _PICTURE, pixel_ratio),
        f"{track.name}\n{track.game.label} · {format_size(*analysis.true_size_mm)}",
    )


class FamousCircuitsDialog(QDialog):
    """A dialog that pictures the famous circuits, and lets the user choose one to open.

    The pictures are drawn one by one on another thread. Each can be chosen as soon as it appears.
    """

    manual_page = "famous.md"

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Famous circuits"))
        self._paths = list(famous_paths().values())
        self._drawing: TaskRunner[_BoardPreview] = TaskRunner(self, self._add)
        self.finished.connect(self._drawing.stop)
        self._thumbnails = SceneryThumbnails(self, _PICTURE)
        self._thumbnails.drawn.connect(self._set_picture)
        self.finished.connect(self._thumbnails.stop)
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setIconSize(_PICTURE)
        self.list.setSpacing(16)
        self.list.setAccessibleName(_("Circuits"))
        self.list.itemDoubleClicked.connect(self.accept)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._open = named(
            "open-famous", buttons.addButton(_("Open"), QDialogButtonBox.ButtonRole.AcceptRole)
        )
        self._open.setEnabled(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        bottom = QHBoxLayout()
        bottom.addWidget(named("credit", label(famous_credit(), wrap=True)), 1)
        bottom.addWidget(buttons, 0, Qt.AlignmentFlag.AlignBottom)
        layout = QVBoxLayout(self)
        layout.addWidget(self.list, 1)
        layout.addLayout(bottom)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self._open.setDefault(True)
        self.list.setFocus()
        fit_screen(self, 1170, 640)
        self._draw_next()

    @property
    def path(self) -> Path:
        return self._paths[self.list.currentRow()]

    def _draw_next(self) -> None:
        if waiting := self._paths[self.list.count() :]:
            self._drawing.start(partial(_preview, waiting[0], self.devicePixelRatioF()))
        else:
            self._thumbnails.start(self._paths, self.devicePixelRatioF())

    def _set_picture(self, path: Path, image: QImage) -> None:
        picture = QPixmap.fromImage(image)
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
        self.list.item(self._paths.index(path)).setIcon(icon)

    def _add(self, preview: _BoardPreview) -> None:
        self.list.addItem(preview.caption)
        self._set_picture(self._paths[self.list.count() - 1], preview.picture)
        if self.list.count() == 1:
            self.list.setCurrentRow(0)
            self._open.setEnabled(True)
        self._draw_next()


def ask_for_famous_circuit(parent: QWidget) -> Path | None:
    dialog = FamousCircuitsDialog(parent)
    path = dialog.path if dialog.exec() else None
    dialog.deleteLater()
    return path
