"""The editor's commands for the outline and the picture under the board."""

from trackforge.base.i18n import _
from trackforge.track.edits.underlay import hide_underlay, set_outline, set_picture
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.commands import Command


def underlay_commands(document: TrackDocument) -> list[Command]:
    """Return the commands that hide or remove the underlay. They show only while there is one."""

    def toggle() -> None:
        hidden = not document.track.underlay.hidden
        label = _("Hide the outline and picture") if hidden else _("Show the outline and picture")
        document.edit(label, lambda: hide_underlay(document.track, hidden))

    return [
        Command(
            "show-underlay",
            _("&Show the outline and picture"),
            toggle,
            visible=lambda: document.track.underlay,
            checked=lambda: not document.track.underlay.hidden,
        ),
        Command(
            "remove-outline",
            _("Remove the &outline"),
            lambda: document.edit(_("Remove the outline"), lambda: set_outline(document.track, ())),
            visible=lambda: document.track.underlay.outline,
        ),
        Command(
            "remove-picture",
            _("Remove the p&icture"),
            lambda: document.edit(
                _("Remove the picture"), lambda: set_picture(document.track, None)
            ),
            visible=lambda: document.track.underlay.picture,
        ),
    ]
