"""Asks a computer driver what it would do in the player's place."""

from functools import partial

from PySide6.QtCore import QObject

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.engine import FormuleSetup, GpSetup, start
from trackforge.playtest.hints import Hint, hint
from trackforge.ui.play.director import Director
from trackforge.ui.play.prompt import Cockpit
from trackforge.ui.play.session import Action
from trackforge.ui.tasks import Errand


class Adviser(QObject):
    """A hint picks the move but does not make it. It lapses as soon as the race moves on."""

    def __init__(self, director: Director, cockpit: Cockpit) -> None:
        super().__init__(director)
        self._director, self._cockpit = director, cockpit
        self._thinking: Errand[Hint | None] = Errand(self, self._hear)
        self._asked_in: object = None
        self._text = ""
        self.choice = ""
        """The name of the choice that the advice is for."""

    @property
    def can_advise(self) -> bool:
        return self._director.awaits_player and not self._director.session.race.dice_due

    @property
    def advice(self) -> str:
        return self._text if self._asked_in == self._moment and self.can_advise else ""

    @property
    def _moment(self) -> object:
        race = self._director.session.race
        return race, len(race.actions)

    def ask(self) -> None:
        race = self._director.session.race
        self._asked_in, self._text, self.choice = self._moment, _("Working out a hint…"), ""
        self._thinking.start(partial(_think, race.setup, tuple(race.actions)))
        self._director.changed.emit()

    def _hear(self, found: Hint | None) -> None:
        if found and self._asked_in == self._moment:
            self._text = _("Hint: {advice}").format(advice=found.text)
            self.choice = self._cockpit.follow(found)
            self._director.changed.emit()


def _think(
    setup: FormuleSetup | GpSetup, actions: tuple[Action, ...], _progress: Progress
) -> Hint | None:
    """On a copy, so that the window's race is never shared."""
    return hint(start(setup).replay(setup, actions))  # type: ignore[arg-type]
