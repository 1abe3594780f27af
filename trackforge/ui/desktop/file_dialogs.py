"""The dialogs that ask for a file to open or to write."""

import mimetypes
import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QTreeView, QWidget

from trackforge.base.i18n import _
from trackforge.files.documents import holds_saved_work
from trackforge.ui.settings import working_folder
from trackforge.ui.widgets.messages import warn

_TYPE_COLUMN = 2
_WORK_SUFFIXES = ".track", ".race", ".trackset"


def ask_to_open(
    parent: QWidget, title: str, kind: str, *suffixes: str, folder: Path | None = None
) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    anything = _("All files")
    filters = f"{kind} ({patterns});;{anything} (*)"
    dialog = QFileDialog(parent, title, str(folder or working_folder()), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_to_save(
    parent: QWidget, title: str, kind: str, suffix: str, name: str, *others: tuple[str, str]
) -> Path | None:
    """Ask for a file to write, and return None if the user cancels.

    `others` are further kinds of file to offer, each with its suffix.

    A track, a race or a set always gets its own suffix, and an export never replaces one.
    """
    is_export = suffix not in _WORK_SUFFIXES
    filters = {f"{words} (*{end})": end for words, end in ((kind, suffix), *others)}
    suffixes = {*filters.values(), *(mimetypes.types_map if is_export else ())}
    offered = working_folder() / (as_file_name(name) + suffix)
    while True:
        dialog = QFileDialog(parent, title, str(offered.parent), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.filterSelected.connect(lambda text, d=dialog: d.setDefaultSuffix(filters[text]))
        dialog.selectFile(offered.name)
        path = _chosen(dialog)
        if path is None:
            return None
        if path.suffix.lower() not in suffixes:
            # Qt takes the end of "1. kolo" for a suffix, and so has not asked about replacing this.
            offered = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
            if not os.path.lexists(offered):
                return offered
        elif is_export and os.path.lexists(path) and holds_saved_work(path):
            message = _("{file} holds a track, a set or a race. Choose another name.")
            warn(parent, message.format(file=path.name))
        else:
            return path


def as_file_name(name: str) -> str:
    """Replace the characters that some system forbids in a file's name."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name)[:80]


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    """Return a new file's path in a folder that is made if need be. A taken name is numbered."""
    with suppress(OSError):  # writing the file will then fail, and say why
        folder.mkdir(parents=True, exist_ok=True)
    stem = as_file_name(name)
    paths = (folder / (f"{stem} ({n}){suffix}" if n > 1 else stem + suffix) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _chosen(dialog: QFileDialog) -> Path | None:
    # Qt's own Czech lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    if details := dialog.findChild(QTreeView, "treeView"):  # A system's own dialog has none.
        details.hideColumn(_TYPE_COLUMN)  # Qt names folders and types in English.
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
