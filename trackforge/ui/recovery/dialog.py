"""The dialog that offers back the work that a killed trackforge left."""

import logging
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.ui.recovery.autosave import Autosave
from trackforge.ui.recovery.autosave_dirs import AutosaveDir
from trackforge.ui.recovery.recoverable import RecoverableWork, read_recoverable
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.messages import message_box
from trackforge.ui.window.main_window import MainWindow

_Role = QDialogButtonBox.ButtonRole

_log = logging.getLogger(__name__)


def offer_to_recover(
    window: MainWindow, autosave: Autosave, autosave_dirs: list[AutosaveDir]
) -> None:
    """Offer the work in these folders, and restore what the user chooses.

    Whatever is neither recovered nor discarded waits for the next time.
    """
    waiting = set(autosave_dirs)
    try:
        chosen = _choose(window, autosave_dirs)
        if chosen and chosen.draft and window.guard.may_drop_all():
            window.restore(chosen.draft)
            autosave.adopt(chosen.autosave_dir, chosen.draft)
            waiting.remove(chosen.autosave_dir)
            _log.info("Recovered %s", chosen.autosave_dir.file)
    finally:
        for autosave_dir in waiting:
            autosave_dir.release()


def _choose(parent: QWidget, autosave_dirs: list[AutosaveDir]) -> RecoverableWork | None:
    recoverable = run_with_progress(
        parent, _("Looking for unsaved work…"), partial(read_recoverable, autosave_dirs)
    )
    if not recoverable:
        return None
    dialog = RecoveryDialog(parent, recoverable)
    chosen = dialog.chosen if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class RecoveryDialog(QDialog):
    """A list of unsaved work, each item of which can be recovered or discarded."""

    manual_page = "recovery.md"

    def __init__(self, parent: QWidget, recoverable: list[RecoverableWork]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Recover unsaved work"))
        self._recoverable = recoverable
        self._list = named("recoverable", QListWidget())
        self._list.setAccessibleName(_("Unsaved work"))
        self._list.setSpacing(5)
        self._list.setAlternatingRowColors(True)
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.addItems(["\n".join([o.title, o.when, *o.notes]) for o in recoverable])
        self._recover = named("recover", QPushButton(_("&Recover")))
        discard = named("discard", QPushButton(_("&Discard…")))
        buttons = QDialogButtonBox()
        buttons.addButton(self._recover, _Role.AcceptRole)
        buttons.addButton(discard, _Role.DestructiveRole)
        buttons.addButton(named("later", QPushButton(_("Decide &later"))), _Role.RejectRole)

        layout = QVBoxLayout(self)
        layout.addWidget(heading(_("trackforge closed before this work was saved"), 1.15))
        layout.addWidget(self._list)
        hint = _("Whatever you leave here is kept under File → Recover unsaved work.")
        layout.addWidget(label(hint, wrap=True))
        layout.addWidget(buttons)
        self.resize(600, 340)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        discard.clicked.connect(self._discard)
        self._list.itemDoubleClicked.connect(self._recover.click)
        self._list.currentRowChanged.connect(self._refresh)
        self._list.setCurrentRow(0)
        self._recover.setDefault(True)

    @property
    def chosen(self) -> RecoverableWork:
        return self._recoverable[self._list.currentRow()]

    def _refresh(self) -> None:
        self._recover.setEnabled(self.chosen.draft is not None)

    def _discard(self) -> None:
        question = _("Discard this work for good?")
        text = f"{question}\n\n{self.chosen.title}\n{self.chosen.when}"
        box, button = message_box(self, text, QMessageBox.Icon.Question), QMessageBox.StandardButton
        box.setStandardButtons(button.Discard | button.Cancel)
        box.setDefaultButton(button.Cancel)
        if box.exec() != button.Discard:
            return
        _log.info("Discarding %s", self.chosen.autosave_dir.file)
        self.chosen.autosave_dir.empty()
        if len(self._recoverable) == 1:
            self.reject()
            return
        row = self._list.currentRow()
        self._list.takeItem(row)
        del self._recoverable[row]
        self._refresh()
