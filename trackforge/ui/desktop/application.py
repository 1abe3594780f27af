"""The application's name, icon, style and keyboard, as the desktop sees them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from trackforge import __version__
from trackforge.base.bundled import resource
from trackforge.ui.desktop.appearance import apply_appearance, saved_appearance
from trackforge.ui.desktop.keyboard_layouts import KeyboardLayoutFilter
from trackforge.ui.widgets.wheel import FocusedWheelStyle


def set_up_application(application: QApplication) -> None:
    """Name and style the application. Call this before any window is made."""
    application.setApplicationName("trackforge")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("trackforge")
    application.setWindowIcon(QIcon(str(resource("icons", "trackforge.svg"))))
    style = application.style().name()
    if style == "windowsvista":  # Windows 10's own style is never dark
        style = "Fusion"
    application.setStyle(FocusedWheelStyle(style))
    apply_appearance(saved_appearance())
    set_up_keyboard(application)


def set_up_keyboard(application: QApplication) -> KeyboardLayoutFilter:
    """Make the keys work alike on every system and layout."""
    # Left to itself, macOS lets Tab reach only text fields and lists.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    layouts = KeyboardLayoutFilter(application)
    application.focusWindowChanged.connect(layouts.watch)
    return layouts
