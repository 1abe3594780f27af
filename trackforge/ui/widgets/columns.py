"""The columns beside a board."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from trackforge.ui.settings import settings
from trackforge.ui.widgets.commands import Command


class SideColumn(QScrollArea):
    """A column that scrolls on a low screen, and widens rather than clip a long word."""

    def __init__(self, content: QWidget, characters: int) -> None:
        super().__init__(widgetResizable=True)
        self._characters = characters
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._content = content
        self.setWidget(content)

    def set_characters(self, characters: int) -> None:
        if characters != self._characters:
            self._characters = characters
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        usual = round(self._characters * 0.58 * self.fontInfo().pixelSize())
        needed = (
            self._content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        )
        return QSize(max(usual, needed), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def column_toggle(name: str, text: str, key: str, column: Callable[[], QWidget]) -> Command:
    """Make the command that hides or shows a column. `restore_column` repeats the choice."""

    def toggle() -> None:
        column().setHidden(not column().isHidden())
        settings().setValue(f"columns/{name}", "hidden" if column().isHidden() else "shown")

    return Command(name, text, toggle, (key,), checked=lambda: not column().isHidden())


def restore_column(name: str, column: QWidget) -> None:
    """Show or hide a column as the user last chose. It must have its parent by now."""
    column.setHidden(settings().value(f"columns/{name}") == "hidden")
