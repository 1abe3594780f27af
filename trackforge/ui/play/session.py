"""One race at the screen: who drives which car, undo, looking back, and whether it is saved."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from trackforge.base.i18n import N_, _
from trackforge.engine import Entrant, corrections, words
from trackforge.engine.race import Action, LogEntry, Race, RecordedTurn
from trackforge.files.autosave import RaceDraft
from trackforge.files.races import RACE_SUFFIX, SavedRace, load_race, save_race
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.play.lineup import Lineup, saved_race
from trackforge.ui.saving.unsaved_races import path_to_put_aside
from trackforge.ui.saving.work import FileType, Work

LineupReader = Callable[[SavedRace], Lineup]
"""Finds the lineup of a race of any game, since a reloaded file may hold another game's."""

_log = logging.getLogger(__name__)


class _Turn(NamedTuple):
    """Where a player's turn began."""

    actions: int
    entries: int
    car: int


class _Record(NamedTuple):
    """All that undoing and redoing put back."""

    actions: tuple[Action, ...]
    kept: tuple[RecordedTurn, ...]


class _Rewrite(NamedTuple):
    """A change to earlier actions: how many it left, and the record before it."""

    actions: int
    before: _Record
    is_open: bool = False
    """Whether it is a correction whose later moves still wait."""


