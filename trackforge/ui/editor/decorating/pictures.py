"""The asking for a picture and for what to do with it, and its reading in the background."""

from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCommandLinkButton, QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from trackforge.base.i18n import N_, _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress
from trackforge.files.pictures import (
    BACKGROUND_LIMITS,
    LOGO_LIMITS,
    OBJECT_LIMITS,
    bitmap_from,
    read_bitmap,
)
from trackforge.track.artwork import Bitmap
from trackforge.ui.desktop.file_dialogs import ask_to_open
from trackforge.ui.desktop.file_drop import ARTWORK_SUFFIXES
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.messages import warn
from trackforge.ui.widgets.theme import set_icon


class PictureUse(Enum):
    """What a picture can be on a board."""

    OBJECT = auto()
    BACKGROUND = auto()
    HOARDING = auto()
    MAP = auto()


_LIMITS = {
    PictureUse.OBJECT: OBJECT_LIMITS,
    PictureUse.BACKGROUND: BACKGROUND_LIMITS,
    PictureUse.HOARDING: LOGO_LIMITS,
}
_CHOICES = {
    PictureUse.OBJECT: (
        "picture",
        N_("Put it on the board"),
        N_("A logo or a photo that you can move, turn and scale."),
    ),
    PictureUse.BACKGROUND: (
        "decorate",
        N_("Use it as the background"),
        N_("It covers all the ground under the circuit."),
    ),
    PictureUse.HOARDING: (
        "race",
        N_("Show it on the hoardings"),
        N_("A sponsor's logo, repeated along the road."),
    ),
    PictureUse.MAP: (
        "trace",
        N_("Trace a circuit from it"),
        N_("A map or an outline to follow. It is not printed."),
    ),
}


class PictureUseDialog(QDialog):
    """A dialog that asks what a dropped picture is for."""

    manual_page = "decorating.md"

    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Picture"))
        self.use: PictureUse | None = None
        column = QVBoxLayout(self)
        column.addWidget(label(_("What is {file} for?").format(file=path.name), wrap=True))
        for use, (icon, text, description) in _CHOICES.items():
            button = named(f"use-{use.name.lower()}", QCommandLinkButton(_(text), _(description)))
            set_icon(button, icon)
            button.clicked.connect(partial(self._choose, use))
            column.addWidget(button)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        column.addWidget(buttons)
        self.setMinimumWidth(62 * self.fontMetrics().averageCharWidth())

    def _choose(self, use: PictureUse, _checked: bool = False) -> None:
        self.use = use
        self.accept()


def ask_for_use(parent: QWidget, path: Path) -> PictureUse | None:
    dialog = PictureUseDialog(parent, path)
    dialog.exec()
    dialog.deleteLater()
    return dialog.use


def ask_for_bitmap(parent: QWidget, use: PictureUse) -> Bitmap | None:
    path = ask_to_open(parent, _("Choose a picture"), _("Pictures"), *ARTWORK_SUFFIXES)
    return import_bitmap(parent, path, use) if path else None


def import_bitmap(parent: QWidget, source: Path | bytes, use: PictureUse) -> Bitmap | None:
    """Read a file or its content. Return None if the user cancels or saw an error."""
    links: list[str] = []

    def work(progress: Progress) -> Bitmap:
        if isinstance(source, Path):
            bitmap = read_bitmap(source, _LIMITS[use], links.append)
        else:
            bitmap = bitmap_from(source, _LIMITS[use], links.append)
        progress(1, 1)  # the reader reports nothing, so only now can a cancellation take effect
        return bitmap

    picture = run_with_progress(parent, _("Reading the file…"), work)
    if picture and links:
        message = _(
            "Part of this picture is missing, because the SVG only links to “{link}”. "
            "Embed that in your drawing program, and add the picture again."
        )
        warn(parent, message.format(link=excerpt(links[0], 80)))
    return picture
