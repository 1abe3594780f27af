"""A column of cards, each of which offers a change of the track and previews it on the board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.playtest.improving.ghost import Ghost, GhostOverlay
from trackforge.ui.editor.playtest.widgets import GREY
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.theme import ACCENT, BAD, tint

_FRAME = f"""
ChangeCard {{ background: palette(base); border: 1px solid palette(mid); border-radius: 5px }}
ChangeCard:hover {{ border-color: {ACCENT} }}
"""
_POINTING = QEvent.Type.Enter, QEvent.Type.Leave
_FOCUSING = QEvent.Type.FocusIn, QEvent.Type.FocusOut


class CardContent(NamedTuple):
    """The words of one card."""

    title: str
    button: str
    usable: bool
    remark: str = ""
    remark_colour: str | None = None
    details: str = ""
    losses: str = ""
    """The figures that get worse."""
    outdated: bool = False
    """Whether the details were measured on another track, and so are grey."""


class ChangeCard(QFrame):
    """A card with a change in words, its figures and the button that makes it."""

    def __init__(self) -> None:
        super().__init__()
        self.content: CardContent | None = None
        self._title, self._remark, self._details = heading(), label(wrap=True), label(wrap=True)
        self._losses = label(wrap=True)
        self._title.setWordWrap(True)
        self.button = QPushButton(autoDefault=True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 6, 6)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self._title, 0, 0)
        grid.addWidget(self.button, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._remark, 1, 0, 1, 2)
        grid.addWidget(self._details, 2, 0, 1, 2)
        grid.addWidget(self._losses, 3, 0, 1, 2)

    def present(self, content: CardContent | None) -> None:
        self.content = content
        self.setVisible(content is not None)
        if content is None:
            return
        self._title.setText(content.title)
        for line, text, colour in (
            (self._remark, content.remark, content.remark_colour),
            (self._details, content.details, GREY if content.outdated else None),
            (self._losses, content.losses, GREY if content.outdated else BAD),
        ):
            line.setText(text)
            line.setVisible(bool(text))
            tint(line, colour)
        tint(self._title, GREY if content.outdated and not content.usable else None)
        self.button.setText(content.button)
        self.button.setEnabled(content.usable)
        self.button.setAccessibleDescription(
            " ".join([content.title, content.remark, content.details, content.losses])
        )


class CardColumn(QScrollArea):
    """Cards over a footnote. The card that is pointed at, or else focused, shows its ghost."""

    chosen = Signal(int)

    def __init__(self, name: str, view: BoardView, ghost_of: Callable[[int], Ghost | None]) -> None:
        super().__init__(widgetResizable=True)
        self._name, self._ghost_of = name, ghost_of
        self.cards: list[ChangeCard] = []
        """They are reused, so that new figures move neither the focus nor the scroll bar."""
        self._attended: list[QObject] = []
        """The cards under the pointer and the buttons with the focus, the latest last."""
        self.overlay = GhostOverlay(view)
        self.overlay.board_entered.connect(self._drop_ghost)
        self._remark = named(f"{name}-remark", label(wrap=True))
        self.footnote = named(f"{name}-footnote", label(wrap=True))
        self.footnote.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._remark)
        self._column.addWidget(self.footnote)
        self._column.addStretch()
        self.setWidget(content)

    def present(self, contents: Sequence[CardContent], remark: str, footnote: str) -> None:
        for index in range(len(self.cards), len(contents)):
            card = named(f"{self._name}-{index + 1}", ChangeCard())
            card.setStyleSheet(_FRAME)
            card.button.clicked.connect(partial(self._choose, index))
            card.installEventFilter(self)
            card.button.installEventFilter(self)
            self._column.insertWidget(index, card)
            self.cards.append(card)
        for index, card in enumerate(self.cards):
            content = contents[index] if index < len(contents) else None
            if card.button.hasFocus() and not (content and content.usable):
                self.setFocus()  # or it would pass to the next card, whose ghost hides the result
            if content != card.content or content is None:
                card.present(content)
        self._remark.setText(remark)
        self._remark.setVisible(bool(remark))
        self.footnote.setText(footnote)
        self._show_ghost()

    def focus_card(self, index: int) -> None:
        """Go to a card. Its ghost waits until the user points at it or tabs to it."""
        self.cards[index].button.setFocus(Qt.FocusReason.TabFocusReason)
        self._drop_ghost()
        self.ensureWidgetVisible(self.cards[index], 0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, ChangeCard | QPushButton):
            arrival, departure = _POINTING if isinstance(watched, ChangeCard) else _FOCUSING
            if event.type() in (arrival, departure):
                self._attended = [each for each in self._attended if each is not watched]
                if event.type() == arrival and not _is_window_returning(event):
                    self._attended.append(watched)
                self._show_ghost()
        return super().eventFilter(watched, event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._drop_ghost()

    def _drop_ghost(self) -> None:
        self._attended = []
        self._show_ghost()

    def _choose(self, index: int) -> None:
        self.chosen.emit(index)

    def _show_ghost(self) -> None:
        ghost = None
        for index, card in enumerate(self.cards):
            if self._attended[-1:] in ([card], [card.button]) and card.content:
                ghost = self._ghost_of(index) if card.content.usable else None
        self.overlay.show_ghost(ghost)


def _is_window_returning(event: QEvent) -> bool:
    """Tell whether a button has the focus again only because a menu or another window has gone."""
    reasons = Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason
    return isinstance(event, QFocusEvent) and event.reason() in reasons
