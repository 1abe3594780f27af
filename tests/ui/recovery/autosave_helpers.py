"""What lies in the recovery folder, and answers to the offer of it."""

import os

from PySide6.QtWidgets import QListWidget, QPushButton

from trackforge.files.autosave import load_draft, save_draft
from trackforge.ui.recovery.autosave_dirs import AutosaveDir
from trackforge.ui.recovery.dialog import RecoveryDialog


def drafts(recovery_dir):
    return [load_draft(path) for path in recovery_dir.glob("*/autosave.json")]


def leftover_files(recovery_dir):
    return sorted(recovery_dir.glob("*"))


def leave_autosave(recovery_dir, draft, time=None):
    """As a killed trackforge would."""
    autosave_dir = AutosaveDir.new(recovery_dir)
    autosave_dir.prepare()
    save_draft(draft, autosave_dir.file)
    if time:
        os.utime(autosave_dir.file, (time, time))
    autosave_dir.release()
    return autosave_dir.file


def rows(dialog):
    listed = dialog.findChild(QListWidget)
    return [listed.item(row).text() for row in range(listed.count())]


def choosing(button, row=0, heard=None):
    def reply(dialog):
        if heard is not None:
            heard.extend(rows(dialog))
        dialog.findChild(QListWidget).setCurrentRow(row)
        dialog.findChild(QPushButton, button).click()

    return RecoveryDialog, reply
