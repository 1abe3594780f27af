"""Save a race, put it aside unasked, or ask before it is lost."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.races import RACE_SUFFIX, save_race
from trackforge.ui.file_dialogs import ask_to_save
from trackforge.ui.play.session import Session
from trackforge.ui.play.shelf import drop_the_oldest, shelf
from trackforge.ui.settings import remember_file
from trackforge.ui.widgets import save_or_discard, warn

_BRIEF_TURNS = 15


def save(parent: QWidget, session: Session, path: Path | None) -> bool:
    """With no path, ask for one."""
    path = path or ask_to_save(parent, _("Save the race"), _("Races"), RACE_SUFFIX, session.name)
    if path is None:
        return False
    try:
        save_race(session.to_save(), path)
    except InputError as error:
        warn(parent, str(error))
        return False
    session.mark_saved(path)
    remember_file(path)
    return True


def put_aside(session: Session) -> Path | None:
    """Keep an unsaved race on the shelf. Brief trials share one file; others get their own."""
    if not session.is_modified:
        return None
    moment = datetime.now().strftime("%Y-%m-%d %H.%M.%S")
    brief = session.is_trial and session.turns_played < _BRIEF_TURNS
    name = _("Last quick race") if brief else _("Race of {time}").format(time=moment)
    path = shelf() / f"{name}{RACE_SUFFIX}"
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        save_race(session.to_save(), path)
        drop_the_oldest()
        return path
    return None


def may_discard(parent: QWidget, session: Session) -> bool:
    """A trial is put aside without a word."""
    if session.is_trial or not session.is_modified:
        put_aside(session)
        return True
    question = _("Save the race “{name}”?").format(name=session.name)
    return save_or_discard(parent, question, lambda: save(parent, session, session.path))