class RaceSession(Work):
    """A race that is open in the window, with its drivers, its undo steps and its file."""

    file_type = FileType(
        RACE_SUFFIX, load_race, N_("Races"), N_("Save the race"), N_("Save the race “{name}”?")
    )

    def __init__(self, saved: SavedRace, lineup_of: LineupReader, *, fresh: bool) -> None:
        """What a `fresh` race already holds was run automatically, and cannot be undone."""
        self._lineup_of = lineup_of
        self.planned = False
        """Whether somebody set the race up or gave it a file, rather than just pressing F5."""
        self.dice_only = False
        """Whether likely choices are taken by themselves, so that only dice need typing."""
        self.put_aside_as: Path | None = None
        self.kept: tuple[RecordedTurn, ...] = ()
        """The later turns that a correction could not yet play again."""
        self.past: Race | None = None
        """The race as it stood earlier, while the user looks back."""
        self._take(saved, fresh)
        if not fresh:
            self.mark_saved(None)

    @classmethod
    def recovered(cls, draft: RaceDraft, lineup_of: LineupReader) -> Self:
        session = cls(draft.replayed(), lineup_of, fresh=False)
        session.planned = draft.planned
        session.mark_saved(draft.path, draft.fingerprint or "")
        if draft.unsaved:
            session.mark_unsaved()
        return session

    def _take(self, saved: SavedRace, fresh: bool) -> None:
        self.track, self.real_dice, self.past = saved.track, saved.real_dice, None
        lineup = self._lineup_of(saved)
        self._grid = lineup.grid
        self._assign_drivers(lineup, saved.race.setup.entrants)
        self.race: Race = saved.race
        self._automatic = len(saved.race.actions) if fresh else 0
        self._rewrites: tuple[_Rewrite, ...] = ()
        self._undone: list[tuple[_Record, tuple[_Rewrite, ...]]] = []
        self._restore(_Record(tuple(saved.race.actions), saved.kept))

    def _assign_drivers(self, lineup: Lineup, entrants: Iterable[Entrant]) -> None:
        by_number = {driver.number: driver for driver in lineup.drivers}
        self.drivers = {car.number: by_number[car.number] for car in entrants}
        self.humans = frozenset(n for n, driver in self.drivers.items() if not driver.computer)
        self.styles = {number: driver.style for number, driver in self.drivers.items()}

    @property
    def lineup(self) -> Lineup:
        return self._lineup_of(self.to_save())

    @property
    def shown(self) -> Race:
        return self.past or self.race

    @property
    def name(self) -> str:
        if self.path:
            return self.path.stem
        if title := words.race_title(self.race.setup):
            return " – ".join(filter(None, [title, self.track.name]))
        return (
            _("Race on {track}").format(track=self.track.name) if self.track.name else _("Untitled")
        )

    @property
    def awaits_player(self) -> bool:
        return not self.past and not self.race.over and self.race.turn in self.humans

    @property
    def moment(self) -> object:
        """A value that is equal for as long as the race stands still.

        What a player has half chosen lapses with it.
        """
        return self.race, len(self.race.actions)

    @property
    def turns_played(self) -> int:
        """The number of turns that players, and not computers, have had."""
        return len(self._turns)

    @property
    def is_played(self) -> bool:
        """Whether it holds more than a new race between the same drivers would."""
        return bool(self._turns or (self.race.actions and not self.humans))

    @property
    def content(self) -> object:
        """The track is left out, as the editor answers for any change to that."""
        return self.race.setup, self._record, self.drivers, self.real_dice

    @property
    def has_changes(self) -> bool:
        """A quick race holds nothing of the user's until they have moved in it."""
        return bool(self.planned or self._turns) and super().has_changes

    @property
    def may_be_put_aside(self) -> bool:
        """Only a quick race may: one player against computers, just as F5 started it."""
        return not (self.planned or self.real_dice or len(self.humans) > 1)

    def mark_saved(self, path: Path | None, fingerprint: str = "") -> None:
        super().mark_saved(path, fingerprint)
        self.planned |= path is not None

    def put_aside(self) -> None:
        self.write(path := path_to_put_aside(self.name))
        _log.info("Put the race aside as %s", path)
        self.mark_saved(None)
        self.put_aside_as = path

    def write(self, path: Path) -> None:
        save_race(self.to_save(), path)

    def reload(self, content: SavedRace) -> None:
        self._take(content, fresh=False)

    def carried_on(self, lineup: Lineup) -> Race | None:
        """Return this race under a lineup that changes it, if all that was thrown can stand."""
        return None if self.kept else lineup.carry_on(self.race, self.track)

    def amend(self, lineup: Lineup) -> None:
        """Go on under a lineup that gives the same race, or else one that can carry it on."""
        if lineup.gives_the_same_race(self.lineup, self.track):
            self._assign_drivers(lineup, self.race.setup.entrants)
            setup = replace(lineup, drivers=tuple(self.drivers.values())).setup(self.track)
            self.race, self.past = self.race.replay(setup, self.race.actions), None
        else:
            race = self.carried_on(lineup)
            assert race is not None
            saved = saved_race(self.track, race, lineup.drivers, lineup.real_dice, lineup.grid)
            self._take(saved, fresh=False)
        self.real_dice, self.planned = lineup.real_dice, True

    def fits(self, track: Track) -> bool:
        """Whether the race can go on over this track, which may be renamed, moved or rescaled."""
        setup = self.race.setup
        return (track.house_rules, track.route.terms, course_of(analyse(track).lap)) == (
            setup.rules,
            self.track.route.terms,
            setup.course,
        )

    def snapshot(self) -> Callable[[], Race]:
        """Return a function that rebuilds the race as it stands, for use on another thread."""
        race = self.race
        return partial(race.replay, race.setup, tuple(race.actions))

    def apply(self, action: Action) -> LogEntry | None:
        entry = self._apply(action)
        self._undone.clear()
        self._close_correction()
        return entry

    def _apply(self, action: Action) -> LogEntry | None:
        race = self.race
        turn = _Turn(len(race.actions), len(race.log), race.turn)
        entry = race.apply(action)
        if turn.car in self.humans and (not self._turns or self._turns[-1][1:] != turn[1:]):
            self._turns.append(turn)
        return entry

    def rewrite(self, actions: Sequence[Action], kept: Sequence[RecordedTurn]) -> None:
        """Put other actions in place of the race's, as one step to undo."""
        opens = not set(kept) <= set(self.kept)
        self._rewrites += (_Rewrite(len(actions), self._record, opens),)
        self._undone.clear()
        self._restore(_Record(tuple(actions), tuple(kept)))
        self._close_correction()

    def _close_correction(self) -> None:
        """Once no move waits, make one undo step of a correction and all that it took to finish."""
        if corrections.waiting(self.race, self.kept):
            return
        self.kept = ()
        for index, rewrite in enumerate(self._rewrites):
            if rewrite.is_open:
                whole = _Rewrite(len(self.race.actions), rewrite.before)
                self._rewrites = (*self._rewrites[:index], whole)
                return

    @property
    def can_undo(self) -> bool:
        return bool(self._turns or self._rewrites) and not self.past

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self.past

    def undo(self) -> None:
        """Go back to before a player's latest turn or correction, past what computers did since."""
        record, rewrites = self._record, self._rewrites
        self._undone.append((record, rewrites))
        turn = self._turns[-1].actions if self._turns else -1
        if rewrites and turn < rewrites[-1].actions:
            self._rewrites = rewrites[:-1]
            self._restore(rewrites[-1].before)
        else:
            self._restore(record._replace(actions=record.actions[:turn]))

    def redo(self) -> None:
        record, self._rewrites = self._undone.pop()
        self._restore(record)

    def look_back(self, entries: int) -> None:
        self.past = self.race.rewound(entries) if entries < len(self.race.log) else None

    def step_on(self) -> LogEntry:
        """Show the next entry of the past."""
        past = self.shown
        entry: LogEntry | None = None
        while entry is None:
            entry = past.apply(self.race.actions[len(past.actions)])
        if len(past.log) == len(self.race.log):
            self.past = None
        return entry

    def race_on_from_here(self) -> None:
        """Make the moment on show a new race, so that saving cannot replace the later moves."""
        self._rewrites, self._undone = (), []
        self._restore(_Record(tuple(self.shown.actions), ()))
        self.path, self.put_aside_as, self.file_is_lost = None, None, False
        self.mark_unsaved()

    def to_save(self) -> SavedRace:
        drivers = list(self.drivers.values())
        saved = saved_race(self.track, self.race, drivers, self.real_dice, self._grid)
        return replace(saved, kept=self.kept)

    def draft(self) -> RaceDraft:
        return RaceDraft(
            track=self.track,
            setup=self.race.setup,
            actions=tuple(self.race.actions),
            kept=self.kept,
            seats=self.to_save().seats,
            real_dice=self.real_dice,
            grid=self._grid,
            planned=self.planned,
            path=self.path,
            fingerprint=self.fingerprint,
            unsaved=self.is_modified,
        )

    @property
    def _record(self) -> _Record:
        return _Record(tuple(self.race.actions), self.kept)

    def _restore(self, record: _Record) -> None:
        race, automatic = self.race, self._automatic
        self.race, self.past = race.replay(race.setup, record.actions[:automatic]), None
        self.kept = record.kept
        self._turns: list[_Turn] = []
        for action in record.actions[automatic:]:
            self._apply(action)
