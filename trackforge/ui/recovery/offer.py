"""Offer back the work that a killed trackforge left."""

from functools import partial
from typing import TYPE_CHECKING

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
from trackforge.ui.recovery.lockers import Locker
from trackforge.ui.recovery.orphans import Orphan, read_orphans
from trackforge.ui.recovery.work import restore
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets import heading, label, message_box, named

if TYPE_CHECKING:
    from trackforge.ui.window import MainWindow

_Role = QDialogButtonBox.ButtonRole


def offer(window: "MainWindow", autosave: Autosave, lockers: list[Locker]) -> None:
    """Whatever is neither recovered nor discarded waits for the next time."""
    waiting = set(lockers)
    try:
        chosen = _choose(window, lockers)
        if chosen and chosen.draft and window.guard.may_drop_all():
            restore(window, chosen.draft)
            autosave.adopt(chosen.locker, chosen.draft)
            waiting.remove(chosen.locker)
    finally:
        for locker in waiting:
            locker.release()


def _choose(parent: QWidget, lockers: list[Locker]) -> Orphan | None:
    orphans = run_with_progress(
        parent, _("Looking for unsaved work…"), partial(read_orphans, lockers)
    )
    if not orphans:
        return None
    dialog = RecoveryDialog(parent, orphans)
    chosen = dialog.chosen if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class RecoveryDialog(QDialog):
    def __init__(self, parent: QWidget, orphans: list[Orphan]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Recover unsaved work"))
        self._orphans = orphans
        self._list = named("orphans", QListWidget())
        self._list.setAccessibleName(_("Unsaved work"))
        self._list.setSpacing(5)
        self._list.setAlternatingRowColors(True)
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.addItems(["\n".join([o.title, o.when, *o.notes]) for o in orphans])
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
    def chosen(self) -> Orphan:
        return self._orphans[self._list.currentRow()]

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
        self.chosen.locker.empty()
        if len(self._orphans) == 1:
            self.reject()
            return
        row = self._list.currentRow()
        self._list.takeItem(row)
        del self._orphans[row]
        self._refresh()
