"""The dialog that shows every way round a board with forks."""

from functools import partial

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListView, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.drawing.route_map import route_map
from trackforge.track.ways_round import (
    WayRound,
    WaysRoundResult,
    choose_way,
    describe_result,
    describe_way,
    ways_round,
)
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.basic import fit_screen, label
from trackforge.ui.widgets.theme import BAD, GOOD, readable_colour

_PICTURE = QSize(340, 170)
_Index = QModelIndex | QPersistentModelIndex


class _WaysModel(QAbstractListModel):
    """Pictures are painted as they scroll into view."""

    def __init__(self, parent: QWidget, ways: list[WayRound]) -> None:
        super().__init__(parent)
        self._ways, self._ratio = ways, parent.devicePixelRatioF()
        self._pictures: dict[int, QIcon] = {}

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._ways)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        way = self._ways[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                measures, verdict = describe_way(way)
                return f"{measures}\n{excerpt(verdict, 56)}"
            case Qt.ItemDataRole.DecorationRole:
                if index.row() not in self._pictures:
                    self._pictures[index.row()] = QIcon(
                        render_pixmap(route_map(way.analysis), _PICTURE, self._ratio)
                    )
                return self._pictures[index.row()]
            case Qt.ItemDataRole.ForegroundRole:
                return readable_colour(GOOD if way.valid else BAD)
        return None


class WaysDialog(QDialog):
    """A dialog with a picture of each way round the board, from which the user chooses one."""

    manual_page = "routes.md"

    def __init__(self, parent: QWidget, found: WaysRoundResult, chosen: int) -> None:
        super().__init__(parent)
        self._ways = found.ways
        self.setWindowTitle(_("Every way round"))
        self.list = QListView(
            viewMode=QListView.ViewMode.IconMode, uniformItemSizes=True, spacing=8
        )
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setIconSize(_PICTURE)
        self.list.setMouseTracking(True)
        self.list.setModel(_WaysModel(self, found.ways))
        self.list.clicked.connect(self.accept)
        self.list.activated.connect(self.accept)
        self.list.entered.connect(self.list.setCurrentIndex)
        self.list.selectionModel().currentChanged.connect(self._explain)
        self.reasons = label(wrap=True)
        self.reasons.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        advice = _("Click one to choose it. A way that is not saved yet becomes a new route.")
        advice = advice if found.ways else ""
        layout = QVBoxLayout(self)
        for widget in (
            label(f"{describe_result(found)} {advice}", wrap=True),
            self.list,
            self.reasons,
            buttons,
        ):
            layout.addWidget(widget)
        self.list.setAccessibleName(self.windowTitle())
        fit_screen(self, 780, 640)
        saved = [way.saved == chosen for way in found.ways]
        if any(saved):
            self.list.setCurrentIndex(self.list.model().index(saved.index(True), 0))

    def _explain(self, index: QModelIndex) -> None:
        findings = self._ways[index.row()].findings
        self.reasons.setText("\n".join(finding.message for finding in findings[:2]))


def show_ways_round(parent: QWidget, document: TrackDocument) -> None:
    track = document.track
    found = run_with_progress(parent, _("Trying every way round…"), partial(ways_round, track))
    if found is None:
        return
    dialog = WaysDialog(parent, found, track.chosen)
    if dialog.exec():
        document.edit(
            _("Choose a route"),
            partial(choose_way, track, found.ways[dialog.list.currentIndex().row()]),
        )
    dialog.deleteLater()
