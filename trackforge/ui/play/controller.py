"""The controller that keeps a race going."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, QVariantAnimation, Signal
from PySide6.QtWidgets import QApplication

from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.engine import Throw
from trackforge.engine.race import Action, LogEntry, Race, RecordedTurn
from trackforge.playtest.drivers import next_action, prepare, require_room, styled_driver
from trackforge.ui.play.scene import PlacedCar, RaceScene
from trackforge.ui.play.session import RaceSession
from trackforge.ui.tasks import TaskRunner

_BATCH = 120
"""Actions thought out at a time, so that a race between computers begins at once."""
_DICE_MS = 330
_REST_MS = 150
_CELL_MS = 42


class MoveAnimation(NamedTuple):
    """A log entry while it is being shown."""

    entry: LogEntry
    before: dict[int, PlacedCar]
    share: float
    """The part of the time for which the car moves; the rest is for reading."""


class RaceController(QObject):
    """The object that applies actions, has the computers think, and animates each move."""

    changed = Signal()
    ticked = Signal()
    """Only the moving car has changed."""
    interrupted = Signal()
    """The user has paused, undone or left the race, so the turn that was coming may not come."""
    solving = Signal(int, int)
    """How far a computer has got with the course, the first time that it drives there."""
    refused = Signal(str)
    """The computers cannot drive this race, or a key cannot be obeyed, for the reason given."""

    def __init__(
        self, parent: QObject, session: RaceSession, scene: RaceScene, rng: Random, pace: float
    ) -> None:
        super().__init__(parent)
        self.session, self._scene, self._rng = session, scene, rng
        self.pace = pace
        """How long everything takes: 1 is normal, 0 no time at all."""
        self.paused = session.past is not None
        self.move_animation: MoveAnimation | None = None
        self._is_active = False
        self._skipping = False
        self._thinking: TaskRunner[list[Action]] = TaskRunner(self, self._queue_actions)
        self._thinking.progressed.connect(self.solving)
        self._thinking.changed.connect(self._pause_if_refused)
        self._planned_actions: deque[Action] = deque()
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(self.ticked)
        self._animation.finished.connect(self._advance)

    @property
    def awaits_player(self) -> bool:
        """A referee who types only dice never waits for a move to be shown."""
        session = self.session
        return session.awaits_player and (session.dice_only or self.move_animation is None)

    @property
    def is_thinking(self) -> bool:
        return self._thinking.is_running

    @property
    def is_running(self) -> bool:
        """Whether anything goes on by itself."""
        session = self.session
        unfinished = session.past or not (session.race.over or session.awaits_player)
        return bool(self.move_animation or (unfinished and not self.paused))

    @property
    def travelled(self) -> float:
        """How much of its way the moving car has come."""
        return (
            min(self._animation.currentValue() / self.move_animation.share, 1.0)
            if self.move_animation
            else 1.0
        )

    def enter(self) -> None:
        self._is_active = True
        self._advance()

    def leave(self) -> None:
        self._is_active = False
        self._stop()
        self.interrupted.emit()

    def act(self, *actions: Action) -> None:
        """Apply a player's choice. Only the last action may end the move."""
        self.act_in_turn(actions)

    def act_in_turn(self, actions: Iterable[Action]) -> None:
        """Apply each action before asking for the next, which may thus depend on it."""
        self._stop()
        self.paused = False
        for action in actions:
            self._apply(action)
        self._advance_unless_showing()

    def throw(self, *first: Action) -> None:
        """Take these actions, and then throw the dice that are due, unless they are real."""
        for action in first:
            self.session.apply(action)
        race = self.session.race
        self.act(*(() if self.session.real_dice else [self._rng.choice(race.legal_actions())]))

    def refuse(self, reason: str) -> None:
        """Say why a key did nothing. It beeps, because a referee is looking at the table."""
        self.refused.emit(reason)
        QApplication.beep()

    def skip_move(self) -> None:
        self._animation.stop()
        self._advance()

    def skip_ahead(self) -> None:
        """Show nothing until a player is to move."""
        self._skipping, self.paused = True, False
        self.session.look_back(len(self.session.race.log))
        self.skip_move()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._skipping = False
        if paused:
            self.interrupted.emit()
        self._advance_unless_showing()

    def undo(self) -> None:
        self._go_to(self.session.undo)

    def redo(self) -> None:
        self._go_to(self.session.redo)

    def rewrite(self, actions: Sequence[Action], kept: Sequence[RecordedTurn]) -> None:
        self._go_to(partial(self.session.rewrite, actions, kept))

    def _go_to(self, change_record: Callable[[], None]) -> None:
        self._stop()
        change_record()
        self.interrupted.emit()
        self.pause(False)

    def look_back(self, entries: int) -> None:
        self._stop()
        self.session.look_back(entries)
        self.pause(self.session.past is not None)

    def step_on(self) -> None:
        self._stop()
        self._replay_one()
        self.pause(self.session.past is not None)

    def race_on_from_here(self) -> None:
        self._stop()
        self.session.race_on_from_here()
        self.pause(False)

    def _stop(self) -> None:
        """Forget whatever was thought out for the race as it stood."""
        self._animation.stop()
        self.move_animation, self._skipping = None, False
        self._planned_actions.clear()
        self._thinking.stop()

    @property
    def _showing(self) -> bool:
        return self._animation.state() == QVariantAnimation.State.Running

    def _advance_unless_showing(self) -> None:
        if self._showing:
            self.changed.emit()
        else:
            self._advance()

    def _advance(self) -> None:
        self.move_animation = None
        while self._is_active and self.is_running and not self._showing and not self.is_thinking:
            if self.session.past:
                self._replay_one()
            elif self._planned_actions:
                self._apply(self._planned_actions.popleft())
            else:
                self._think()
        self._skipping &= self.is_running
        self.changed.emit()

    def _apply(self, action: Action) -> None:
        session = self.session
        before = self._scene.placed_cars(session.race) if self._takes_time else {}
        if entry := session.apply(action):
            self._show(entry, before, isinstance(action, Throw))
        elif isinstance(action, Throw) and not session.awaits_player:
            self._wait(_DICE_MS)

    def _replay_one(self) -> None:
        before = self._scene.placed_cars(self.session.shown)
        self._show(self.session.step_on(), before, True, self.pace or 0.1)

    @property
    def _takes_time(self) -> bool:
        return bool(self.pace) and not self._skipping

    def _show(
        self, entry: LogEntry, before: dict[int, PlacedCar], dice: bool, pace: float = 0
    ) -> None:
        if pace or self._takes_time:
            moving = _CELL_MS * (3 + len(self._scene.way(self.session.shown, entry)))
            whole = moving + _REST_MS + _DICE_MS * dice
            self.move_animation = MoveAnimation(entry, before, moving / whole)
            self._wait(whole, pace)

    def _wait(self, milliseconds: int, pace: float = 0) -> None:
        if pace or self._takes_time:
            self._animation.setDuration(round(milliseconds * (pace or self.pace)))
            self._animation.start()

    def _think(self) -> None:
        session, seed = self.session, self._rng.random()
        self._thinking.start(
            partial(_computer_actions, session.snapshot(), session.humans, session.styles, seed)
        )

    def _pause_if_refused(self) -> None:
        if reason := self._thinking.error:
            self.paused = True
            self.refused.emit(reason)

    def _queue_actions(self, actions: list[Action]) -> None:
        self._planned_actions.extend(actions)
        self._advance_unless_showing()


def _computer_actions(
    snapshot: Callable[[], Race],
    humans: frozenset[int],
    styles: Mapping[int, Style],
    seed: float,
    progress: Progress,
) -> list[Action]:
    """Work out the computers' next actions, on a copy of the race."""
    race, rng = snapshot(), Random(seed)
    require_room(race, (style for car, style in styles.items() if car not in humans))
    known = len(race.actions)
    for _action in range(_BATCH):
        if race.over or race.turn in humans:
            break
        style = styles[race.turn]
        prepare(race, style, progress)
        progress(0, 0)  # nothing worth showing, but a chance to cancel
        race.apply(next_action(race, styled_driver(style), rng))
    return list(race.actions[known:])
