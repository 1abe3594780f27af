"""The track file."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.games import standard_rules
from trackforge.base.i18n import _
from trackforge.base.schema import parse, plain
from trackforge.files.documents import FileFormat, read_document, write_document
from trackforge.files.migrations import TRACK_MIGRATIONS
from trackforge.files.track_records import CornerRecord, RouteRecord, SegmentRecord
from trackforge.track.faces import SegmentSet
from trackforge.track.model import Track, require_room_for

Record = TypeVar("Record")
Part = TypeVar("Part")

TRACK_FORMAT = FileFormat("trackforge track", version=2, migrations=TRACK_MIGRATIONS)


@dataclass(frozen=True, kw_only=True)
class TrackRecord:
    game: Game
    name: str
    edge_mm: float
    lanes: int = 4
    segments: tuple[SegmentRecord, ...]
    corners: tuple[CornerRecord, ...] = ()
    routes: tuple[RouteRecord, ...]
    chosen_route: int = 1
    boxes: int = 0
    table_mm: tuple[float, float] | None = None
    house_rules: dict[str, Any]
    segment_set: SegmentSet


def load_track(path: str | Path) -> Track:
    return read_document(Path(path), track_from_document)


def save_track(track: Track, path: str | Path) -> None:
    write_document(Path(path), track_document(track))


def track_document(track: Track) -> dict[str, Any]:
    record = TrackRecord(
        game=track.game,
        name=track.name,
        edge_mm=track.edge_mm,
        lanes=track.lanes,
        segments=tuple(map(SegmentRecord.of, track.segments)),
        corners=tuple(map(CornerRecord.of, track.corners)),
        routes=tuple(map(RouteRecord.of, track.routes)),
        chosen_route=track.chosen + 1,
        boxes=track.boxes,
        table_mm=track.table_mm,
        house_rules=plain(track.house_rules),
        segment_set=track.segment_set,
    )
    return TRACK_FORMAT.wrap(plain(record, defaults=False))


def track_from_document(document: object) -> Track:
    record = parse(TrackRecord, TRACK_FORMAT.unwrap(document))
    require_room_for(len(record.segments))
    for repeated, uses in Counter(segment.id for segment in record.segments).most_common(1):
        if uses > 1:
            raise InputError(_("Two segments have the id {id}.").format(id=repeated))
    if not record.game.has_marks and (record.corners or any(r.start_lines for r in record.routes)):
        raise InputError(_("Only a GP track has marked corners and start lines."))
    blank = Track(
        game=record.game,
        name=record.name,
        edge_mm=record.edge_mm,
        lanes=record.lanes,
        boxes=record.boxes,
        table_mm=record.table_mm,
        house_rules=parse(type(standard_rules(record.game)), record.house_rules, "house_rules"),
        segment_set=record.segment_set,
    )
    board = replace(blank, segments=_build("segments", record.segments, SegmentRecord.build, blank))
    return replace(
        board,
        corners=_build("corners", record.corners, CornerRecord.build, board),
        routes=_build("routes", record.routes, RouteRecord.build, board),
        chosen=record.chosen_route - 1,
    )


def _build(
    key: str, records: Sequence[Record], build: Callable[[Record, Track], Part], track: Track
) -> tuple[Part, ...]:
    parts = []
    for index, record in enumerate(records):
        try:
            parts.append(build(record, track))
        except InputError as error:
            raise InputError(f"{key}[{index}]: {error}") from error
    return tuple(parts)
