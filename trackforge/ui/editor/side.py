"""The column right of the board, and which of its parts show."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.track.checks import check
from trackforge.track.edits.routing import has_choices
from trackforge.ui.columns import SideColumn
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.findings import Findings
from trackforge.ui.editor.forms import CornerForm, Form, PaintForm, SelectionForm, TrackForm
from trackforge.ui.editor.playtest.panel import Playtest
from trackforge.ui.editor.routes import RoutesPanel
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.widgets import heading

_CHARACTERS, _FOR_A_PLAYTEST = 41, 60


class Side:
    def __init__(
        self,
        document: Document,
        toolbox: Toolbox,
        playtest: Playtest,
        routes: RoutesPanel,
        findings: Findings,
    ) -> None:
        self._document, self._toolbox = document, toolbox
        self._playtest, self._routes = playtest, routes
        self._track, self._selection = TrackForm(document), SelectionForm(document)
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
            part.setVisible(not testing or bool(check(self._document.survey)))
        self.column.set_characters(_FOR_A_PLAYTEST if testing else _CHARACTERS)

    def _current_form(self) -> Form:
        if self._toolbox.tool is self._toolbox.paint_lanes:
            return self._paint
        if self._document.state.corner is not None:
            return self._corner
        return self._selection if self._document.selection else self._track
