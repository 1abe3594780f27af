"""The toolbar of play mode."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QToolBar, QToolButton

from trackforge.base.i18n import N_, _
from trackforge.ui.settings import settings
from trackforge.ui.widgets.commands import Commands
from trackforge.ui.widgets.toolbar import ShrinkingToolbar

_PACES = (
    (N_("Slow moves"), 1.8),
    (N_("Normal moves"), 1.0),
    (N_("Fast moves"), 0.35),
    (N_("Instant moves"), 0.0),
)
_ICON_ONLY_GROUPS = (
    ("save", "print", "fit"),
    ("restart", "undo-move", "hurry"),
    ("edit", "new-race", "hint", "real-dice"),
)


class PaceBox(QComboBox):
    """A box that chooses how long moves take to show, and remembers it for the next run."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("pace")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Pace of the moves"))
        self.setToolTip(_("How fast moves are shown."))
        for text, pace in _PACES:
            self.addItem(_(text), pace)
        remembered = self.findData(settings().value("pace", 1.0, float))
        self.setCurrentIndex(1 if remembered < 0 else remembered)
        self.activated.connect(lambda: settings().setValue("pace", self.pace))

    @property
    def pace(self) -> float:
        return float(self.currentData())


def play_toolbar(
    commands: Commands, file_commands: Commands, pace: PaceBox, submenus: Iterable[QMenu]
) -> QToolBar:
    bar = ShrinkingToolbar(_ICON_ONLY_GROUPS)
    for group in (
        [file_commands["edit"]],
        [commands["new-race"], commands["restart"], file_commands["save"], file_commands["print"]],
        [commands["hint"], commands["undo-move"], commands["hurry"]],
    ):
        bar.addActions(group)
        bar.addSeparator()
    bar.addWidget(pace)
    bar.addSeparator()
    bar.addActions([commands["fit"], commands["real-dice"]])
    for menu in submenus:
        bar.addAction(menu.menuAction())
        button = bar.widgetForAction(menu.menuAction())
        assert isinstance(button, QToolButton)
        button.setObjectName(f"{menu.objectName()}-button")
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return bar
