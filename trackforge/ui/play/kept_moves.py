"""The offer of the later moves that a correction has kept."""

from dataclasses import replace
from typing import NamedTuple

from trackforge.base.i18n import _, ngettext
from trackforge.engine import corrections, words
from trackforge.engine.corrections import Obstacle
from trackforge.engine.race import RecordedTurn
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.prompt import ChoiceGroup, Prompt, TurnChoice


class _Offer(NamedTuple):
    waiting: tuple[RecordedTurn, ...]
    obstacle: Obstacle | None


class KeptMoves:
    """The moves that wait after a correction: what stops them, and the choice to go on."""

    def __init__(self, controller: RaceController) -> None:
        self._controller, self._session = controller, controller.session
        self._found, self._found_in = _Offer((), None), object()

    @property
    def _offer(self) -> _Offer:
        session = self._session
        if self._found_in != session.moment:
            waiting = corrections.waiting(session.race, session.kept)
            obstacle = corrections.obstacle(session.race, waiting) if waiting else None
            self._found, self._found_in = _Offer(waiting, obstacle), session.moment
        return self._found

    @property
    def status(self) -> str:
        """What waits and why, or nothing."""
        waiting, obstacle = self._offer
        if not waiting or self._session.past:
            return ""
        count = ngettext(
            "{count} later move is kept.", "{count} later moves are kept.", len(waiting)
        ).format(count=len(waiting))
        return f"{self._cause(obstacle)} {count}" if obstacle else count

    def _cause(self, obstacle: Obstacle) -> str:
        race, turn = self._session.race, obstacle.turn
        if turn is None:
            message = _("Enter the turn of {car} first.")
            return obstacle.reason or message.format(car=words.car_name(race.turn, race.setup))
        if turn.is_call:
            message = _("{round}: the jury's call on {car} no longer holds. {reason}")
        else:
            message = _("{round}: the turn of {car} ({record}) no longer holds. {reason}")
        return message.format(
            round=words.round_title(turn.round),
            car=words.car_name(turn.car, race.setup),
            record=words.turn_record(turn.throws, turn.lane),
            reason=obstacle.reason,
        )

    def offered_in(self, prompt: Prompt) -> Prompt:
        """Add the choice to play the kept moves, or to leave out one that cannot be entered."""
        waiting, obstacle = self._offer
        if not waiting or prompt.takes_number:
            return prompt
        if obstacle is None:
            go_on = TurnChoice("resume", _("Go on with the kept moves"), self._resume)
            return replace(prompt, choices=(go_on, *prompt.choices), default=0)
        turn, race = obstacle.turn, self._session.race
        if turn is None or (not turn.is_call and (turn.car, turn.round) == (race.turn, race.round)):
            return prompt
        leave = TurnChoice("leave-out", _("Leave it out and go on"), self._leave_out, "L")
        return replace(prompt, groups=(ChoiceGroup("", (leave,)), *prompt.groups))

    def discard(self) -> None:
        self._controller.rewrite(self._session.race.actions, ())

    def _resume(self) -> None:
        self._play(self._offer.waiting)

    def _leave_out(self) -> None:
        waiting, obstacle = self._offer
        self._play(tuple(turn for turn in waiting if obstacle and turn is not obstacle.turn))

    def _play(self, kept: tuple[RecordedTurn, ...]) -> None:
        race, left = corrections.resume(self._session.race, kept)
        self._controller.rewrite(race.actions, left)
