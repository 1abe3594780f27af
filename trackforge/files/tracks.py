"""The track file."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from trackforge.base.errors import InputError
from trackforge.base.games import GAME_RULES
from trackforge.base.i18n import _
from trackforge.base.schema import parse, plain
from trackforge.files.artwork_records import ArtworkRecord, PictureText, in_base64
from trackforge.files.documents import FileFormat, read_document, write_document
from trackforge.files.games import GAME_FILES
from trackforge.files.migrations import TRACK_MIGRATIONS
from trackforge.files.track_records import CornerRecord, RouteRecord, SegmentRecord, TrackRecord
from trackforge.files.underlay_records import UnderlayRecord
from trackforge.track.artwork import NO_ARTWORK
from trackforge.track.model import Track, require_room_for
from trackforge.track.underlay import NO_UNDERLAY

Record = TypeVar("Record")
Part = TypeVar("Part")

TRACK_FORMAT = FileFormat("trackforge track", version=2, migrations=TRACK_MIGRATIONS)


def load_track(path: str | Path) -> Track:
    return read_document(Path(path), track_from_document)


def save_track(track: Track, path: str | Path) -> None:
    write_document(Path(path), track_document(track))


def track_document(track: Track, picture_text: PictureText = in_base64) -> dict[str, Any]:
    record = TrackRecord(
        game=track.game,
        name=track.name,
        edge_mm=track.edge_mm,
        lanes=track.lanes,
        segments=tuple(SegmentRecord.of(segment, track) for segment in track.segments),
        corners=tuple(map(CornerRecord.of, track.corners)),
        routes=tuple(map(RouteRecord.of, track.routes)),
        chosen_route=track.chosen + 1,
        boxes=track.boxes,
        table_mm=track.table_mm,
        house_rules=plain(track.house_rules),
        segment_set=track.segment_set,
        underlay=None if track.underlay == NO_UNDERLAY else UnderlayRecord.of(track.underlay),
        artwork=None
        if track.artwork == NO_ARTWORK
        else ArtworkRecord.of(track.artwork, picture_text),
    )
    return TRACK_FORMAT.wrap(plain(record, defaults=False))


def track_from_document(document: object) -> Track:
    record = parse(TrackRecord, TRACK_FORMAT.unwrap(document))
    require_room_for(len(record.segments))
    for repeated, uses in Counter(segment.id for segment in record.segments).most_common(1):
        if uses > 1:
            raise InputError(_("Two segments have the id {id}.").format(id=repeated))
    game = GAME_FILES[record.game]
    game.check_track(record)
    blank = Track(
        game=record.game,
        name=record.name,
        edge_mm=record.edge_mm,
        lanes=record.lanes,
        boxes=record.boxes,
        table_mm=record.table_mm,
        house_rules=parse(GAME_RULES[record.game], record.house_rules, "house_rules"),
        segment_set=record.segment_set,
    )
    build_segment = partial(SegmentRecord.build, check_way=game.check_way)
    board = replace(blank, segments=_build("segments", record.segments, build_segment, blank))
    with _errors_at("underlay"):
        underlay = record.underlay.build() if record.underlay else NO_UNDERLAY
    with _errors_at("artwork"):
        artwork = record.artwork.build(board) if record.artwork else NO_ARTWORK
    return replace(
        board,
        locked=frozenset(segment.id for segment in record.segments if segment.locked),
        corners=_build("corners", record.corners, CornerRecord.build, board),
        routes=_build("routes", record.routes, RouteRecord.build, board),
        chosen=record.chosen_route - 1,
        underlay=underlay,
        artwork=artwork,
    )


@contextmanager
def _errors_at(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{key}: {error}") from error


def _build(
    key: str, records: Sequence[Record], build: Callable[[Record, Track], Part], track: Track
) -> tuple[Part, ...]:
    parts = []
    for index, record in enumerate(records):
        with _errors_at(f"{key}[{index}]"):
            parts.append(build(record, track))
    return tuple(parts)
