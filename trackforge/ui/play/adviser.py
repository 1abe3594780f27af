"""The hint, which is what a computer driver would do in the player's place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.engine.race import Race
from trackforge.playtest.drivers import prepare, require_room
from trackforge.playtest.game import Hint
from trackforge.playtest.hints import hint
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.prompt import TurnPresenter
from trackforge.ui.tasks import TaskRunner


class HintAdviser(QObject):
    """The object that works out a hint off the window's thread.

    A hint picks the move but does not make it. It lapses as soon as the race moves on.
    """

    changed = Signal()
    solving = Signal(int, int)

    def __init__(self, controller: RaceController, presenter: TurnPresenter) -> None:
        super().__init__(controller)
        self._controller, self._presenter = controller, presenter
        self._thinking: TaskRunner[Hint | None] = TaskRunner(self, self._take_hint)
        self._thinking.progressed.connect(self.solving)
        self._thinking.changed.connect(self.changed)
        controller.changed.connect(self._drop_if_lapsed)
        self._asked_in: object = None
        self._text = ""
        self.choice = ""
        """The name of the choice that the advice is for."""

    @property
    def can_advise(self) -> bool:
        return self._controller.awaits_player and not self._controller.session.race.dice_due

    @property
    def is_thinking(self) -> bool:
        return self._thinking.is_running

    @property
    def advice(self) -> str:
        text = self._thinking.error or self._text
        return text if self._is_current and self.can_advise else ""

    @property
    def _is_current(self) -> bool:
        return self._asked_in == self._controller.session.moment

    def ask(self) -> None:
        session = self._controller.session
        self._asked_in, self._text, self.choice = session.moment, _("Working out a hint…"), ""
        styles = [style for car, style in session.styles.items() if car not in session.humans]
        self._thinking.start(partial(_find_hint, session.snapshot(), styles))
        self.changed.emit()

    def _drop_if_lapsed(self) -> None:
        if not self._is_current:
            self._thinking.stop()

    def _take_hint(self, found: Hint | None) -> None:
        if found:
            self._text = _("Hint: {advice}").format(advice=found.text)
            self.choice = self._presenter.follow(found)


def _find_hint(
    snapshot: Callable[[], Race], computers: list[Style], progress: Progress
) -> Hint | None:
    race = snapshot()
    require_room(race, [*computers, Style.BALANCED])
    prepare(race, Style.BALANCED, progress)
    return hint(race)
