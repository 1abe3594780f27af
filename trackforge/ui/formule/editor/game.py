"""Formule's own part of the editor."""

from trackforge.track.findings import Finding
from trackforge.ui.editor.forms.base import EditorForm, FormRows
from trackforge.ui.editor.forms.segments import SegmentForm
from trackforge.ui.editor.selection import SegmentSelection, Selection
from trackforge.ui.formule.editor.playtest import FormulePlaytestUi
from trackforge.ui.formule.editor.safe_speeds import SafeSpeedRows
from trackforge.ui.formule.house_rules import HOUSE_RULES_FORM


class FormuleEditor:
    """The `GameEditor` of Formule, whose corners and start come printed on the segments."""

    tools = ()
    object_kinds = ()
    house_rules_form = HOUSE_RULES_FORM
    has_race_sheet = False
    playtest = FormulePlaytestUi()

    def add_rows(self, form: EditorForm) -> FormRows | None:
        return SafeSpeedRows(form) if isinstance(form, SegmentForm) else None

    def finding_selection(self, finding: Finding) -> Selection:
        return SegmentSelection(frozenset(finding.segments))

    def closing_advice(self) -> str:
        return ""
