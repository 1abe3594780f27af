"""The standings and the log, which stay in view through the whole race."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QMouseEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import QHeaderView, QTextEdit, QTreeWidget, QTreeWidgetItem

from trackforge.base.i18n import _
from trackforge.engine import words
from trackforge.engine.race import CorrectedTurn, LogEntry
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.pictures import disc_picture, swatch_picture
from trackforge.ui.play.scene import StandingsData, StandingsRow
from trackforge.ui.play.session import RaceSession

_FIRST_GAUGE = 2
_ROOMY_ROWS = 12
_TIGHT_ROW = 18
_SHORT_WORDS, _FULL_WORDS = 88, 190
"""The most pixels for a corner's name."""
_TEAM_SHARE = 0.46
"""The team's part of the room for names, where neither it nor the driver fits whole."""
_WRAPPED = Qt.WhiteSpaceMode.WhiteSpaceNormal


class StandingsTable(QTreeWidget):
    """The table of standings, with players' cars in bold and the car on turn highlighted."""

    def __init__(self) -> None:
        super().__init__()
        self.full_names = False
        self._shown: object = None
        self._has_teams = False
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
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
        if self._shown == (shown := (table, drivers, turn)):
            return
        self._shown = shown
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self._set_headings(table)
        # A full grid must fit a laptop's screen, and leave the log a few lines.
        is_crowded = len(table.rows) > _ROOMY_ROWS
        self.setStyleSheet("QTreeWidget { font-size: 12px }" if is_crowded else "")
        self.setIconSize(QSize(16, 16) if is_crowded else QSize(18, 18))
        has_computers = any(driver.computer for driver in drivers.values())
        items = {}
        for row in table.rows:
            driver = drivers[row.car]
            item = items[row.car] = self._item(table, row, driver, row.car == turn)
            font = self.font()
            font.setBold(not driver.computer and (has_computers or not is_crowded))
            font.setStrikeOut(row.out)
            item.setFont(1, font)
            if is_crowded:
                item.setSizeHint(0, QSize(22, _TIGHT_ROW))
        self.addTopLevelItems(list(items.values()))
        self.doItemsLayout()
        self._share_room()
        self.verticalScrollBar().setValue(scrolled)
        if turn in items:
            self.scrollToItem(items[turn])
        elif turn is None:
            self.scrollToTop()

    @property
    def full_width(self) -> int:
        """The width at which no name is cut."""
        named = (1, _FIRST_GAUGE) if self._has_teams else (1,)
        widths = (
            self.sizeHintForColumn(column) if column in named else self.columnWidth(column)
            for column in range(self.columnCount())
        )
        return sum(widths) + 2 * self.frameWidth() + self.verticalScrollBar().sizeHint().width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def _share_room(self) -> None:
        if self._has_teams:
            others = (0, *range(_FIRST_GAUGE + 1, self.columnCount()))
            room = self.viewport().width() - sum(map(self.columnWidth, others))
            most = max(room - self.sizeHintForColumn(1), round(room * _TEAM_SHARE))
            self.setColumnWidth(_FIRST_GAUGE, min(self.sizeHintForColumn(_FIRST_GAUGE), most))

    def _set_headings(self, table: StandingsData) -> None:
        self._has_teams = table.has_teams
        headings = (("", ""), (_("Driver"), ""), *table.headings)
        self.setColumnCount(len(headings))
        for column, (text, tip) in enumerate(headings):
            self.headerItem().setText(column, text)
            self.headerItem().setToolTip(column, tip)
            mode = QHeaderView.ResizeMode
            self.header().setSectionResizeMode(
                column, mode.Stretch if column == 1 else mode.ResizeToContents
            )
        if table.has_teams:
            self.header().setSectionResizeMode(_FIRST_GAUGE, QHeaderView.ResizeMode.Fixed)

    def _item(
        self, table: StandingsData, row: StandingsRow, driver: RaceDriver, on_turn: bool
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem([str(row.place or "–"), driver.label, *row.gauges])
        item.setIcon(1, disc_picture(driver, 18))
        for gauge, colours in row.swatches:
            item.setIcon(gauge + _FIRST_GAUGE, swatch_picture(colours))
        tip = GuiQt.convertFromPlainText(f"{driver.label}\n{row.note}".strip(), _WRAPPED)
        for column in range(self.columnCount()):
            item.setToolTip(column, tip)
            if column - _FIRST_GAUGE in table.wordy:
                self._shorten(item, column)
            elif column != 1 and not (table.has_teams and column == _FIRST_GAUGE):
                item.setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
            if on_turn:
                item.setBackground(column, QColor(194, 24, 212, 55))
        return item

    def _shorten(self, item: QTreeWidgetItem, column: int) -> None:
        """The middle goes, because the end holds a count of fields."""
        room = _FULL_WORDS if self.full_names else _SHORT_WORDS
        elided = self.fontMetrics().elidedText(
            item.text(column), Qt.TextElideMode.ElideMiddle, room
        )
        item.setText(column, elided)

    def set_full_names(self, full: bool) -> None:
        self.full_names, self._shown = full, None

    def height_for(self, rows: int) -> int:
        row = max(self.sizeHintForRow(0), 18)
        return self.header().sizeHint().height() + rows * row + 2 * self.frameWidth() + 2


class RaceLogView(QTextEdit):
    """The text that tells every move of the race so far."""

    picked = Signal(int)
    """The entry of this index was double-clicked."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Log"))
        self.setPlaceholderText(_("Each move will be told here."))
        self._entries: list[LogEntry] = []
        self._corrections: list[CorrectedTurn] = []
        self._starts: list[int] = []
        """Where each entry begins in the text."""
        self._drivers: Mapping[int, RaceDriver] = {}

    def show_log(self, session: RaceSession) -> None:
        entries: Sequence[LogEntry] = session.shown.log
        same = self._entries if session.drivers is self._drivers else []
        pairs = enumerate(zip(same, entries, strict=False))
        kept = next((n for n, (a, b) in pairs if a != b), min(len(same), len(entries)))
        corrections = list(session.shown.corrections)
        kept = min([kept, *(each.entry for each in {*corrections} ^ {*self._corrections})])
        self._corrections = corrections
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
            for note in words.describe_corrections(session.shown, index):
                italic = QTextCharFormat()
                italic.setFontItalic(True)
                _new_paragraph(cursor)
                cursor.insertText(note, italic)
            self._append_entry(cursor, entry, session)
            if lap := words.describe_lap(session.shown, index):
                cursor.insertText(f" {lap}")
        cursor.endEditBlock()
        self._entries, self._drivers = list(entries), session.drivers
        self.setTextCursor(cursor)
        self.ensureCursorVisible()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._starts:
            position = self.cursorForPosition(event.position().toPoint()).position()
            # An entry starts with the line break that ends the one before it.
            self.picked.emit(max(bisect_right(self._starts, position - 1) - 1, 0))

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
