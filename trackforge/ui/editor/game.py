"""What the editor needs from a game."""

from collections.abc import Sequence
from typing import Protocol

from trackforge.track.findings import Finding
from trackforge.ui.editor.forms.base import EditorForm, FormRows
from trackforge.ui.editor.playtest.game import GamePlaytestUi
from trackforge.ui.editor.selection import Selection
from trackforge.ui.editor.tools.base import Tool
from trackforge.ui.editor.tools.objects import ObjectKind
from trackforge.ui.house_rules.section import HouseRulesForm


class GameEditor(Protocol):
    """One game's own part of the editor."""

    @property
    def tools(self) -> Sequence[type[Tool]]:
        """Its own tools, which follow the shared ones in the Track menu and on the toolbar."""

    @property
    def object_kinds(self) -> Sequence[ObjectKind]:
        """Its own kinds of board object, which are offered a press before the shared ones."""

    @property
    def house_rules_form(self) -> HouseRulesForm:
        """Its sections of the house-rules dialog."""

    @property
    def has_race_sheet(self) -> bool:
        """Whether a race sheet can be exported for its tracks."""

    @property
    def playtest(self) -> GamePlaytestUi:
        """Its own part of the playtest panel."""

    def add_rows(self, form: EditorForm) -> FormRows | None:
        """Add its own rows to this form and return them, if it has any for such a form."""

    def finding_selection(self, finding: Finding) -> Selection:
        """Return what a click on the finding selects."""

    def closing_advice(self) -> str:
        """Say what is left to do once the assistant has closed a circuit, if anything is."""
