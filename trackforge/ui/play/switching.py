"""Go from the editor to the race and back, and open a race from its file."""

from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.i18n import _
from trackforge.files.races import load_race
from trackforge.track.checks import errors
from trackforge.ui.play.shelf import shelf
from trackforge.ui.settings import remember_file
from trackforge.ui.widgets import warn

if TYPE_CHECKING:
    from trackforge.ui.window import MainWindow

_MOST_REASONS = 5


def to_race(window: "MainWindow") -> None:
    editor = window.editor
    editor.setFocus()  # a number still being typed takes effect
    editor.toolbox.cancel()
    if faults := errors(editor.document.survey):
        reasons = [f"• {fault.message}" for fault in faults[:_MOST_REASONS]]
        warn(window, "\n\n".join([_("This track cannot be raced until it is legal."), *reasons]))
    elif window.play.race_on_track(editor.document.track):
        window.show_page(window.play)
        window.play.views.take_camera(editor.view)


def to_editor(window: "MainWindow") -> None:
    window.show_page(window.editor)
    window.play.views.give_camera(window.editor.view)


def open_race(window: "MainWindow", path: Path) -> None:
    """The race's track goes into the editor, unless it is there already."""
    saved = load_race(path)
    if window.page is not window.welcome and window.editor.document.track == saved.track:
        if not window.play.may_discard():
            return
    elif window.may_discard():
        window.edit(saved.track)
    else:
        return
    window.play.resume(saved, path)
    window.show_page(window.play)
    window.play.views.board.fit()
    if path.parent != shelf():
        remember_file(path)
