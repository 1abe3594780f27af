"""The printouts that are read and not played on: the race sheet and a playtest's report."""

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page, numbered_sheets
from trackforge.track.model import Track


def race_sheet_pages(track: Track, options: ExportOptions, _progress: Progress) -> list[Page]:
    sheet = GAME_EXPORTS[track.game].race_sheet(track, options.race)
    return numbered_sheets(sheet.pages(options.paper))


def playtest_pages(track: Track, options: ExportOptions, progress: Progress) -> list[Page]:
    from trackforge.export.playtest_report import report_pages

    if options.playtest is None:
        raise InputError(_("There is no playtest to print. `trackforge playtest -o` writes one."))
    return numbered_sheets(report_pages(track, options.playtest, options.paper, progress))
