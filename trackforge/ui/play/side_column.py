"""The column beside the board, with the standings over the log."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.standings import RaceLogView, StandingsTable
from trackforge.ui.widgets.basic import heading, label

_WIDTH, _DETAILED_WIDTH, _MAX_WIDTH = 300, 550, 850
_PLAIN_CARS = 9
"""The cars of a quick race. A larger field gets the detailed standings."""


class RaceSideColumn(QWidget):
    """The standings and the log, in a column that widens for a club's field."""

    def __init__(self) -> None:
        super().__init__()
        self.standings, self.log = StandingsTable(), RaceLogView()
        self._title, self._width = heading(), _WIDTH
        self._how = label(_("Double-click a move to correct it."))
        self._how.setStyleSheet("color: palette(placeholder-text)")
        self.setMinimumWidth(_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.log.setMinimumHeight(60)
        over_log = QHBoxLayout()
        over_log.addWidget(heading(_("Log")), 1)
        over_log.addWidget(self._how)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 6, 6)
        column.setSpacing(4)
        column.addWidget(self._title)
        column.addWidget(self.standings, 100)  # It takes all that it needs before the log does.
        column.addLayout(over_log)
        column.addWidget(self.log, 1)

    def sizeHint(self) -> QSize:
        return QSize(self._width, 0)

    def show_race(self, context: RaceContext) -> None:
        session, scene = context.session, context.scene
        is_detailed = session.dice_only or len(session.drivers) > _PLAIN_CARS
        table = (scene.detailed_table if is_detailed else scene.table)(session.shown)
        self._title.setText(table.title)
        self.standings.show_table(table, session.drivers, context.turn)
        self.standings.setMaximumHeight(self.standings.height_for(len(table.rows)))
        self._how.setVisible(session.real_dice and bool(session.shown.log))
        self.log.show_log(session)
        width = _DETAILED_WIDTH if table.has_teams else _WIDTH
        if self.standings.full_names:
            margins = self.width() - self.standings.width()
            width = min(max(width, self.standings.full_width + margins), _MAX_WIDTH)
        if width != self._width:
            self._width = width
            self.updateGeometry()
