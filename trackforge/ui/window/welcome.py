"""The first page, which offers a new track, a recent file or an example."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHideEvent,
    QImage,
    QKeyEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QCommandLinkButton,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.ui.games import GAME_UIS
from trackforge.ui.page import WindowPage
from trackforge.ui.saving.unsaved_races import MAX_LISTED, races_put_aside
from trackforge.ui.settings import recent_files
from trackforge.ui.widgets.basic import escape_ampersands, heading, label, named
from trackforge.ui.widgets.commands import Commands
from trackforge.ui.widgets.focus import CHOOSING_KEYS
from trackforge.ui.widgets.theme import set_icon

if TYPE_CHECKING:
    from trackforge.ui.window.thumbnails import SceneryThumbnails

_PICTURE = QSize(230, 150)
_START_WIDTH = 330


class WelcomePage(WindowPage):
    """The page that is shown while no track is open."""

    file_chosen = Signal(Path)

    def __init__(self, commands: Commands, languages: QMenu) -> None:
        super().__init__()
        self._recent_heading = heading(_("Recent files"))
        self._recent = named("recent", QListWidget())
        self._recent.setFrameShape(QFrame.Shape.NoFrame)
        self._recent.setAccessibleName(_("Recent files"))
        self._recent.itemClicked.connect(self._open_recent)
        self._recent.itemActivated.connect(self._open_recent)
        self._examples = QGridLayout()
        self._examples.setHorizontalSpacing(2)
        self._buttons: dict[Path, QToolButton] = {}
        self._thumbnails: SceneryThumbnails | None = None
        self._examples_asked_for = False

        start = QVBoxLayout()
        start.setSpacing(0)
        start.addWidget(heading("trackforge", 2.2))
        start.addWidget(label(_("Draw a circuit, race on it and print it."), wrap=True))
        start.addSpacing(12)
        for name, about in (
            *((f"new-{game}", _(ui.tagline)) for game, ui in GAME_UIS.items()),
            ("trace-new", _("Draw a shape, or follow a map or a GPS lap.")),
            ("new-from-code", _("Paste a circuit from a forum or an e-mail.")),
            ("generate-new", _("Pick from new circuits made to your wishes.")),
            ("open", _("A file that you saved before.")),
        ):
            button = named(f"{name}-button", QCommandLinkButton(commands[name].iconText(), about))
            button.clicked.connect(commands[name].trigger)
            set_icon(button, "next")
            button.setAutoDefault(True)  # so that Enter presses it
            button.setFixedWidth(_START_WIDTH)
            button.setFixedHeight(button.heightForWidth(_START_WIDTH))
            start.addWidget(button)
            if self.focusProxy() is None:
                self.setFocusProxy(button)
        start.addSpacing(12)
        start.addWidget(self._recent_heading)
        start.addSpacing(4)
        start.addWidget(self._recent, 1)
        start.addStretch()
        self._recent.setFixedWidth(_START_WIDTH)
        self._recent.setMinimumHeight(24)

        gallery = QWidget()
        column = QVBoxLayout(gallery)
        column.addLayout(self._examples)
        column.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(gallery)
        column.setContentsMargins(0, 0, 0, 0)

        famous = named(
            "famous-button", QPushButton(commands["famous"].iconText(), autoDefault=True)
        )
        famous.clicked.connect(commands["famous"].trigger)
        guide = named(
            "guide", QPushButton(commands["getting-started"].iconText(), autoDefault=True)
        )
        guide.clicked.connect(commands["getting-started"].trigger)
        language = named("language", QPushButton(languages.menuAction().iconText()))
        language.setMenu(languages)
        top = QHBoxLayout()
        top.addWidget(heading(_("Examples"), 1.3))
        top.addSpacing(12)
        top.addWidget(famous)
        top.addStretch()
        bottom = QHBoxLayout()
        bottom.addStretch()
        bottom.addWidget(guide)
        bottom.addWidget(language)
        right = QVBoxLayout()
        right.addLayout(top)
        right.addWidget(scroll, 1)
        right.addLayout(bottom)

        layout = QHBoxLayout(self)
        layout.setContentsMargins(28, 14, 16, 8)
        layout.setSpacing(20)
        layout.addLayout(start)
        layout.addLayout(right, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self._recent.clear()
        places = {path: path.parent.name for path in recent_files()}
        places |= dict.fromkeys(races_put_aside()[:MAX_LISTED], _("put aside"))
        for path, place in places.items():
            item = QListWidgetItem(f"{path.name}  ·  {place}", self._recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        for widget in self._recent_heading, self._recent:
            widget.setVisible(self._recent.count() > 0)
        self._add_scenery()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._thumbnails:
            self._thumbnails.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Drawing a board loads the slow libraries, so the window goes up first.
        if not self._examples_asked_for:
            self._examples_asked_for = True
            QTimer.singleShot(0, self, self._add_example)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt's tool buttons answer only to Space.
        focused = self.focusWidget()
        if event.key() in CHOOSING_KEYS and isinstance(focused, QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        columns = max((self.width() - _START_WIDTH - 96) // (_PICTURE.width() + 12), 1)
        for index, button in enumerate(self._buttons.values()):
            self._examples.removeWidget(button)
            self._examples.addWidget(button, *divmod(index, columns))

    def _open_recent(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # some desktops send both signals for one click
            self.file_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))

    def _add_example(self) -> None:
        """Add the next example. They come one at a time, so that clicks get through."""
        from trackforge.files.examples import example_paths
        from trackforge.files.tracks import load_track
        from trackforge.track.games import analyse
        from trackforge.track.summary import measurements
        from trackforge.ui.window.thumbnails import SceneryThumbnails, quick_thumbnail

        shown = len(self._buttons)
        path, *more = list(example_paths().values())[shown:]
        analysis = analyse(load_track(path))
        button = named(path.stem, QToolButton(autoRaise=True))
        button.setIconSize(_PICTURE)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setText(
            escape_ampersands(
                f"{analysis.track.name}\n{analysis.track.game.label} · {measurements(analysis)[-1]}"
            )
        )
        button.clicked.connect(partial(self._choose, path))
        self._buttons[path] = button
        self._set_picture(path, quick_thumbnail(path, analysis, _PICTURE, self.devicePixelRatioF()))
        self._arrange()
        if more:
            QTimer.singleShot(0, self, self._add_example)
        else:
            self._thumbnails = SceneryThumbnails(self, _PICTURE)
            self._thumbnails.drawn.connect(self._set_picture)
            self._add_scenery()

    def _add_scenery(self) -> None:
        if self._thumbnails and self.isVisible():
            self._thumbnails.start(self._buttons, self.devicePixelRatioF())

    def _set_picture(self, path: Path, picture: QImage) -> None:
        self._buttons[path].setIcon(QPixmap.fromImage(picture))

    def _choose(self, path: Path) -> None:
        self.file_chosen.emit(path)
