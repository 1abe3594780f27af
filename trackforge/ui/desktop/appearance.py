"""The window's colours: the system's own, light or dark."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QColor, QPalette
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from trackforge.base.i18n import _
from trackforge.ui.settings import settings
from trackforge.ui.widgets.commands import Menu
from trackforge.ui.widgets.theme import ACCENT

_Role = QPalette.ColorRole
_TEXT_ROLES = _Role.WindowText, _Role.Text, _Role.ButtonText
_COLOURS = (
    # The roles, then light, then dark.
    ((_Role.Window,), "#efefef", "#35383e"),
    ((_Role.Button,), "#efefef", "#464a52"),
    ((_Role.Base,), "#ffffff", "#23252a"),
    ((_Role.AlternateBase,), "#f5f5f5", "#2d3036"),
    (_TEXT_ROLES, "#000000", "#eceef1"),
    ((_Role.PlaceholderText,), "#6b6f76", "#a3a8b1"),
    ((_Role.Mid,), "#b8b8b8", "#70757e"),
    ((_Role.Link, _Role.LinkVisited), ACCENT, "#8ab4f8"),
    ((_Role.Highlight, _Role.Accent), ACCENT, ACCENT),
    ((_Role.HighlightedText,), "#ffffff", "#ffffff"),
)
_DISABLED = "#a0a3a8", "#80858e"


class Appearance(StrEnum):
    """A choice of colours in the Settings menu."""

    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


_SCHEMES = {
    Appearance.SYSTEM: Qt.ColorScheme.Unknown,
    Appearance.LIGHT: Qt.ColorScheme.Light,
    Appearance.DARK: Qt.ColorScheme.Dark,
}


def saved_appearance() -> Appearance:
    saved = settings().value("appearance")
    return next((each for each in Appearance if each == saved), Appearance.SYSTEM)


def apply_appearance(appearance: Appearance) -> None:
    """Give the whole application these colours.

    The scheme turns title bars and native controls. Bare X11 ignores it, hence the palette.
    """
    QApplication.styleHints().setColorScheme(_SCHEMES[appearance])
    if appearance is Appearance.SYSTEM:
        QApplication.setPalette(QPalette())
    else:
        QApplication.setPalette(palette := _palette(dark=appearance is Appearance.DARK))
    if appearance is Appearance.DARK:  # Fusion's dark outline would hide an empty tick box
        palette.setColor(_Role.Base, QColor("#585d66"))
        palette.setColor(_Role.Text, Qt.GlobalColor.white)
        for kind in "QCheckBox", "QRadioButton":
            QApplication.setPalette(palette, kind)  # type: ignore[arg-type]


def appearance_menu(parent: QWidget) -> QMenu:
    menu = Menu(_("&Appearance"), parent)
    group = QActionGroup(menu)
    for appearance, text in (
        (Appearance.SYSTEM, _("As the &system")),
        (Appearance.LIGHT, _("&Light")),
        (Appearance.DARK, _("&Dark")),
    ):
        action = group.addAction(menu.addAction(text))
        action.setObjectName(f"appearance-{appearance}")
        action.setCheckable(True)
        action.setChecked(appearance is saved_appearance())
        action.triggered.connect(partial(_choose, appearance))
    return menu


def _choose(appearance: Appearance, _checked: bool = True) -> None:
    settings().setValue("appearance", appearance.value)
    apply_appearance(appearance)


def _palette(*, dark: bool) -> QPalette:
    colours = {role: QColor(pair[dark]) for roles, *pair in _COLOURS for role in roles}
    palette = QPalette(colours[_Role.Button], colours[_Role.Window])  # derives the bevels' shades
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in _TEXT_ROLES:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED[dark]))
    return palette
