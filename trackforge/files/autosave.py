"""The autosave file: all that a window holds, in one file so that its parts cannot disagree.

It is written twice a second during a race, so it leaves out what a replay gives back. Each
picture of the artwork is written only once, to a folder beside it, and named by its digest.
"""

import json
import os
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from trackforge.base.errors import RuleError, TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.schema import parse, plain
from trackforge.engine import RULES_REVISION, start
from trackforge.engine.race import Action, RecordedTurn, Setup
from trackforge.files.atomic import write_atomically
from trackforge.files.documents import MAX_RACE_MB, FileFormat, read_bytes, read_document
from trackforge.files.games import GAME_FILES
from trackforge.files.migrations import AUTOSAVE_MIGRATIONS
from trackforge.files.race_records import (
    GridMethod,
    JsonObject,
    KeptRecord,
    Seat,
    action_records,
    build_kept,
    kept_records,
)
from trackforge.files.races import SavedRace, replay_records
from trackforge.files.tracks import track_document, track_from_document
from trackforge.track.artwork import MAX_PICTURES, MAX_PICTURES_MB, Bitmap
from trackforge.track.model import Track

AUTOSAVE_FORMAT = FileFormat("trackforge autosave", version=2, migrations=AUTOSAVE_MIGRATIONS)


@dataclass(frozen=True, kw_only=True)
class RaceDraft:
    """A snapshot of a race, which another thread can write while the race goes on."""

    track: Track
    """The editor's track may have changed since the race began."""
    setup: Setup
    actions: tuple[Action, ...]
    kept: tuple[RecordedTurn, ...] = ()
    seats: tuple[Seat, ...]
    real_dice: bool
    grid: GridMethod | None
    planned: bool
    path: Path | None
    fingerprint: str | None
    unsaved: bool

    def replayed(self) -> SavedRace:
        race = start(self.setup).replay(self.setup, self.actions)
        return SavedRace(self.track, race, self.seats, self.real_dice, self.grid, self.kept)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A snapshot of all the work in one window, as an autosave file holds it."""

    track: Track
    path: Path | None
    fingerprint: str | None = ""
    """That of the file when the window last read or wrote it, or None if that is not known."""
    unsaved: bool
    race: RaceDraft | None = None
    racing: bool = False
    """Whether the race is in front, rather than the editor."""
    race_is_lost: bool = False
    """The file held a race that could not be read, so this is its track alone."""


@dataclass(frozen=True, kw_only=True)
class _RaceDraftRecord:
    rules_revision: int
    path: str
    fingerprint: str | None
    unsaved: bool
    planned: bool
    real_dice: bool
    grid: GridMethod | None
    seats: tuple[Seat, ...]
    setup: JsonObject
    actions: tuple[JsonObject, ...]
    kept: tuple[KeptRecord, ...] = ()
    track: JsonObject


@dataclass(frozen=True, kw_only=True)
class _DraftRecord:
    path: str
    fingerprint: str | None
    unsaved: bool
    racing: bool
    track: JsonObject
    race: JsonObject | None


def save_draft(draft: Draft, path: Path) -> None:
    record = _DraftRecord(
        path=_encode_path(draft.path),
        fingerprint=draft.fingerprint,
        unsaved=draft.unsaved,
        racing=draft.racing,
        track=track_document(draft.track, _digest),
        race=_race_record(draft.race) if draft.race else None,
    )
    tracks = (draft.track, draft.race.track) if draft.race else (draft.track,)
    folder = _picture_folder(path)
    pictures = {folder / each.digest: each for track in tracks for each in track.artwork.pictures}
    for file, picture in pictures.items():
        if not os.path.lexists(file):
            with suppress(OSError):  # writing the file will then fail, and say why
                folder.mkdir(exist_ok=True)
            write_atomically(file, picture.content)
    write_atomically(path, json.dumps(AUTOSAVE_FORMAT.wrap(vars(record))).encode())
    with suppress(OSError):
        for unused in set(folder.iterdir()) - pictures.keys():
            unused.unlink()


def load_draft(path: Path) -> Draft:
    return read_document(path, partial(_draft, _picture_folder(path)), MAX_RACE_MB)


def _picture_folder(path: Path) -> Path:
    return path.with_suffix(".pictures")


def _digest(picture: Bitmap) -> str:
    return picture.digest


def _with_pictures(track: JsonObject, folder: Path) -> JsonObject:
    """Return a track's document with its pictures in place of their digests."""
    match track:
        case {"artwork": {"pictures": list(digests)} as artwork} if len(digests) <= MAX_PICTURES:
            files = (folder / Path(str(digest)).name for digest in digests)
            pictures = [b64encode(read_bytes(file, MAX_PICTURES_MB)).decode() for file in files]
            return track | {"artwork": {**artwork, "pictures": pictures}}
    return track


def _race_record(race: RaceDraft) -> JsonObject:
    record = _RaceDraftRecord(
        rules_revision=RULES_REVISION,
        path=_encode_path(race.path),
        fingerprint=race.fingerprint,
        unsaved=race.unsaved,
        planned=race.planned,
        real_dice=race.real_dice,
        grid=race.grid,
        seats=race.seats,
        setup=plain(GAME_FILES[race.setup.game].races().setup_record(race.setup)),
        actions=action_records(race.actions),
        kept=kept_records(race.kept),
        track=track_document(race.track, _digest),
    )
    return dict(plain(record))


def _draft(pictures: Path, document: object) -> Draft:
    record = parse(_DraftRecord, AUTOSAVE_FORMAT.unwrap(document))
    track = track_from_document(_with_pictures(record.track, pictures))
    draft = Draft(
        track=track,
        path=_decode_path(record.path),
        fingerprint=record.fingerprint,
        unsaved=record.unsaved,
    )
    if record.race is None:
        return draft
    try:
        return replace(draft, race=_race(record.race, pictures), racing=record.racing)
    except TrackforgeError:
        if not draft.unsaved:
            raise
        return replace(draft, race_is_lost=True)


def _race(data: JsonObject, pictures: Path) -> RaceDraft:
    record = parse(_RaceDraftRecord, data, "race")
    if record.rules_revision != RULES_REVISION:
        raise RuleError(_("Its race was played under another revision of the rules."))
    track, race = replay_records(
        _with_pictures(record.track, pictures), record.setup, record.actions
    )
    kept = build_kept(record.kept, GAME_FILES[race.game].races().action_types)
    saved = SavedRace(track, race, record.seats, kept=kept)  # it checks both against the cars
    return RaceDraft(
        track=track,
        setup=race.setup,
        actions=tuple(race.actions),
        kept=saved.kept,
        seats=saved.seats,
        real_dice=record.real_dice,
        grid=record.grid,
        planned=record.planned,
        path=_decode_path(record.path),
        fingerprint=record.fingerprint,
        unsaved=record.unsaved,
    )


def _encode_path(path: Path | None) -> str:
    """Spell a path for a file.

    It is made absolute, as the next run starts elsewhere, and quoted, as a name need not be text.
    """
    return quote(str(path.absolute()), errors="surrogateescape") if path else ""


def _decode_path(encoded: str) -> Path | None:
    """Read a path back. What can be no file's name gives None, and saving then asks for one."""
    path = Path(unquote(encoded, errors="surrogateescape"))
    return path if encoded.isascii() and path.is_absolute() and "\0" not in str(path) else None
