"""The dialogs that export a race sheet or a race's results."""

import logging
from dataclasses import replace

from PySide6.QtWidgets import QMessageBox, QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.engine.race import Race
from trackforge.engine.words import race_title
from trackforge.export.race_sheet import export_race_sheet, race_sheet_messages, require_race_sheet
from trackforge.files.races import SavedRace
from trackforge.files.results import save_results
from trackforge.track.code.omissions import omissions
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import ask_to_save
from trackforge.ui.desktop.spreadsheets import ask_to_save_table, local_separator
from trackforge.ui.printing.paper import local_paper
from trackforge.ui.saving.sharing import offer_track_file
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.messages import message_box, warn

_log = logging.getLogger(__name__)


def ask_to_export_sheet(parent: QWidget, track: Track, saved: SavedRace | None = None) -> None:
    try:
        require_race_sheet(track)
    except InputError as error:
        warn(parent, str(error))
        return
    saved = copy_of(saved) if saved else None
    name = _file_name(_("Race sheet"), track, saved)
    path = ask_to_save(parent, _("Export the race sheet"), "PDF", ".pdf", name)
    if path is None:
        return
    paper = local_paper()

    def work(progress: Progress) -> list[str]:
        missing = export_race_sheet(
            track, path, paper, saved, progress, refuse_missing_letters=True
        )
        _log.info("Exported the race sheet to %s", path)
        return race_sheet_messages(track, saved, path, missing)

    lines = run_with_progress(parent, _("Exporting the race sheet…"), work)
    if lines and omissions(analyse(track)):
        offer_track_file(parent, track, "\n\n".join(lines))
    else:
        _show_report(parent, lines)


def ask_to_export_results(parent: QWidget, saved: SavedRace) -> None:
    saved, name = copy_of(saved), _file_name(_("Results"), saved.track, saved)
    path = ask_to_save_table(parent, _("Export the results"), name)
    if path is None:
        return

    separator = local_separator()

    def work(_progress: Progress) -> list[str]:
        save_results(saved, path, separator)
        _log.info("Exported the results to %s", path)
        return [_("Wrote the results to {file}.").format(file=path)]

    _show_report(parent, run_with_progress(parent, _("Exporting the results…"), work))


def copy_of(saved: SavedRace) -> SavedRace:
    """Copy a race, since computer drivers may go on racing behind a dialog."""
    race: Race = saved.race
    return replace(saved, race=type(saved.race).replay(race.setup, race.actions))


def _file_name(what: str, track: Track, saved: SavedRace | None) -> str:
    title = race_title(saved.race.setup) if saved else ""
    return " – ".join(filter(None, [what, title, track.name]))


def _show_report(parent: QWidget, lines: list[str] | None) -> None:
    if lines:
        message_box(parent, "\n\n".join(lines), QMessageBox.Icon.Information).exec()
