"""The race file. See docs/reference/race-file.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.schema import parse, plain
from trackforge.engine import RULES_REVISION, start, words
from trackforge.engine.published import race_json
from trackforge.engine.race import Race, RecordedTurn, Setup
from trackforge.files.documents import MAX_RACE_MB, FileFormat, read_document, write_document
from trackforge.files.games import GAME_FILES
from trackforge.files.migrations import RACE_MIGRATIONS
from trackforge.files.race_records import (
    GridMethod,
    JsonObject,
    KeptRecord,
    Seat,
    SetupRecord,
    action_records,
    build_actions,
    build_kept,
    kept_records,
    require_as_recorded,
)
from trackforge.files.tracks import track_document, track_from_document
from trackforge.track.checks import require_valid
from trackforge.track.edits.underlay import without_underlay
from trackforge.track.games import analyse
from trackforge.track.model import Track

__all__ = [
    "RACE_SUFFIX",
    "GridMethod",
    "Recording",
    "SavedRace",
    "Seat",
    "load_race",
    "load_recording",
    "recording_of",
    "replay_records",
    "require_savable_length",
    "save_race",
]

RACE_FORMAT = FileFormat("trackforge race", version=2, migrations=RACE_MIGRATIONS)
RACE_SUFFIX = ".race"
MAX_SAVED_DISTANCE = 200_000
"""The cells or fields of all cars together that a file can hold, even at one to a move."""


@dataclass(frozen=True)
class SavedRace:
    """A race with its track and its drivers, as a race file holds it."""

    track: Track
    """The race is on its chosen route, under its house rules."""
    race: Race
    seats: tuple[Seat, ...] = ()
    """One for each car entered, in the setup's order, or none at all."""
    real_dice: bool = False
    grid: GridMethod | None = None
    """None where it is not known, as in a race that was not set up in the window."""
    kept: tuple[RecordedTurn, ...] = ()
    """The later turns that still wait after a correction."""

    def __post_init__(self) -> None:
        entered = {entrant.number for entrant in self.race.setup.entrants}
        if any(turn.car not in entered or not turn.actions for turn in self.kept):
            raise InputError(_("A kept move is empty, or its car is not entered."))
        cars = len(self.race.setup.entrants)
        if len(self.seats) not in (0, cars):
            message = _("The number of seats is {seats}, but the number of cars is {cars}.")
            raise InputError(message.format(seats=len(self.seats), cars=cars))


@dataclass(frozen=True, kw_only=True)
class Recording:
    """An account of a race, in a form that needs no rules to be shown."""

    rules_revision: int
    transcript: tuple[str, ...]
    over: bool
    result: tuple[JsonObject, ...]
    moves: tuple[JsonObject, ...]

    @property
    def note(self) -> str | None:
        """What to tell a viewer when these are not today's rules."""
        if self.rules_revision == RULES_REVISION:
            return None
        return _(
            "This race was played under revision {then} of the rules, and this trackforge plays "
            "revision {now}. It is shown as it was recorded, unchecked."
        ).format(then=self.rules_revision, now=RULES_REVISION)


@dataclass(frozen=True, kw_only=True)
class _RaceRecord(Recording):
    """What depends on the rules stays plain data, so that any revision's can be read past."""

    setup: JsonObject
    seats: tuple[Seat, ...] = ()
    real_dice: bool = False
    grid: GridMethod | None = None
    actions: tuple[JsonObject, ...]
    kept: tuple[KeptRecord, ...] = ()
    track: JsonObject


def require_savable_length(setup: Setup) -> None:
    """Refuse, before it is run, a race that may be too long to save once it is over."""
    lap = GAME_FILES[setup.game].races().lap_distance(setup)
    if len(setup.entrants) * setup.laps * lap > MAX_SAVED_DISTANCE:
        message = _(
            "This race is too long to save: its cars would drive more than {most} cells or fields "
            "in all. Choose fewer laps or cars, or leave out -o."
        )
        raise InputError(message.format(most=MAX_SAVED_DISTANCE))


