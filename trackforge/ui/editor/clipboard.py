"""The clipboard's form of segments: whole for trackforge, and a circuit code for other programs."""

import json
from dataclasses import replace

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.documents import parse_json
from trackforge.files.tracks import track_document, track_from_document
from trackforge.track.code import code_of, lay_codes
from trackforge.track.edits.underlay import without_underlay
from trackforge.track.games import analyse
from trackforge.track.marks import Route
from trackforge.track.model import Track

_MIME_TYPE = "application/x-trackforge-track"


def copy_segments(part: Track) -> None:
    data = QMimeData()
    data.setText(code_of(analyse(part).lap))
    data.setData(_MIME_TYPE, json.dumps(track_document(without_underlay(part))).encode())
    QGuiApplication.clipboard().setMimeData(data)


def read_segments(into: Track) -> Track:
    """Segments from the other game, or from another set, come by way of their code."""
    data = QGuiApplication.clipboard().mimeData()
    if data is not None and data.hasFormat(_MIME_TYPE):
        part = track_from_document(parse_json(bytes(data.data(_MIME_TYPE).data())))
        if part.segments and (part.game, part.segment_set) == (into.game, into.segment_set):
            return part
    if data is None or not data.text():
        raise InputError(_("The clipboard holds neither segments nor a circuit code."))
    return lay_codes(replace(into, routes=(Route(),), chosen=0), [data.text()])


def foreign_text() -> str:
    """Return the clipboard's text, unless it only stands in for segments that trackforge copied."""
    data = QGuiApplication.clipboard().mimeData()
    return "" if data is None or data.hasFormat(_MIME_TYPE) else data.text()
