"""Read the work that a killed trackforge left, and say what it is."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QDateTime, QLocale

from trackforge.base.errors import TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress
from trackforge.files.drafts import Draft, load_draft
from trackforge.ui.recovery.lockers import Locker


class Orphan(NamedTuple):
    locker: Locker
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


def read_orphans(lockers: list[Locker], progress: Progress) -> list[Orphan]:
    """Newest first."""
    orphans = []
    for done, locker in enumerate(lockers):
        progress(done, len(lockers))
        orphans.append(_read(locker))
    return sorted(orphans, key=lambda orphan: -orphan.time)


def _read(locker: Locker) -> Orphan:
    time = _time_of(locker.file)
    try:
        draft = load_draft(locker.file)
    except TrackforgeError as error:
        return Orphan(locker, time, None, [str(error)])
    notes = [_("Its race cannot be read, but the track can.")] if draft.race_is_lost else []
    overtaken = _("{file} has been saved since. Saving this work would replace that newer file.")
    if _time_of(draft.path) > time:
        notes.append(overtaken.format(file=draft.path))
        draft = replace(draft, unsaved=True)
    if draft.race and _time_of(draft.race.path) > time:
        notes.append(overtaken.format(file=draft.race.path))
        draft = replace(draft, race=replace(draft.race, unsaved=True))
    return Orphan(locker, time, draft, notes)


def _time_of(path: Path | None) -> float:
    with suppress(OSError):
        return path.stat().st_mtime if path else 0
    return 0
