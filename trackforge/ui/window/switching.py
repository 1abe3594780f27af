"""Go from the editor to the race and back."""

from typing import TYPE_CHECKING

from trackforge.base.i18n import _
from trackforge.track.checks import errors
from trackforge.ui.widgets.messages import warn

if TYPE_CHECKING:
    from trackforge.ui.window.main_window import MainWindow

_MAX_REASONS = 5


def to_race(window: "MainWindow") -> None:
    editor = window.editor
    editor.toolbox.cancel()
    if faults := errors(editor.document.analysis):
        reasons = [f"• {fault.message}" for fault in faults[:_MAX_REASONS]]
        warn(window, "\n\n".join([_("This track cannot be raced until it is legal."), *reasons]))
    elif window.play.race_on_track(editor.document.track):
        window.show_page(window.play)
        window.play.views.take_camera(editor.view)


def to_editor(window: "MainWindow") -> None:
    window.show_page(window.editor)
    window.play.views.give_camera(window.editor.view)
