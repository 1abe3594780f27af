"""The keys and gestures that every view of a board answers to, as Help lists them."""

from trackforge.base.i18n import _
from trackforge.ui.widgets.commands import ShortcutGroup, named_keys


def navigation_shortcuts() -> ShortcutGroup:
    return _("Looking around"), [
        (_("Pan"), named_keys("Ctrl+Up", "Ctrl+Down", "Ctrl+Left", "Ctrl+Right")),
        (_("Pan with the mouse"), _("Drag with the right or middle button, or with Space")),
        (_("Pan on a touchpad"), _("Two fingers")),
        (_("Zoom about the pointer"), _("The wheel, or a pinch")),
    ]
