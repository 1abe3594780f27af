"""Ask for a file to open or to write."""

import mimetypes
import os
import re
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from trackforge.base.i18n import _
from trackforge.ui.settings import working_folder


def ask_to_open(
    parent: QWidget, title: str, kind: str, *suffixes: str, folder: Path | None = None
) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    anything = _("All files")
    filters = f"{kind} ({patterns});;{anything} (*)"
    dialog = QFileDialog(parent, title, str(folder or working_folder()), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_to_save(parent: QWidget, title: str, kind: str, suffix: str, name: str) -> Path | None:
    offered = working_folder() / (as_file_name(name) + suffix)
    while True:
        dialog = QFileDialog(parent, title, str(offered.parent), f"{kind} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(offered.name)
        path = _chosen(dialog)
        if path is None or path.suffix.lower() in (suffix, *mimetypes.types_map):
            return path
        # Qt takes the end of "1. kolo" for a suffix, and so has not asked about replacing this.
        offered = path.with_name(path.name + suffix)
        if not os.path.exists(offered):  # noqa: PTH110 - Path.exists raises for too long a name
            return offered


def as_file_name(name: str) -> str:
    """Without the characters that some system forbids."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name)[:80]


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    """A path in the folder that no file has: the name, with a number added if it is taken."""
    stem = as_file_name(name)
    paths = (folder / (f"{stem} ({n}){suffix}" if n > 1 else stem + suffix) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _chosen(dialog: QFileDialog) -> Path | None:
    # Qt's own Czech lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
