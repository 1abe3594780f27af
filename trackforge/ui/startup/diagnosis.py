"""The messages that say why no window can open. They need no Qt, which may be what fails."""

import ctypes
import os
import sys
from pathlib import Path

from trackforge.base.i18n import _

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def missing_library_message(cause: str) -> str:
    return _(
        "The editor needs a system library that is missing ({cause}).\n"
        "On Debian or Ubuntu, type: sudo apt install {packages}"
    ).format(cause=cause, packages=DEBIAN_PACKAGES)


def no_window_message(plugins: Path) -> str:
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and display:
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return missing_library_message(str(error))
    if display:
        cause = _("The editor cannot open a window on the display “{display}”.")
    else:
        cause = _("The editor needs a display, and there is none here.")
    advice = _(
        "Start it from a desktop, or connect with `ssh -X`. To print a board with no window, "
        "type: trackforge export formule-keyhole -o board.pdf"
    )
    return f"{cause.format(display=display)}\n{advice}"
