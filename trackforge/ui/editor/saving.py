"""Save the document, and ask before losing it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.tracks import save_track
from trackforge.ui.editor.document import Document
from trackforge.ui.file_dialogs import ask_to_save
from trackforge.ui.settings import remember_file
from trackforge.ui.widgets import save_or_discard, warn


def document_name(document: Document) -> str:
    return document.path.stem if document.path else document.track.name or _("Untitled")


def save(parent: QWidget, document: Document, path: Path | None) -> bool:
    """With no path, ask for one."""
    path = path or ask_to_save(
        parent, _("Save the track"), _("Tracks"), TRACK_SUFFIX, document_name(document)
    )
    if path is None:
        return False
    try:
        save_track(document.track, path)
    except InputError as error:
        warn(parent, str(error))
        return False
    document.mark_saved(path)
    remember_file(path)
    return True


def may_discard(parent: QWidget, document: Document) -> bool:
    if not document.is_modified:
        return True
    question = _("Save the changes to “{name}”?").format(name=document_name(document))
    return save_or_discard(parent, question, lambda: save(parent, document, document.path))
