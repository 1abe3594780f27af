"""The widgets that show a turn's choices and their odds."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.cars import text_colour_on
from trackforge.playtest.estimates import percent
from trackforge.ui.play.pictures import swatch_picture
from trackforge.ui.play.prompt import ChoiceGroup, OddsRow, TurnChoice
from trackforge.ui.widgets.basic import escape_ampersands, heading, label
from trackforge.ui.widgets.theme import ACCENT

_STYLE = """
QPushButton {{ border: {border}; border-radius: 6px; background: {fill} }}
QPushButton:hover {{ background: rgba(26, 115, 232, 80) }}
"""


class ChoiceButton(QPushButton):
    """A button for one choice, with its key, its explanation and its odds."""

    def __init__(self, choice: TurnChoice, default: bool) -> None:
        super().__init__()
        self.setObjectName(f"choice-{choice.name}")
        self.setAccessibleName(choice.text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # with the focus on it, Enter takes this choice
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setStyleSheet(
            _STYLE.format(border=f"2px solid {ACCENT}", fill="rgba(26, 115, 232, 40)")
            if default
            else _STYLE.format(border="1px solid #909090", fill="palette(base)")
        )
        self.clicked.connect(lambda: choice.run())
        title, key = heading(choice.text), label(_("Enter") if default else choice.key)
        title.setWordWrap(True)
        key.setStyleSheet("color: palette(placeholder-text)")
        top = QHBoxLayout()
        top.addWidget(title, 1)
        top.addWidget(key)
        self._column = column = QVBoxLayout(self)
        margin = 4 if choice.bars else 7
        column.setContentsMargins(9, margin, 9, margin + 1)
        column.setSpacing(2)
        column.addLayout(top)
        if choice.detail:
            column.addWidget(label(choice.detail, wrap=True))
        for bar in choice.bars:
            column.addWidget(OddsBar(bar))

    def sizeHint(self) -> QSize:
        return self._column.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._column.minimumSize()


class ChoiceRow(QWidget):
    """A group's title over its small buttons, each of which names its key."""

    def __init__(self, group: ChoiceGroup) -> None:
        super().__init__()
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        row.setSpacing(3)
        if group.title:
            column.addSpacing(6)
            column.addWidget(
                QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
            )
            column.addWidget(label(group.title, wrap=True))
        column.addLayout(row)
        for choice in group.choices:
            row.addWidget(_small_button(choice, choice.name in group.taken))


def _small_button(choice: TurnChoice, taken: bool) -> QPushButton:
    button = QPushButton(escape_ampersands(f"{choice.text} [{choice.key}]"))
    button.setObjectName(f"choice-{choice.name}")
    button.setCheckable(taken)
    button.setChecked(taken)
    button.setToolTip(choice.detail)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setFixedHeight(26)
    if choice.swatch:
        button.setIcon(swatch_picture(choice.swatch))
    button.setStyleSheet(
        _STYLE.format(border=f"2px solid {ACCENT}", fill="rgba(26, 115, 232, 70)")
        if taken
        else _STYLE.format(border="1px solid #909090", fill="palette(base)")
    )
    button.clicked.connect(lambda: choice.run())
    return button


class OddsBar(QWidget):
    """A bar that is divided among the chances of a throw's outcomes."""

    _LABEL = 54
    _MIN_PIXELS = 36
    """Pixels for even the smallest chance, so that its figure fits."""

    def __init__(self, bar: OddsRow) -> None:
        super().__init__()
        self._label, self.shares = bar
        self.setFixedHeight(16)

    def paintEvent(self, event: QPaintEvent) -> None:
        shares = [(share, colour) for share, colour in self.shares if share > 1e-9]
        spare = self.width() - self._LABEL - self._MIN_PIXELS * len(shares)
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self._label)
            left = float(self._LABEL)
            for share, colour in shares:
                part = QRectF(left, 0, self._MIN_PIXELS + share * spare, self.height())
                painter.fillRect(part, QColor(colour))
                painter.setPen(QColor(text_colour_on(colour)))
                painter.drawText(part, Qt.AlignmentFlag.AlignCenter, percent(share))
                left = part.right()


class OddsLegend(QWidget):
    """A row that says what the colours of the odds bars mean."""

    def __init__(self, entries: tuple[tuple[str, str], ...]) -> None:
        super().__init__()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        for colour, text in entries:
            swatch, name = label(), label(text)
            swatch.setFixedSize(10, 10)
            swatch.setStyleSheet(f"background: {colour}")
            name.setStyleSheet("font-size: 11px")
            row.addWidget(swatch)
            row.addWidget(name)
            row.addStretch()
