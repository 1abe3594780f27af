"""The form that shows while nothing is selected."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from trackforge.base.i18n import _
from trackforge.base.units import format_length, parse_length
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm, show_text
from trackforge.ui.widgets.basic import named


class TrackForm(EditorForm):
    """A form for the track's name and the length of a segment's edge."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self._name = self.text("name", _("Name"), lambda text: replace(document.track, name=text))
        self._edge = named("edge", QLineEdit())
        self._edge.setToolTip(_("A segment's edge. 180 mm suits a car of 20 × 10 mm."))
        self._edge.editingFinished.connect(self._set_edge)
        self.rows.addRow(_("Edge length"), self._edge)

    def refresh(self) -> None:
        track = self.document.track
        self.title.setText(_("{game} track").format(game=track.game.label))
        show_text(self._name, track.name)
        show_text(self._edge, format_length(track.edge_mm))
        self.refresh_game_rows()

    def _set_edge(self) -> None:
        if self._edge.isModified():
            self._edge.setModified(False)
            track, text = self.document.track, self._edge.text()
            self.document.edit(_("Edge length"), lambda: replace(track, edge_mm=parse_length(text)))
            self.refresh()
