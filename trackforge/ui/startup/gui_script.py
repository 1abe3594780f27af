"""The `trackforge-gui` program. It has no terminal, so whatever stops it is shown in a box."""

import sys

from trackforge.base.errors import TrackforgeError
from trackforge.ui.startup.diagnosis import show_without_qt
from trackforge.ui.startup.launch import QtMissingError, launch, start_qt


def main() -> int:
    try:
        return _run()
    except QtMissingError as error:
        show_without_qt(str(error))
        return 2


def _run() -> int:
    try:
        return launch(*sys.argv[1:2], show_fatal=show_without_qt)
    except QtMissingError:
        raise
    except TrackforgeError as error:
        _application = start_qt(show_without_qt)
        from trackforge.ui.widgets.messages import warn

        warn(None, str(error))
        return 2
