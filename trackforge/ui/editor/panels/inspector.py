"""The column to the right of the board."""

from collections.abc import Mapping
from itertools import chain

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.drawing.checks import board_findings
from trackforge.track.edits.routing import has_choices
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.editor.forms.track import TrackForm
from trackforge.ui.editor.game import GameEditor
from trackforge.ui.editor.panels.findings import FindingsPanel
from trackforge.ui.editor.panels.routes import RoutesPanel
from trackforge.ui.editor.playtest.panel import PlaytestPanel
from trackforge.ui.editor.tools.objects import SHARED_OBJECT_KINDS
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.widgets.basic import heading
from trackforge.ui.widgets.columns import SideColumn

_CHARACTERS, _PLAYTEST_CHARACTERS = 41, 60


class InspectorPanel(SideColumn):
    """The column that holds the playtest, the routes, one form at a time and the findings."""

    def __init__(
        self,
        document: TrackDocument,
        toolbox: Toolbox,
        games: Mapping[Game, GameEditor],
        playtest: PlaytestPanel,
        routes: RoutesPanel,
        findings: FindingsPanel,
    ) -> None:
        content = QWidget()
        column = QVBoxLayout(content)
        super().__init__(content, _CHARACTERS)
        self._document, self._toolbox = document, toolbox
        self._playtest, self._routes = playtest, routes
        self._track_form = TrackForm(document)
        kinds = chain(SHARED_OBJECT_KINDS, *(editor.object_kinds for editor in games.values()))
        self._selection_forms = {kind.selection: kind.form(document) for kind in kinds}
        self._tool_forms = {
            tool: form for tool in toolbox.tools.values() if (form := tool.create_form())
        }
        self._forms = self._track_form, *self._selection_forms.values(), *self._tool_forms.values()
        title = heading(_("Findings"))
        title.setContentsMargins(0, 8, 0, 0)
        self._findings = title, findings
        column.setContentsMargins(8, 6, 6, 0)
        column.addWidget(playtest, 2)
        column.addWidget(routes)
        for form in self._forms:
            for game, editor in games.items():
                if rows := editor.add_rows(form):
                    form.add_game_rows(game, rows)
            column.addWidget(form)
            form.hide()
        column.addWidget(title)
        column.addWidget(findings, 1)

    def refresh(self) -> None:
        """A playtest takes the column, but leaves room for what is selected and for findings."""
        testing, current = self._playtest.is_open, self._current_form()
        for form in self._forms:
            if form is not current:
                form.hide()
        current.refresh()
        current.setVisible(not testing or current is not self._track_form)
        self._routes.setVisible(not testing and has_choices(self._document.track))
        for widget in self._findings:
            widget.setVisible(not testing or bool(board_findings(self._document.analysis)))
        self._findings[1].set_compact(testing)
        self.set_characters(_PLAYTEST_CHARACTERS if testing else _CHARACTERS)

    def _current_form(self) -> EditorForm:
        if form := self._tool_forms.get(self._toolbox.tool):
            return form
        selection = self._document.selection
        form = self._selection_forms.get(type(selection))
        return form if form and selection else self._track_form
