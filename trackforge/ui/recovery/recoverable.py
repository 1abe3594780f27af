"""The work that a killed trackforge left, as it is read and described."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QDateTime, QLocale

from trackforge.base.errors import TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress
from trackforge.files.autosave import Draft, RaceDraft, load_draft
from trackforge.files.fingerprint import fingerprint_of
from trackforge.ui.recovery.autosave_dirs import AutosaveDir

_Part = TypeVar("_Part", Draft, RaceDraft)


class RecoverableWork(NamedTuple):
    """One abandoned autosave, with when it was written and what the user should know of it."""

    autosave_dir: AutosaveDir
    time: float
    draft: Draft | None
    """None if it cannot be read."""
    notes: list[str]

    @property
    def title(self) -> str:
        draft = self.draft
        if draft is None:
            return _("Work that cannot be read")
        name = excerpt(draft.path.stem if draft.path else draft.track.name) or _("Untitled")
        if not (draft.race and draft.race.unsaved):
            return _("The track “{name}”").format(name=name)
        if draft.unsaved:
            return _("The track “{name}” and a race on it").format(name=name)
        if draft.race.path:
            return _("The race “{name}”").format(name=excerpt(draft.race.path.stem))
        return _("A race on the track “{name}”").format(name=name)

    @property
    def when(self) -> str:
        moment = QDateTime.fromSecsSinceEpoch(int(self.time))
        return _("Last changed: {date}, {time}").format(
            date=QLocale().toString(moment.date(), QLocale.FormatType.LongFormat),
            time=QLocale().toString(moment.time(), QLocale.FormatType.ShortFormat),
        )


def read_recoverable(autosave_dirs: list[AutosaveDir], progress: Progress) -> list[RecoverableWork]:
    """Read the autosave in each folder, and return them newest first."""
    recoverable = []
    for done, autosave_dir in enumerate(autosave_dirs):
        progress(done, len(autosave_dirs))
        recoverable.append(_read(autosave_dir))
    return sorted(recoverable, key=lambda work: -work.time)


def _read(autosave_dir: AutosaveDir) -> RecoverableWork:
    time = _time_of(autosave_dir.file)
    try:
        draft = load_draft(autosave_dir.file)
    except TrackforgeError as error:
        return RecoverableWork(autosave_dir, time, None, [str(error)])
    notes = [_("Its race cannot be read, but the track can.")] if draft.race_is_lost else []
    draft = _with_fingerprint(draft, time)
    draft = replace(draft, race=draft.race and _with_fingerprint(draft.race, time))
    changed = _("{file} has changed since. Saving this work will ask which version to keep.")
    parts: list[Draft | RaceDraft] = [draft, draft.race] if draft.race else [draft]
    for part in parts:
        if part.unsaved and part.path and fingerprint_of(part.path) not in ("", part.fingerprint):
            notes.append(changed.format(file=part.path))
    return RecoverableWork(autosave_dir, time, draft, notes)


def _with_fingerprint(part: _Part, time: float) -> _Part:
    """Where the copy has none, a file that is older than the copy counts as unchanged."""
    if part.fingerprint is None and part.path and _time_of(part.path) <= time:
        return replace(part, fingerprint=fingerprint_of(part.path))
    return part


def _time_of(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0
