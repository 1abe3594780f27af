"""The form for the picture under the board."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QSlider

from trackforge.base.i18n import _
from trackforge.track.edits.underlay import set_picture
from trackforge.track.underlay import OPACITY_RANGE
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.widgets.basic import named


class PictureForm(EditorForm):
    """A form that fades or removes the picture."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self.title.setText(_("Picture"))
        self._opacity = named("opacity", QSlider(Qt.Orientation.Horizontal))
        self._opacity.setRange(*OPACITY_RANGE)
        self._opacity.setSingleStep(5)
        self._opacity.valueChanged.connect(self._fade)
        self.rows.addRow(_("Opacity"), self._opacity)
        remove = named("remove-picture", QPushButton(_("Remove the picture")))
        remove.clicked.connect(
            lambda: document.edit(remove.text(), lambda: set_picture(document.track, None))
        )
        self.rows.addRow(remove)

    def refresh(self) -> None:
        if picture := self.document.track.underlay.picture:
            with QSignalBlocker(self._opacity):
                self._opacity.setValue(picture.opacity)

    def _fade(self, opacity: int) -> None:
        track = self.document.track
        if picture := track.underlay.picture:
            faded = set_picture(track, replace(picture, opacity=opacity))
            self.document.edit(_("Fade the picture"), lambda: faded, typing=True)
