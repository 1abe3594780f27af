"""A race with all that it takes to play it, and what the player is asked at each moment."""

from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtCore import QObject, Signal

from trackforge.base.i18n import _
from trackforge.engine import words
from trackforge.engine.race import LogEntry
from trackforge.track.games import analyse
from trackforge.ui.play.adviser import HintAdviser
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.game import GamePlay
from trackforge.ui.play.kept_moves import KeptMoves
from trackforge.ui.play.prompt import (
    CHOSEN,
    DANGEROUS,
    PlaceMark,
    Prompt,
    TurnChoice,
)
from trackforge.ui.play.scene import DiceFaces
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.theme import ACCENT


class RaceContext(QObject):
    """The parts that play one race, and what they show and ask at this moment."""

    changed = Signal()
    """Something that is shown has changed, in any of the parts."""
    solving = Signal(int, int)
    """How far a computer has got with the course, the first time that it drives or hints there."""

    def __init__(self, session: RaceSession, game: GamePlay, rng: Random, pace: float) -> None:
        super().__init__()
        self.session, self.game = session, game
        self.scene = game.scene(analyse(session.track), session.drivers)
        self.controller = RaceController(self, session, self.scene, rng, pace)
        self.presenter = game.presenter(self.controller, self.scene)
        self.adviser = HintAdviser(self.controller, self.presenter)
        for part in self.controller, self.presenter, self.adviser:
            part.changed.connect(self.changed)
        self.controller.solving.connect(self.solving)
        self.adviser.solving.connect(self.solving)
        self.kept_moves = KeptMoves(self.controller)

    @property
    def entry(self) -> LogEntry | None:
        """The move on show: the one being animated, or the one that the user looks back at."""
        past, move_animation = self.session.past, self.controller.move_animation
        if move_animation and not self.controller.awaits_player:
            return move_animation.entry
        return past.log[-1] if past and past.log else None

    @property
    def turn(self) -> int | None:
        """The car that is on show."""
        if self.entry:
            return self.entry.car
        is_for_all = self.controller.awaits_player and self.presenter.heading
        return None if self.session.shown.over or is_for_all else self.session.shown.turn

    @property
    def heading(self) -> str:
        """What stands in place of a driver's name while no car is on show."""
        return _("The race is over") if self.session.shown.over else self.presenter.heading

    @property
    def has_ended(self) -> bool:
        return self.session.shown.over and not self.controller.move_animation

    @property
    def has_players(self) -> bool:
        """Whether a player is still to have a turn."""
        race, humans = self.session.race, self.session.humans
        if not race.cars:  # a training comes before any car is on the grid
            return bool(humans)
        return any(car.position for number, car in race.cars.items() if number in humans)

    @property
    def takes_dice(self) -> bool:
        """Whether real dice are to be typed now."""
        is_asked = self.session.real_dice and self.controller.awaits_player
        return is_asked and self.presenter.dice_due > 0

    @property
    def typed(self) -> tuple[int, ...]:
        return self.presenter.typed if self.takes_dice else ()

    def dice(self) -> DiceFaces:
        faces, typed = self.scene.dice(self.session.shown, self.entry), iter(self.typed)
        if self.takes_dice and None not in faces:  # The race has yet to be told how many.
            faces = (None,) * self.presenter.dice_due
        return tuple(face or next(typed, None) for face in faces)

    def role(self) -> tuple[str, str]:
        """Return who is in charge of the car on show, and a colour to say it in."""
        if self.session.past:
            return _("Replay"), ACCENT
        if self.controller.awaits_player:
            return "" if self.session.dice_only else _("Your turn"), CHOSEN
        computer = self.turn is not None and self.turn not in self.session.humans
        return _("Computer") if computer else "", "#6b7280"

    def prompt(self) -> Prompt:
        controller, session = self.controller, self.session
        if controller.awaits_player:
            return self.kept_moves.offered_in(self._advised(self.presenter.prompt()))
        if session.past and controller.paused:
            return self._looking_back()
        if self.has_ended:
            hint = _("Drag the slider under the board to look back over the race.")
            return Prompt(hint=hint, has_close_up=False)
        if controller.move_animation:
            text = words.describe(controller.move_animation.entry, session.race.setup)
        elif controller.paused:
            go_on = TurnChoice("go-on", _("Go on"), partial(controller.pause, False))
            return Prompt(_("The race is paused."), (go_on,))
        else:
            text = _("The computer is thinking…") if controller.is_thinking else ""
        return Prompt(text, marks=self._crash_marks(), hint=self._watching_hint())

    def _advised(self, prompt: Prompt) -> Prompt:
        names, adviser = [choice.name for choice in prompt.choices], self.adviser
        if adviser.advice and adviser.choice in names:
            return replace(prompt, default=names.index(adviser.choice))
        return prompt

    def _watching_hint(self) -> str:
        session = self.session
        if session.past:
            return _("This is a replay. F8 pauses it, and Esc goes to the latest move.")
        if not self.has_players and not session.race.over:
            return _("No player has a car in the race. Esc skips to the results.")
        return _("Enter skips this move; Esc skips all the computers' moves.")

    def _crash_marks(self) -> tuple[PlaceMark, ...]:
        """Mark with a cross where the move on show puts its car out."""
        race = self.session.shown
        way = self.scene.way(race, self.entry) if self.entry else []
        out = any(result.car == self.turn and not result.place for result in race.standings())
        return (PlaceMark(way[-1], DANGEROUS, "✕"),) if way and out else ()

    def _looking_back(self) -> Prompt:
        controller, session = self.controller, self.session
        entry = self.entry
        way = tuple(self.scene.way(session.shown, entry)) if entry else ()
        latest = partial(controller.look_back, len(session.race.log))
        choices = (
            TurnChoice("next", _("Next move"), controller.step_on),
            TurnChoice("latest", _("Back to the latest move"), latest),
        )
        return Prompt(
            words.describe(entry, session.race.setup) if entry else _("Nobody has moved yet."),
            choices,
            self._crash_marks(),
            way,
            way,
            hint=_("You are looking back over the race. Page Up and Page Down step through it."),
        )
