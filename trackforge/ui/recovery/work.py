"""Take the work out of the window as a value, and put it back."""

from typing import TYPE_CHECKING

from trackforge.base.i18n import _
from trackforge.files.autosave import Draft

if TYPE_CHECKING:
    from trackforge.ui.window.main_window import MainWindow


def draft_of(window: "MainWindow") -> Draft | None:
    """None when the window's track and race hold nothing to lose."""
    if not any(work.is_modified for work in window.guard.open_work()):
        return None
    document, race = window.editor.document, window.race
    return Draft(
        track=document.track,
        path=document.path,
        fingerprint=document.fingerprint,
        unsaved=document.is_modified,
        race=race.draft() if race else None,
        racing=window.page.work is race,
    )


def restore(window: "MainWindow", draft: Draft) -> None:
    window.edit(draft.track, draft.path, draft.fingerprint or "")
    if draft.unsaved:
        window.editor.document.mark_unsaved()
    if draft.race:
        from trackforge.ui.play.session import RaceSession

        window.play.begin(RaceSession.recovered(draft.race))
        window.show_page(window.play)
        window.play.views.board.fit()
        if not draft.racing:
            window.show_page(window.editor)
    window.notify(_("Your work is back. It is not saved yet."))
