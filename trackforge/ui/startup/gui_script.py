"""The `trackforge-gui` program. It has no terminal, so whatever stops it is shown in a box."""

import sys

from trackforge.base.errors import TrackforgeError
from trackforge.ui.startup.launch import launch, start_qt


def main() -> int:
    try:
        return launch(*sys.argv[1:2])
    except TrackforgeError as error:
        from PySide6.QtWidgets import QApplication

        from trackforge.ui.widgets.messages import warn

        _application = QApplication.instance() or start_qt()
        warn(None, str(error))
        return 2
