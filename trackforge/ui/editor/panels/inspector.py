"""The column right of the board, and which of its parts show."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.track.checks import check
from trackforge.track.edits.routing import has_choices
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import (
    CornerForm,
    EditorForm,
    PaintForm,
    SegmentForm,
    TrackForm,
)
from trackforge.ui.editor.panels.findings import FindingsPanel
from trackforge.ui.editor.panels.routes import RoutesPanel
from trackforge.ui.editor.playtest.panel import PlaytestPanel
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.widgets.basic import heading
from trackforge.ui.widgets.columns import SideColumn

_CHARACTERS, _PLAYTEST_CHARACTERS = 41, 60


class InspectorPanel:
    def __init__(
        self,
        document: TrackDocument,
        toolbox: Toolbox,
        playtest: PlaytestPanel,
        routes: RoutesPanel,
        findings: FindingsPanel,
    ) -> None:
        self._document, self._toolbox = document, toolbox
        self._playtest, self._routes = playtest, routes
        self._track, self._selection = TrackForm(document), SegmentForm(document)
        self._corner, self._paint = CornerForm(document), PaintForm(document, toolbox.paint_lanes)
        self._forms = self._track, self._selection, self._corner, self._paint
        title = heading(_("Findings"))
        title.setContentsMargins(0, 8, 0, 0)
        self._findings = title, findings
        content = QWidget()
        parts = QVBoxLayout(content)
        parts.setContentsMargins(8, 6, 6, 0)
        parts.addWidget(playtest, 2)
        parts.addWidget(routes)
        for form in self._forms:
            parts.addWidget(form)
            form.hide()
        parts.addWidget(title)
        parts.addWidget(findings, 1)
        self.column = SideColumn(content, _CHARACTERS)

    def refresh(self) -> None:
        """A playtest takes the column, but leaves room for what is selected and for findings."""
        testing, current = self._playtest.is_open, self._current_form()
        for form in self._forms:
            if form is not current:
                form.hide()
        current.refresh()
        current.setVisible(not testing or current is not self._track)
        self._routes.setVisible(not testing and has_choices(self._document.track))
        for part in self._findings:
            part.setVisible(not testing or bool(check(self._document.analysis)))
        self.column.set_characters(_PLAYTEST_CHARACTERS if testing else _CHARACTERS)

    def _current_form(self) -> EditorForm:
        if self._toolbox.tool is self._toolbox.paint_lanes:
            return self._paint
        if self._document.state.corner is not None:
            return self._corner
        return self._selection if self._document.selection else self._track
