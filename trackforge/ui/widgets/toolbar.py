"""A toolbar that fits a narrow window."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QToolBar, QToolButton

_ICON = Qt.ToolButtonStyle.ToolButtonIconOnly
_ICON_AND_TEXT = Qt.ToolButtonStyle.ToolButtonTextBesideIcon


class ShrinkingToolbar(QToolBar):
    """A toolbar that drops its buttons' words, a few at a time, before it drops any button."""

    def __init__(self, icon_only: Sequence[Collection[str]]) -> None:
        """Take groups of command names, in the order in which they lose their words."""
        super().__init__(iconSize=QSize(20, 20))
        self._icon_only = icon_only
        self._fitted: object = None

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        shown = [action for action in self.actions() if action.isVisible()]
        if self._fitted == (self.width(), shown):
            return
        self._fitted = self.width(), shown
        icon_only: set[str] = set()
        for group in (), *self._icon_only:
            icon_only.update(group)
            for action in shown:
                if isinstance(button := self.widgetForAction(action), QToolButton):
                    bare = action.objectName() in icon_only
                    button.setToolButtonStyle(_ICON if bare else _ICON_AND_TEXT)
            if sum(self.widgetForAction(a).sizeHint().width() + 3 for a in shown) < self.width():
                break
