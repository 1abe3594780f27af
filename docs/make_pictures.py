"""Make the manual's pictures from the real window."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from trackforge.files.examples import open_track
from trackforge.ui.window import MainWindow

PICTURES = Path(__file__).parent / "pictures"


def save(window: MainWindow, name: str) -> None:
    QTest.qWait(1000)
    window.grab().save(str(PICTURES / f"{name}.png"))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = MainWindow()
        window.showNormal()
        window.resize(1400, 680)
        window.edit(open_track("gp-flyover"))
        save(window, "editor")
        window.resize(1366, 720)
        window.edit(open_track("formule-full-box"))
        window.commands["race"].trigger()
        save(window, "racing")
        window.close()


if __name__ == "__main__":
    main()
