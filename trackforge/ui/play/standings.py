"""The standings and the log, which stay in view through the whole race."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QHeaderView, QTextEdit, QTreeWidget, QTreeWidgetItem

from trackforge.base.i18n import _
from trackforge.engine import words
from trackforge.engine.race import LogEntry
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.pictures import disc_picture
from trackforge.ui.play.scene import StandingsData
from trackforge.ui.play.session import RaceSession


class StandingsTable(QTreeWidget):
    """The table of standings, with players' cars in bold and the car on turn highlighted."""

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setIconSize(QSize(18, 18))
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Standings"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(20)
        self.header().setStyleSheet("font-size: 11px")

    def show_table(
        self, table: StandingsData, drivers: Mapping[int, RaceDriver], turn: int | None
    ) -> None:
        headings = (("", ""), (_("Driver"), ""), *table.headings)
        self.setColumnCount(len(headings))
        for column, (text, tip) in enumerate(headings):
            self.headerItem().setText(column, text)
            self.headerItem().setToolTip(column, tip)
            mode = QHeaderView.ResizeMode
            self.header().setSectionResizeMode(
                column, mode.Stretch if column == 1 else mode.ResizeToContents
            )
        scrolled = self.verticalScrollBar().value()
        self.clear()
        current = None
        for row in table.rows:
            driver = drivers[row.car]
            item = QTreeWidgetItem(self, [str(row.place or "–"), driver.label, *row.gauges])
            item.setIcon(1, disc_picture(driver, 18))
            font = self.font()
            font.setBold(not driver.computer)
            font.setStrikeOut(row.out)
            item.setFont(1, font)
            for column in range(len(headings)):
                if column != 1:
                    item.setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
                if row.car == turn:
                    item.setBackground(column, QColor(194, 24, 212, 55))
                    current = item
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if current:
            self.scrollToItem(current)
        elif turn is None:
            self.scrollToTop()

    def height_for(self, rows: int) -> int:
        row = max(self.sizeHintForRow(0), 18)
        return self.header().sizeHint().height() + rows * row + 2 * self.frameWidth() + 2


class RaceLogView(QTextEdit):
    """The text that tells every move of the race so far."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Log"))
        self.setPlaceholderText(_("Each move will be told here."))
        self._entries: list[LogEntry] = []
        self._starts: list[int] = []
        """Where each entry begins in the text."""
        self._drivers: Mapping[int, RaceDriver] = {}

    def show_log(self, session: RaceSession) -> None:
        entries: Sequence[LogEntry] = session.shown.log
        same = self._entries if session.drivers is self._drivers else []
        pairs = enumerate(zip(same, entries, strict=False))
        kept = next((n for n, (a, b) in pairs if a != b), min(len(same), len(entries)))
        if kept == len(self._entries) == len(entries):
            return
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if kept < len(self._entries):
            cursor.setPosition(self._starts[kept], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._starts[kept:]
        for index, entry in enumerate(entries[kept:], kept):
            self._starts.append(cursor.position())
            if grid := words.describe_grid(session.shown, index):
                _new_paragraph(cursor)
                cursor.insertText(grid, QTextCharFormat())
            if title := words.describe_round(session.shown, index):
                bold = QTextCharFormat()
                bold.setFontWeight(QFont.Weight.Bold)
                _new_paragraph(cursor)
                cursor.insertText(title, bold)
            self._append_entry(cursor, entry, session)
            if lap := words.describe_lap(session.shown, index):
                cursor.insertText(f" {lap}")
        cursor.endEditBlock()
        self._entries, self._drivers = list(entries), session.drivers
        self.setTextCursor(cursor)
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()

    def _append_entry(self, cursor: QTextCursor, entry: LogEntry, session: RaceSession) -> None:
        _new_paragraph(cursor)
        bullet = QTextCharFormat()
        bullet.setForeground(QColor(session.drivers[entry.car].colour))
        bullet.setTextOutline(QColor("#808080"))
        cursor.insertText("● ", bullet)
        cursor.insertText(words.describe(entry, session.race.setup), QTextCharFormat())


def _new_paragraph(cursor: QTextCursor) -> None:
    if cursor.position():
        spaced = QTextBlockFormat()
        spaced.setTopMargin(5)
        cursor.insertBlock(spaced)
