"""The bot that works the real window without a mouse."""

from PySide6.QtWidgets import QApplication

from tests.ui.race_bot import RaceBot


class KeyboardBot(RaceBot):
    """A simulated user who reaches every control with the Tab key."""

    def tab_to(self, wanted):
        """A widget, or its name."""
        QApplication.processEvents()
        for _press in range(60):
            self.keys("Tab")
            focused = QApplication.focusWidget()
            if wanted in (focused, focused.objectName()):
                return focused
        raise AssertionError(f"Tab never reaches {wanted}")
