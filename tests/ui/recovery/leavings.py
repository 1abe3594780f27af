"""What lies in the recovery folder, and answers to the offer of it."""

import os

from PySide6.QtWidgets import QListWidget, QPushButton

from trackforge.files.drafts import load_draft, save_draft
from trackforge.ui.recovery.lockers import Locker
from trackforge.ui.recovery.offer import RecoveryDialog


def drafts(home):
    return [load_draft(path) for path in home.glob("*/autosave.json")]


def litter(home):
    return sorted(home.glob("*"))


def leave(home, draft, time=None):
    """As a killed trackforge would."""
    locker = Locker.new(home)
    locker.prepare()
    save_draft(draft, locker.file)
    if time:
        os.utime(locker.file, (time, time))
    locker.release()
    return locker.file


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
