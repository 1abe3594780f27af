"""The list of the names and logos on the hoardings."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QToolButton, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.track.artwork import MAX_HOARDINGS, Bitmap, Hoarding
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.model import Track
from trackforge.ui.editor.decorating import operations
from trackforge.ui.editor.decorating.pictures import PictureUse, ask_for_bitmap
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import show_text
from trackforge.ui.widgets.basic import label, named, push_button

_LOGO = QSize(150, 26)


class HoardingList(QWidget):
    """A row for each advertiser, and the buttons that add one."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__()
        self._document = document
        self._note = label(_("They show the track's name and any sponsor's."), wrap=True)
        self._rows = [_HoardingRow(index) for index in range(MAX_HOARDINGS)]
        self._adding = (
            push_button("add-name", _("Add a name"), self._add_name),
            push_button("add-logo", _("Add a logo…"), self._add_logo),
        )
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._note)
        for index, row in enumerate(self._rows):
            row.name.textEdited.connect(partial(self._rename, index))
            row.remove.clicked.connect(partial(self._remove, index))
            column.addWidget(row)
        for button in self._adding:
            buttons.addWidget(button)
        column.addLayout(buttons)

    def refresh(self) -> None:
        hoardings = self._document.track.artwork.hoardings
        self._note.setVisible(not hoardings)
        for index, row in enumerate(self._rows):
            row.setVisible(index < len(hoardings))
        for row, hoarding in zip(self._rows, hoardings, strict=False):
            row.show_hoarding(hoarding)
        for button in self._adding:
            button.setEnabled(len(hoardings) < MAX_HOARDINGS)

    def _add_name(self) -> None:
        operations.add_hoarding(self._document, Hoarding())
        self._rows[len(self._document.track.artwork.hoardings) - 1].name.setFocus()

    def _add_logo(self) -> None:
        if logo := ask_for_bitmap(self, PictureUse.HOARDING):
            operations.add_hoarding(self._document, Hoarding(logo=logo))

    def _rename(self, index: int, name: str) -> None:
        def change() -> Track:
            hoardings = list(self._document.track.artwork.hoardings)
            hoardings[index] = replace(hoardings[index], name=name)
            return with_artwork(self._document.track, hoardings=tuple(hoardings))

        self._document.edit(_("A name on the hoardings"), change, typing=True)

    def _remove(self, index: int, _checked: bool = False) -> None:
        old = self._document.track.artwork.hoardings
        kept = old[:index] + old[index + 1 :]
        operations.change_artwork(self._document, _("Hoardings"), hoardings=kept)


class _HoardingRow(QWidget):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.name = named(f"hoarding-{index}", QLineEdit(maxLength=MAX_NAME_LENGTH))
        self.name.setAccessibleName(_("A name on the hoardings"))
        self.remove = named(f"remove-hoarding-{index}", QToolButton(autoRaise=True))
        self.remove.setText("✕")
        self.remove.setToolTip(_("Remove"))
        self.remove.setAccessibleName(_("Remove"))
        self._picture = QLabel()
        self._logo: Bitmap | None = None
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.name, 1)
        row.addWidget(self._picture, 1)
        row.addWidget(self.remove)

    def show_hoarding(self, hoarding: Hoarding) -> None:
        self.name.setVisible(hoarding.logo is None)
        self._picture.setVisible(hoarding.logo is not None)
        show_text(self.name, hoarding.name)
        if hoarding.logo and hoarding.logo != self._logo:
            self._logo, whole, ratio = hoarding.logo, QPixmap(), self.devicePixelRatioF()
            whole.loadFromData(hoarding.logo.content)
            small = whole.scaled(
                _LOGO * ratio,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            small.setDevicePixelRatio(ratio)
            self._picture.setPixmap(small)
