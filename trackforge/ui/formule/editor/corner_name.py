"""The form's row for the name of a Formule corner."""

from trackforge.base.i18n import _
from trackforge.track.formule.corner_names import corner_segments
from trackforge.track.model import Track
from trackforge.ui.editor.forms.base import show_text
from trackforge.ui.editor.forms.segments import SegmentForm


class CornerNameRow:
    """The segment form's row that names a corner. It shows while only its bends are selected."""

    def __init__(self, form: SegmentForm) -> None:
        self._form, self._document = form, form.document
        self._name = form.text("bend-name", _("Corner's name"), self._named)
        self._name.setToolTip(_("It is printed on a sign beside the corner."))

    def refresh(self) -> None:
        bends = self._bends()
        show_text(self._name, self._document.track.artwork.corner_name(bends))
        self._form.rows.setRowVisible(self._name, bool(bends))

    def hide(self) -> None:
        self._form.rows.setRowVisible(self._name, False)

    def _bends(self) -> list[int]:
        selected = self._document.selected_segments
        corners = corner_segments(self._document.analysis.lap)
        return next((bends for bends in corners if selected and selected.issubset(bends)), [])

    def _named(self, name: str) -> Track:
        return self._document.track.with_corner_name(self._bends(), name)