def save_race(saved: SavedRace, path: str | Path) -> None:
    race = saved.race
    setup = GAME_FILES[race.game].races().setup_record(race.setup)
    if _build_setup(setup, saved.track) != race.setup:
        raise InputError(_("The race was not run on this track, under its house rules."))
    record = _RaceRecord(
        **vars(recording_of(race)),
        setup=plain(setup, defaults=False),
        seats=saved.seats,
        real_dice=saved.real_dice,
        grid=saved.grid,
        actions=action_records(race.actions),
        kept=kept_records(saved.kept),
        track=track_document(without_underlay(saved.track)),
    )
    write_document(Path(path), RACE_FORMAT.wrap(plain(record, defaults=False)), MAX_RACE_MB)


def load_race(path: str | Path) -> SavedRace:
    """Replay the file's actions. A `RuleError` says where they part from the rules or the record.

    A race from another revision of the rules opens if today's rules give the same race.
    """
    return read_document(Path(path), _resume, MAX_RACE_MB)


def load_recording(path: str | Path) -> Recording:
    """Read a race for viewing.

    It is checked by a replay, unless it is from another revision of the rules.
    """
    return read_document(Path(path), _view, MAX_RACE_MB)


def recording_of(race: Race) -> Recording:
    published = race_json(race)
    return Recording(
        rules_revision=RULES_REVISION,
        transcript=tuple(_transcript(race)),
        over=race.over,
        result=tuple(published["result"]),
        moves=tuple(published["moves"]),
    )


def replay_records(
    track_record: JsonObject, setup_record: JsonObject, records: Sequence[JsonObject]
) -> tuple[Track, Race]:
    """Return the track and the race that these parts of a race file or an autosave give."""
    try:
        track = track_from_document(track_record)
    except InputError as error:
        raise InputError(_("Its track cannot be read. {cause}").format(cause=error)) from error
    actions = build_actions(records, GAME_FILES[track.game].races().action_types)
    setup = _build_setup(parse(SetupRecord, setup_record, "setup"), track)
    return track, start(setup).replay(setup, actions)


def _build_setup(record: SetupRecord, track: Track) -> Setup:
    analysis = analyse(track.with_terms(record.terms))
    require_valid(analysis)
    return GAME_FILES[track.game].races().build_setup(record, analysis.lap)


def _transcript(race: Race) -> list[str]:
    lines: list[str] = []
    for index, entry in enumerate(race.log):
        if grid := words.describe_grid(race, index):
            lines.append("  " + grid)
        if title := words.describe_round(race, index):
            lines.append(title)
        lines += ("  " + note for note in words.describe_corrections(race, index))
        lines.append("  " + words.describe(entry, race.setup))
    lines.append(_("Result") if race.over else _("The race is not over yet."))
    return lines + ["  " + words.describe_result(row, race.setup) for row in race.standings()]


def _view(document: object) -> Recording:
    record = parse(_RaceRecord, RACE_FORMAT.unwrap(document))
    return record if record.note else recording_of(_replay(record).race)


def _resume(document: object) -> SavedRace:
    record = parse(_RaceRecord, RACE_FORMAT.unwrap(document))
    try:
        return _replay(record)
    except (InputError, RuleError) as error:
        if record.note is None:
            raise
        message = _(
            "This race was played under revision {then} of the rules, and revision {now} would "
            "play it differently, so it cannot go on. `trackforge replay` shows it as recorded."
        )
        raise RuleError(message.format(then=record.rules_revision, now=RULES_REVISION)) from error


def _replay(record: _RaceRecord) -> SavedRace:
    track, race = replay_records(record.track, record.setup, record.actions)
    published = race_json(race)
    require_as_recorded("moves", record.moves, published["moves"])
    require_as_recorded("result", record.result, published["result"])
    kept = build_kept(record.kept, GAME_FILES[race.game].races().action_types)
    return SavedRace(track, race, record.seats, record.real_dice, record.grid, kept)
