"""The strip under the board that steps through the race."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from trackforge.base.i18n import _
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.commands import Commands


class ReplayBar(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.slider = named("moves", QSlider(Qt.Orientation.Horizontal))
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.setAccessibleName(_("Moves"))
        self._count = named("move-count", label())
        self._count.setMinimumWidth(40)
        self._buttons = []
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 2, 0, 2)
        row.setSpacing(2)
        for name in "first", "back", "play", "pause", "forward", "last":
            button = named(f"{name}-button", QToolButton(autoRaise=True))
            button.setIconSize(QSize(20, 20))
            button.setDefaultAction(commands[name])
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            row.addWidget(button)
            self._buttons.append(button)
        row.addWidget(self.slider, 1)
        row.addSpacing(6)
        row.addWidget(self._count)

    def show_session(self, session: RaceSession) -> None:
        shown, count = len(session.shown.log), len(session.race.log)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(count)
            self.slider.setValue(shown)
        self._count.setText(_("Move {number} of {count}").format(number=shown, count=count))
        for button in self._buttons:
            button.setVisible(button.defaultAction().isVisible())
