"""The Undo and Redo commands of every page that edits the track."""

from trackforge.base.i18n import _
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.commands import Command, Key


def undo_command(document: TrackDocument) -> Command:
    return Command(
        "undo",
        _("&Undo"),
        document.undo,
        (Key.Undo,),
        lambda: document.undo_label,
        icon="undo",
        tip=_("Take back the last change, any number of times."),
    )


def redo_command(document: TrackDocument) -> Command:
    return Command(
        "redo",
        _("&Redo"),
        document.redo,
        (Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
        lambda: document.redo_label,
        icon="redo",
        tip=_("Make again the change that was undone."),
    )
