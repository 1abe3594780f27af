"""GP's own part of the editor."""

from trackforge.base.i18n import _
from trackforge.track.findings import Finding
from trackforge.ui.editor.forms.base import EditorForm, FormRows
from trackforge.ui.editor.forms.segments import SegmentForm
from trackforge.ui.editor.forms.track import TrackForm
from trackforge.ui.editor.selection import SegmentSelection, Selection
from trackforge.ui.gp.editor.corner_tool import CornerTool
from trackforge.ui.gp.editor.corners import CORNERS, CornerSelection
from trackforge.ui.gp.editor.form_rows import RoadRows, TermsRows
from trackforge.ui.gp.editor.paint_tool import PaintTool
from trackforge.ui.gp.editor.playtest import GpPlaytestUi
from trackforge.ui.gp.editor.start_line_tool import StartLineTool
from trackforge.ui.gp.house_rules import HOUSE_RULES_FORM


class GpEditor:
    """The `GameEditor` of GP, in which users mark corners, the start line and lanes' colours."""

    tools = CornerTool, StartLineTool, PaintTool
    object_kinds = (CORNERS,)
    house_rules_form = HOUSE_RULES_FORM
    has_race_sheet = True
    playtest = GpPlaytestUi()

    def add_rows(self, form: EditorForm) -> FormRows | None:
        match form:
            case TrackForm():
                return TermsRows(form)
            case SegmentForm():
                return RoadRows(form)
        return None

    def finding_selection(self, finding: Finding) -> Selection:
        if finding.corner is not None:
            return CornerSelection(finding.corner)
        return SegmentSelection(frozenset(finding.segments))

    def closing_advice(self) -> str:
        return _("Now mark the new bends that should be corners.")
