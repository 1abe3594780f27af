"""The Replay menu, and the strip under the board that steps through the race."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSlider, QToolButton, QWidget

from trackforge.base.i18n import _
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.commands import Command, Commands


class ReplayBar(QWidget):
    """The slider and buttons that look back over a race, with the menu of their commands."""

    race_on_requested = Signal()
    _controller: RaceController
    _session: RaceSession

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.menu = self._make_menu(commands)
        self.slider = named("moves", QSlider(Qt.Orientation.Horizontal))
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.setAccessibleName(_("Moves"))
        self.slider.valueChanged.connect(lambda entries: self._controller.look_back(entries))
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

    def set_controller(self, controller: RaceController) -> None:
        self._controller, self._session = controller, controller.session

    def refresh(self) -> None:
        shown, count = len(self._session.shown.log), len(self._session.race.log)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(count)
            self.slider.setValue(shown)
        self._count.setText(_("Move {number} of {count}").format(number=shown, count=count))
        for button in self._buttons:
            button.setVisible(button.defaultAction().isVisible())

    def _make_menu(self, commands: Commands) -> QMenu:
        def shown() -> int:
            return len(self._session.shown.log)

        def in_the_past() -> bool:
            return self._session.past is not None

        def going() -> bool:
            return self._controller.is_running and not self._controller.paused

        def look_back(entries: int) -> None:
            self._controller.look_back(entries)

        def watch() -> None:
            look_back(0)
            self._controller.pause(False)

        return commands.menu(
            _("Re&play"),
            [
                Command("watch", _("&Watch the replay"), watch, (), lambda: self._session.race.log),
                Command(
                    "play",
                    _("&Play"),
                    lambda: self._controller.pause(False),
                    ("F8", "Ctrl+K"),
                    lambda: self._controller.paused,
                    lambda: not going(),
                    icon="play",
                ),
                Command(
                    "pause",
                    _("&Pause"),
                    lambda: self._controller.pause(True),
                    ("F8", "Ctrl+K"),
                    going,
                    going,
                    icon="pause",
                ),
                None,
                Command(
                    "first",
                    _("To the &start"),
                    lambda: look_back(0),
                    ("Ctrl+PgUp",),
                    shown,
                    icon="first",
                ),
                Command(
                    "back",
                    _("One move &back"),
                    lambda: look_back(shown() - 1),
                    ("PgUp", ","),
                    shown,
                    icon="back",
                ),
                Command(
                    "forward",
                    _("One move &on"),
                    lambda: self._controller.step_on(),
                    ("PgDown", "."),
                    in_the_past,
                    icon="forward",
                ),
                Command(
                    "last",
                    _("To the &latest move"),
                    lambda: look_back(len(self._session.race.log)),
                    ("Ctrl+PgDown",),
                    in_the_past,
                    icon="last",
                ),
                None,
                Command(
                    "race-on", _("&Race on from here"), self.race_on_requested.emit, (), in_the_past
                ),
            ],
        )
