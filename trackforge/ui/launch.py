"""Start the window, or say what this machine lacks for one."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.errors import InputError
from trackforge.files.examples import locate_track
from trackforge.ui.diagnosis import missing_library, no_window

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def launch(track: str | None = None) -> int:
    path = None if track is None else locate_track(track)
    application = start_qt()
    from trackforge.ui.desktop import dress
    from trackforge.ui.language import speak
    from trackforge.ui.recovery.guard import guarding
    from trackforge.ui.window import MainWindow

    speak(application)
    dress(application)
    window = MainWindow()
    window.start(path)
    with guarding(application, window):
        return application.exec()


def start_qt() -> "QApplication":
    try:
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(missing_library(str(error))) from error

    def explain(kind: QtMsgType, _context: object, _message: str) -> None:
        # Qt aborts as soon as this returns, blaming the cursor library whatever the cause.
        if kind == QtMsgType.QtFatalMsg:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            print(f"trackforge: {no_window(plugins)}", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(explain)
    application = QApplication(["trackforge"])
    qInstallMessageHandler(None)
    return application
