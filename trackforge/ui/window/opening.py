"""Open a track or a race from its file."""

from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.bundled import examples_folder
from trackforge.files.fingerprint import fingerprint_of
from trackforge.files.races import RACE_SUFFIX
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.saving.unsaved_races import unsaved_races_folder
from trackforge.ui.saving.work import FileType, LoadedFile
from trackforge.ui.settings import remember_file

if TYPE_CHECKING:
    from trackforge.ui.window.main_window import MainWindow


def open_file(window: "MainWindow", path: Path) -> None:
    """A file that cannot be used is refused before any question about unsaved work."""
    if path.suffix.lower() == RACE_SUFFIX:
        _open_race(window, path)
    else:
        _open_track(window, path)


def _open_track(window: "MainWindow", path: Path) -> None:
    loaded = TrackDocument.file_type.read(path)
    if not window.guard.may_drop_all():
        return
    loaded = _as_it_is_now(loaded, TrackDocument.file_type)
    if path.parent == examples_folder():
        window.edit(loaded.content)  # an example is saved under a name of the user's own
    else:
        window.edit(loaded.content, path, loaded.fingerprint)
        remember_file(path)


def _open_race(window: "MainWindow", path: Path) -> None:
    """The race's track goes into the editor, unless it is there already."""
    from trackforge.ui.play.session import RaceSession

    loaded, guard = RaceSession.file_type.read(path), window.guard
    track_stays = bool(guard.open_work()) and window.editor.document.track == loaded.content.track
    if not (window.play.may_drop_race() if track_stays else guard.may_drop_all()):
        return
    loaded = _as_it_is_now(loaded, RaceSession.file_type)
    session = RaceSession(loaded.content, fresh=False)
    if (
        path.parent != unsaved_races_folder()
    ):  # one that was put aside is saved under a name of the user's own
        session.mark_saved(path, loaded.fingerprint)
        remember_file(path)
    if not track_stays:
        window.edit(session.track)
    window.play.begin(session)
    window.show_page(window.play)
    window.play.views.board.fit()


def _as_it_is_now(loaded: LoadedFile, file_type: FileType) -> LoadedFile:
    """The answer to the question about unsaved work may have been to save it to this very file."""
    unchanged = fingerprint_of(loaded.path) == loaded.fingerprint
    return loaded if unchanged else file_type.read(loaded.path)
