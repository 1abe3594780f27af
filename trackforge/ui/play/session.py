"""One race at the screen: who drives which car, undo, looking back, and whether it is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from trackforge.base.i18n import _
from trackforge.engine import FormuleRace, GpRace, start
from trackforge.engine.formule.actions import FormuleAction, FormuleMove
from trackforge.engine.gp.actions import GpAction
from trackforge.engine.gp.records import GpEntry
from trackforge.engine.race import AnyRace
from trackforge.files.drafts import RaceDraft
from trackforge.files.races import SavedRace
from trackforge.track.courses import course_of
from trackforge.track.model import Track
from trackforge.track.survey import survey
from trackforge.ui.play.lineup import lineup_of, seated

Action = FormuleAction | GpAction
Entry = FormuleMove | GpEntry


class _Turn(NamedTuple):
    """Where a player's turn began."""

    actions: int
    entries: int
    car: int


class Session:
    def __init__(self, saved: SavedRace, *, fresh: bool) -> None:
        """What a `fresh` race already holds was run automatically, and cannot be undone."""
        self.track = saved.track
        self.real_dice = saved.real_dice
        self.drivers = {driver.number: driver for driver in lineup_of(saved).drivers}
        self.humans = frozenset(n for n, driver in self.drivers.items() if not driver.computer)
        self.styles = {number: driver.style for number, driver in self.drivers.items()}
        self.path: Path | None = None
        self.planned = not fresh
        """Whether somebody set the race up or opened it, rather than just pressing F5."""
        self.race: FormuleRace | GpRace = saved.race if fresh else start(saved.race.setup)
        self.past: FormuleRace | GpRace | None = None
        """The race as it stood earlier, while the user looks back."""
        self._turns: list[_Turn] = []
        for action in () if fresh else saved.race.actions:
            self.apply(action)
        self._saved: list[Any] | None = self._actions()

    @property
    def shown(self) -> FormuleRace | GpRace:
        return self.past or self.race

    @property
    def name(self) -> str:
        if self.path:
            return self.path.stem
        return _("Race on {track}").format(track=self.track.name) if self.track.name else _("Race")

    @property
    def awaits_player(self) -> bool:
        return not self.past and not self.race.over and self.race.turn in self.humans

    @property
    def moment(self) -> object:
        """Equal for as long as the race stands still. What a player half chose lapses with it."""
        return self.race, len(self.race.actions)

    @property
    def turns_played(self) -> int:
        """By players, not computers."""
        return len(self._turns)

    @property
    def is_modified(self) -> bool:
        """A race that no player has moved in, and that has no file, holds nothing to lose."""
        if self._saved is None:
            return True
        return bool(self._turns or self.path) and self._actions() != self._saved

    @property
    def is_trial(self) -> bool:
        """Whether it looks like a designer trying the track."""
        return not (self.planned or self.path or self.real_dice or len(self.humans) > 1)

    def fits(self, track: Track) -> bool:
        """Whether the race can go on over this track, which may be renamed, moved or rescaled."""
        setup = self.race.setup
        return (track.house_rules, track.route.terms, course_of(survey(track).lap)) == (
            setup.rules,
            self.track.route.terms,
            setup.course,
        )

    def snapshot(self) -> Callable[[], FormuleRace | GpRace]:
        """What rebuilds the race as it stands, so that another thread has a copy of its own."""
        race: Any = self.race
        return partial(race.replay, race.setup, tuple(race.actions))

    def apply(self, action: Action) -> Entry | None:
        race: AnyRace = self.race
        turn = _Turn(len(race.actions), len(race.log), race.turn)
        entry: Entry | None = race.apply(action)
        if turn.car in self.humans and (not self._turns or self._turns[-1][1:] != turn[1:]):
            self._turns.append(turn)
        return entry

    def undo(self) -> None:
        """Back to the start of a player's latest turn, past whatever computers did since."""
        self._cut(self._turns[-1].actions)

    def look_back(self, entries: int) -> None:
        self.past = self.race.rewound(entries) if entries < len(self.race.log) else None

    def step_on(self) -> Entry:
        """Show the next entry of the past."""
        past: AnyRace = self.shown
        entry: Entry | None = None
        while entry is None:
            entry = past.apply(self.race.actions[len(past.actions)])
        if len(past.log) == len(self.race.log):
            self.past = None
        return entry

    def race_on_from_here(self) -> None:
        self._cut(len(self.shown.actions))

    def to_save(self) -> SavedRace:
        return seated(self.track, self.race, list(self.drivers.values()), self.real_dice)

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved = path, self._actions()

    def mark_unsaved(self) -> None:
        self._saved = None

    def draft(self) -> RaceDraft:
        """A race that was set up is worth recovering even before a player moves in it."""
        saved, unsaved = self.to_save(), self.is_modified or (self.planned and not self.path)
        return RaceDraft(
            track=self.track,
            setup=self.race.setup,
            actions=tuple(self._actions()),
            seats=saved.seats,
            real_dice=self.real_dice,
            planned=self.planned,
            path=self.path,
            unsaved=unsaved,
        )

    def _actions(self) -> list[Any]:
        return list(self.race.actions)

    def _cut(self, actions: int) -> None:
        race: Any = self.race
        self.race, self.past = race.replay(race.setup, race.actions[:actions]), None
        self._turns = [turn for turn in self._turns if turn.actions < actions]
