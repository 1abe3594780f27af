"""Words and text that several layers show alike."""

import errno
import re
import unicodedata
from collections.abc import Iterable

from trackforge.base.i18n import N_, _, ngettext, pgettext

_OS_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EEXIST: N_("File exists"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.EIO: N_("Input/output error"),
}
_SHAPED_SCRIPTS = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
"""Hebrew, Arabic and the scripts of southern Asia, whose spelling uses the marks below."""
_JOINERS_AND_DIRECTION_MARKS = "\u200c\u200d\u200e\u200f\u061c"
_SELECTORS_AND_FILLERS = re.compile(
    "[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
"""Invisible characters that Unicode classes as accents or letters."""


def one_line(text: str) -> str:
    """Replace each line break or control code with a space, so that users' text stays text.

    Invisible characters, such as soft hyphens, are dropped unless the text's script needs them.
    """
    text = _SELECTORS_AND_FILLERS.sub("", text)
    if text.isprintable():
        return text
    kept = _JOINERS_AND_DIRECTION_MARKS if _SHAPED_SCRIPTS.search(text) else ""
    return "".join(
        each if each.isprintable() or each in kept else " "
        for each in text
        if each in kept or unicodedata.category(each) != "Cf"
    )


def os_cause(error: OSError) -> str:
    """Say why a file could not be used. Python's own `strerror` is English everywhere."""
    known = _OS_CAUSES.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)


def corner_title(number: int, name: str = "") -> str:
    """Return what a corner is called in a label, or as the subject of a sentence."""
    return name or _("Corner {number}").format(number=number)


def numbered_corner_title(number: int, name: str) -> str:
    """Return what a report calls a corner. Its maps show only the number, so a name has it too."""
    if not name.strip():
        return corner_title(number)
    return _("{name} (corner {number})").format(name=name.strip(), number=number)


def corner_mention(number: int, name: str = "") -> str:
    """Return what a corner is called after a preposition.

    Czech sentences decline “corner” themselves, and add only this.
    """
    return name or pgettext("after a preposition", "corner {number}").format(number=number)


def dice_count(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def field_count(count: int) -> str:
    return ngettext("{count} field", "{count} fields", count).format(count=count)


def segment_count(count: int) -> str:
    return ngettext("{count} segment", "{count} segments", count).format(count=count)


def alternatives(choices: Iterable[str]) -> str:
    """Lists two or more choices, as in “a, b or c”."""
    *others, last = choices
    return _("{others} or {last}").format(others=", ".join(others), last=last)
