"""Take the work out of the window as a value, and put it back."""

from typing import TYPE_CHECKING, cast

from trackforge.base.i18n import _
from trackforge.files.drafts import Draft
from trackforge.ui.page import Page

if TYPE_CHECKING:
    from trackforge.ui.play.page import Play
    from trackforge.ui.window import MainWindow


def draft_of(window: "MainWindow") -> Draft | None:
    """None when the window's track and race hold nothing to lose."""
    document = window.editor.document
    play = cast("Play | None", window.findChild(Page, "play"))  # `window.play` would build it
    draft = Draft(
        track=document.track,
        path=document.path,
        unsaved=document.is_modified,
        race=play.draft() if play else None,
        racing=window.page is play,
    )
    return draft if draft.is_worth_keeping else None


def restore(window: "MainWindow", draft: Draft) -> None:
    window.edit(draft.track, draft.path)
    if draft.unsaved:
        window.editor.document.mark_unsaved()
        window.editor.hints.notify(_("Your work is back. It is not saved yet."))
    if draft.race:
        window.play.recover(draft.race)
        window.show_page(window.play)
        window.play.views.board.fit()
        if not draft.racing:
            window.show_page(window.editor)
