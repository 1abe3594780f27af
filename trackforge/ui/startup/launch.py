"""The start of the window, which says what this machine lacks if it cannot open one."""

import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.errors import InputError
from trackforge.files.examples import locate_track
from trackforge.ui.startup.diagnosis import (
    missing_library_message,
    no_window_message,
    show_in_terminal,
)

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_log = logging.getLogger(__name__)


class QtMissingError(InputError):
    """The error that Qt cannot be loaded, which therefore no box of Qt's can show."""


def launch(
    track: str | None = None, *, show_fatal: Callable[[str], None] = show_in_terminal
) -> int:
    path = None if track is None else locate_track(track)
    application = start_qt(show_fatal)
    from trackforge.ui.desktop.application import set_up_application
    from trackforge.ui.desktop.language import install_qt_translations
    from trackforge.ui.log_file import start_logging
    from trackforge.ui.recovery.manager import recovery_enabled
    from trackforge.ui.window.main_window import MainWindow

    start_logging()
    try:
        install_qt_translations(application)
        set_up_application(application)
        window = MainWindow()
        window.start(path)
    except Exception:
        _log.exception("The window could not start")
        raise
    with recovery_enabled(application, window):
        return application.exec()


def start_qt(show_fatal: Callable[[str], None]) -> "QApplication":
    """Start Qt. If it can open no window, say why through `show_fatal` and end the process."""
    try:
        import PySide6
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise QtMissingError(missing_library_message(str(error))) from error

    def explain(kind: QtMsgType, _context: object, message: str) -> None:
        # Qt aborts as soon as this returns, blaming the cursor library whatever the cause.
        if kind == QtMsgType.QtFatalMsg:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            show_fatal(no_window_message(plugins, message))
            os._exit(2)

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    # Qt reads the folder that PySide6 gives it only up to the first comma.
    for plugins in "plugins", "Qt/plugins":  # on Windows, and elsewhere
        QApplication.addLibraryPath(str(Path(PySide6.__file__).parent / plugins))
    qInstallMessageHandler(explain)
    application = QApplication(["trackforge"])
    qInstallMessageHandler(None)
    return application
