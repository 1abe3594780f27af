"""The clipboard's form of decorations, and the pictures that other programs put there."""

import json
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QGuiApplication

from trackforge.base.schema import parse, plain
from trackforge.files.artwork_records import ArtworkRecord, in_base64
from trackforge.files.documents import parse_json
from trackforge.track.artwork import Artwork, Decoration
from trackforge.track.model import Track
from trackforge.ui.desktop.file_drop import ARTWORK_SUFFIXES

_MIME_TYPE = "application/x-trackforge-decorations"
_PICTURE_TYPES = "image/svg+xml", "image/png"


def copy_decorations(decorations: list[Decoration]) -> None:
    record = ArtworkRecord.of(Artwork(decorations=tuple(decorations)), in_base64)
    data = QMimeData()
    data.setData(_MIME_TYPE, json.dumps(plain(record, defaults=False)).encode())
    QGuiApplication.clipboard().setMimeData(data)


def holds_artwork() -> bool:
    """Tell whether there are decorations or a picture to paste.

    Spreadsheets copy a picture along with a cell's text, which may well be a circuit code.
    """
    data = _data()
    is_picture = data.hasImage() or any(map(data.hasFormat, _PICTURE_TYPES))
    return data.hasFormat(_MIME_TYPE) or bool(copied_file()) or (is_picture and not data.hasText())


def copied_decorations(into: Track) -> tuple[Decoration, ...]:
    if not _data().hasFormat(_MIME_TYPE):
        return ()
    return parse(ArtworkRecord, parse_json(_content(_MIME_TYPE))).build(into).decorations


def copied_file() -> Path | None:
    """Return the picture that a file manager has copied."""
    paths = (Path(url.toLocalFile()) for url in _data().urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in ARTWORK_SUFFIXES), None)


def copied_picture() -> bytes:
    """Return a copied picture as the content of a file, or nothing if there is none."""
    if content := next(filter(None, map(_content, _PICTURE_TYPES)), None):
        return content
    png = QBuffer()
    QGuiApplication.clipboard().image().save(png, "PNG", 90)  # type: ignore[call-overload]
    return bytes(png.data().data())


def _data() -> QMimeData:
    return QGuiApplication.clipboard().mimeData() or QMimeData()


def _content(kind: str) -> bytes:
    return bytes(_data().data(kind).data())
