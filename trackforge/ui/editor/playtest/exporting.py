"""The export of a playtest's report from the editor."""

import logging

from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.export.font import missing_warning
from trackforge.export.playtest_report import export_report
from trackforge.playtest.report import Report
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import ask_to_save
from trackforge.ui.printing.paper import local_paper
from trackforge.ui.tasks import run_with_progress

_log = logging.getLogger(__name__)


def ask_to_export(parent: QWidget, track: Track, report: Report, kind: str) -> str | None:
    """Ask for a PDF or JSON file and write it. Return what to tell the user, if it was written."""
    name = " – ".join(filter(None, [_("Playtest"), track.name]))
    path = ask_to_save(parent, _("Export the playtest"), kind, f".{kind.lower()}", name)
    if path is None:
        return None
    paper = local_paper()

    def work(progress: Progress) -> str:
        missing = export_report(track, report, path, paper, progress)
        _log.info("Exported the playtest to %s", path)
        wrote = _("Wrote the report to {file}.").format(file=path)
        return " ".join([wrote, *missing_warning(missing)])

    return run_with_progress(parent, _("Exporting the playtest…"), work)
