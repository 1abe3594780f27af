"""Formule's own part of the editor."""

from trackforge.track.findings import Finding
from trackforge.ui.editor.forms.base import EditorForm, FormRows
from trackforge.ui.editor.forms.segments import SegmentForm
from trackforge.ui.editor.selection import SegmentSelection, Selection
from trackforge.ui.formule.editor.corner_name import CornerNameRow
from trackforge.ui.formule.editor.playtest import FormulePlaytestUi
from trackforge.ui.formule.editor.safe_speeds import SafeSpeedRows
from trackforge.ui.formule.house_rules import HOUSE_RULES_FORM


class _BendRows:
    def __init__(self, form: SegmentForm) -> None:
        self._parts: tuple[FormRows, ...] = CornerNameRow(form), SafeSpeedRows(form)

    def refresh(self) -> None:
        for part in self._parts:
            part.refresh()

    def hide(self) -> None:
        for part in self._parts:
            part.hide()


class FormuleEditor:
    """The `GameEditor` of Formule, whose corners and start come printed on the segments."""

    tools = ()
    object_kinds = ()
    house_rules_form = HOUSE_RULES_FORM
    has_race_sheet = False
    playtest = FormulePlaytestUi()

    def add_rows(self, form: EditorForm) -> FormRows | None:
        return _BendRows(form) if isinstance(form, SegmentForm) else None

    def finding_selection(self, finding: Finding) -> Selection:
        return SegmentSelection(frozenset(finding.segments))

    def closing_advice(self) -> str:
        return ""
