"""The choice of a landscape, by a small picture of each."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from trackforge.base.bundled import resource
from trackforge.track.artwork import Landscape
from trackforge.ui.widgets.basic import named

_PICTURE = QSize(72, 48)
_COLUMNS = 3


class LandscapeChoice(QWidget):
    """A pictured button for each landscape. `docs/make_pictures.py` draws the pictures."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._buttons: dict[Landscape, QToolButton] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for index, landscape in enumerate(Landscape):
            button = named(f"landscape-{landscape}", QToolButton(autoRaise=True))
            button.setText(landscape.label)
            button.setCheckable(True)
            button.setIcon(QIcon(str(resource("icons", f"landscape-{landscape}.png"))))
            button.setIconSize(_PICTURE)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setSizePolicy(self.sizePolicy())
            button.clicked.connect(partial(self._choose, landscape))
            grid.addWidget(button, *divmod(index, _COLUMNS))
            grid.setColumnStretch(index % _COLUMNS, 1)
            self._buttons[landscape] = button

    def show_choice(self, chosen: Landscape | None) -> None:
        for landscape, button in self._buttons.items():
            button.setChecked(landscape is chosen)

    def _choose(self, landscape: Landscape, _checked: bool = False) -> None:
        self.chosen.emit(landscape)
