"""Asks a computer driver what it would do in the player's place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.engine import FormuleRace, GpRace
from trackforge.playtest.drivers import prepare
from trackforge.playtest.hints import Hint, hint
from trackforge.ui.play.director import Director
from trackforge.ui.play.prompt import Cockpit
from trackforge.ui.tasks import Errand


class Adviser(QObject):
    """A hint picks the move but does not make it. It lapses as soon as the race moves on."""

    def __init__(self, director: Director, cockpit: Cockpit) -> None:
        super().__init__(director)
        self._director, self._cockpit = director, cockpit
        self._thinking: Errand[Hint | None] = Errand(self, self._hear)
        self._thinking.progressed.connect(director.solving)
        self._thinking.changed.connect(director.changed)
        director.changed.connect(self._drop_if_lapsed)
        self._asked_in: object = None
        self._text = ""
        self.choice = ""
        """The name of the choice that the advice is for."""

    @property
    def can_advise(self) -> bool:
        return self._director.awaits_player and not self._director.session.race.dice_due

    @property
    def is_thinking(self) -> bool:
        return self._thinking.is_running

    @property
    def advice(self) -> str:
        return self._text if self._is_current and self.can_advise else ""

    @property
    def _is_current(self) -> bool:
        return self._asked_in == self._director.session.moment

    def ask(self) -> None:
        session = self._director.session
        self._asked_in, self._text, self.choice = session.moment, _("Working out a hint…"), ""
        self._thinking.start(partial(_think, session.snapshot()))
        self._director.changed.emit()

    def _drop_if_lapsed(self) -> None:
        if not self._is_current:
            self._thinking.stop()

    def _hear(self, found: Hint | None) -> None:
        if found:
            self._text = _("Hint: {advice}").format(advice=found.text)
            self.choice = self._cockpit.follow(found)


def _think(snapshot: Callable[[], FormuleRace | GpRace], progress: Progress) -> Hint | None:
    race = snapshot()
    prepare(race, Style.BALANCED, progress)
    return hint(race)
