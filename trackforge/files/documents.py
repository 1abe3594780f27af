"""The JSON envelope of every saved file: what it is, and in which version of its format."""

import errno
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from trackforge.base.errors import InputError, TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.wording import os_cause
from trackforge.files.atomic import write_atomically

T = TypeVar("T")
Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""A function from a document's unvalidated content to the same as the next version has it."""

MAX_TRACK_MB = 32
"""Of these, the artwork's pictures may take 20 as text. A set has the same limit."""
MAX_RACE_MB = 125
"""An autosave, which may hold a race, has the same limit."""
_LINE_WIDTH = 110
_LAST_COMMA = re.compile(r",\s*[\]}]")
_OTHER_QUOTES = "“", "”", "„", "'"
_PIECE_BYTES = 1 << 16
_SAVED_WORK = re.compile(rb'"trackforge (?:track|set|race|autosave)"')


class FileFormat(NamedTuple):
    """A kind of saved file, with its current version and the migrations that lead to it."""

    name: str
    version: int
    """What this release writes. It reads every version up to this one."""
    migrations: Mapping[int, Migration] = MappingProxyType({})
    """For each version from 2, the step that leads to it from the version before."""

    def wrap(self, content: dict[str, Any]) -> dict[str, Any]:
        return {"format": self.name, "version": self.version, **content}

    def unwrap(self, document: object) -> dict[str, Any]:
        """Return the document's content, brought up to this release's version."""
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise InputError(_("It is not a “{format}” file.").format(format=self.name))
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise InputError(_("Its format version is missing or is not a whole number."))
        if version > self.version:
            raise InputError(
                _(
                    "A newer trackforge saved it, in format version {version}; "
                    "this one reads up to version {known}. Update trackforge."
                ).format(version=version, known=self.version)
            )
        content = {key: document[key] for key in document if key not in ("format", "version")}
        for newer in range(version + 1, self.version + 1):
            content = self.migrations[newer](content)
        return content


def read_document(path: Path, build: Callable[[object], T], max_mb: int = MAX_TRACK_MB) -> T:
    """Read a JSON file and `build` a value from it. Any error names the file and the cause."""
    with errors_naming(path):
        return build(parse_json(read_bytes(path, max_mb)))


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Begin the message of any error with the name of the file that cannot be opened."""
    try:
        yield
    except TrackforgeError as error:
        message = _("Cannot open {file}. {cause}").format(file=path, cause=error)
        raise type(error)(message) from error


def write_document(path: Path, document: dict[str, Any], max_mb: int = MAX_TRACK_MB) -> None:
    content = (_format_json(document) + "\n").encode()
    if len(content) > max_mb << 20:  # it could never be opened again
        message = _("Cannot write {file}: it would be larger than the limit of {most} MB.")
        raise InputError(message.format(file=path, most=max_mb))
    write_atomically(path, content)


def holds_saved_work(path: Path) -> bool:
    """Tell whether a file is a track, set, race or autosave, even one that is damaged."""
    try:
        content = read_at_most(path, MAX_RACE_MB << 20)
    except OSError:
        return True
    return bool(_SAVED_WORK.search(content.replace(b"\0", b"")))  # UTF-16 pads with zeros


def parse_json(content: bytes) -> object:
    try:
        return json.loads(content)
    except UnicodeDecodeError as error:
        raise InputError(_("It is not a trackforge file, or was not saved as UTF-8.")) from error
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{") and '"trackforge ' not in error.doc:
            raise InputError(_("It is not a trackforge file.")) from error
        raise InputError(_describe_syntax_error(error)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(_("It holds an absurdly long number or deep list.")) from error


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    """Name the slips that are usual in a file edited by hand."""
    text, at = error.doc, error.pos
    # Python 3.13 points at a comma that ends a list, and earlier versions at the bracket.
    comma = _LAST_COMMA.match(text, text.rfind(",", 0, at + 1))
    if comma and at < comma.end():
        message = _("Remove the comma after the last item, in line {line}.")
        return message.format(line=text.count("\n", 0, comma.start()) + 1)
    if text.startswith(_OTHER_QUOTES, at):
        message = _('Line {line}, column {column} needs a straight quotation mark, like this: "')
    else:
        message = _("It is damaged or cut short at line {line}, column {column}.")
    return message.format(line=error.lineno, column=error.colno)


def read_bytes(path: Path, max_mb: int) -> bytes:
    """Return a file's content, unless it is unreadable, empty or too large."""
    most = max_mb << 20
    try:
        content = read_at_most(path, most + 1)
    except OSError as error:
        raise InputError(f"{os_cause(error)}.") from error
    if len(content) > most:
        raise InputError(_("It is larger than the limit of {most} MB.").format(most=max_mb))
    if not content:
        raise InputError(_("It is empty."))
    return content


def read_at_most(path: Path, size: int) -> bytes:
    """Read in pieces, since Windows pays for all the room that a read asks for, used or not."""
    if path.is_dir():  # Windows would say only that permission is denied
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    pieces = []
    with path.open("rb") as file:
        while piece := file.read(min(size, _PIECE_BYTES)):
            pieces.append(piece)
            size -= len(piece)
    return b"".join(pieces)


def _format_json(value: object, indent: str = "") -> str:
    """Write JSON with whatever fits on one line kept there, so that a segment reads as a row."""
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if len(indent + line) <= _LINE_WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        rows = [inner + _format_json(item, inner) for item in value]
    else:
        rows = [
            f"{inner}{json.dumps(key)}: {_format_json(item, inner)}" for key, item in value.items()
        ]
    return line[0] + "\n" + ",\n".join(rows) + "\n" + indent + line[-1]
