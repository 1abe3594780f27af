"""The set file: an owner's segments, to share or to edit by hand."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.schema import parse, plain
from trackforge.files.documents import FileFormat, read_document, write_document
from trackforge.files.migrations import SET_MIGRATIONS
from trackforge.track.faces import Face, Piece, SegmentSet, SegmentSetError

SET_FORMAT = FileFormat("trackforge set", version=2, migrations=SET_MIGRATIONS)
SET_SUFFIX = ".trackset"


@dataclass(frozen=True)
class _SetRecord:
    """Faces and pieces are read one at a time, so that a mistake can be given a name."""

    name: str
    faces: tuple[dict[str, Any], ...]
    pieces: tuple[dict[str, Any], ...] = ()


def load_set(path: str | Path) -> SegmentSet:
    return read_document(Path(path), _set_from_document)


def save_set(segment_set: SegmentSet, path: str | Path) -> None:
    write_document(Path(path), SET_FORMAT.wrap(plain(segment_set, defaults=False)))


def _set_from_document(document: object) -> SegmentSet:
    record = parse(_SetRecord, SET_FORMAT.unwrap(document))
    faces = tuple(_face(number, data) for number, data in enumerate(record.faces, 1))
    bare = SegmentSet(record.name, faces)
    pieces = tuple(_piece(number, data, bare) for number, data in enumerate(record.pieces, 1))
    return SegmentSet(record.name, faces, pieces)


def _face(number: int, data: dict[str, Any]) -> Face:
    tidied = {
        key: _tidy(key, value) if isinstance(value, str) else value for key, value in data.items()
    }
    try:
        return parse(Face, tidied)
    except InputError as error:
        name = excerpt(str(data.get("token") or number))
        message = _("Segment {name}, {cause}").format(name=name, cause=_with_key(error))
        raise InputError(message) from error


def _tidy(key: str, text: str) -> str:
    return text.strip().upper() if key.endswith("token") else text.strip().lower()


def _with_key(error: InputError) -> str:
    """`parse` names the key of a value of the wrong type; `SegmentSetError` that of any other."""
    assert isinstance(error.__cause__, ValidationError)
    cause = error.__cause__.errors()[0].get("ctx", {}).get("error")
    return f"{cause.key}: {cause}" if isinstance(cause, SegmentSetError) else str(error)


def _piece(number: int, data: dict[str, Any], bare: SegmentSet) -> Piece:
    try:
        piece = parse(Piece, data)
    except InputError as error:
        message = _("Piece {number}, {cause}").format(number=number, cause=_with_key(error))
        raise InputError(message) from error
    sides = tuple("".join(side.split()).upper() for side in piece.sides)
    try:
        for side in sides:
            bare.ways_on(side)
    except InputError as error:
        message = _("Piece {number}, {cause}").format(number=number, cause=f"sides: {error}")
        raise InputError(message) from error
    return Piece(sides, piece.count)
