"""The keys and gestures of the editor that no menu shows, as Help lists them."""

from trackforge.base.i18n import _
from trackforge.ui.board.shortcuts import navigation_shortcuts
from trackforge.ui.widgets.commands import ShortcutGroup, named_keys


def editor_shortcut_groups() -> list[ShortcutGroup]:
    return [
        (
            _("On the board"),
            [
                (_("Cancel, deselect, or go back to the board"), named_keys("Esc")),
                (_("Accept an offered bridge or fork"), _("Enter")),
                (
                    _("Point with a tool other than Select"),
                    named_keys("Up", "Down", "Left", "Right"),
                ),
                (_("Use the tool where it points"), _("Enter")),
                (_("Go to the forms, the findings and the palette"), named_keys("Tab")),
                (_("Select one more segment"), _("Shift and a click")),
                (_("Select all in a rectangle"), _("Drag on the bare table")),
                (_("Move the selection"), _("Drag it")),
                (_("Reshape a closed circuit"), _("Drag its road")),
                (_("Pull segments out of a closed circuit"), _("Shift and a drag")),
                (_("List what can be done to a segment"), _("Right click")),
            ],
        ),
        (
            _("While decorating"),
            [
                (_("Move the selected objects"), named_keys("Up", "Down", "Left", "Right")),
                (_("Move them further"), _("Shift and an arrow")),
                (_("Select one more object"), _("Shift and a click")),
                (_("Select all in a rectangle"), _("Shift and a drag")),
            ],
        ),
        navigation_shortcuts(),
    ]
