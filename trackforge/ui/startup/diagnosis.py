"""The messages that say why no window can open. They need no Qt, which may be what fails."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

from trackforge.base.i18n import _

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
_WINDOWS_ERROR_ICON = 0x10


def missing_library_message(cause: str) -> str:
    if sys.platform != "linux":
        return _(
            "The editor cannot start ({cause}).\n"
            "It needs Windows 10 or macOS 14, or a later one. If you have that, install "
            "trackforge again."
        ).format(cause=cause.rstrip("."))
    return _(
        "The editor needs a system library that is missing ({cause}).\n"
        "On Debian or Ubuntu, type: sudo apt install {packages}"
    ).format(cause=cause, packages=DEBIAN_PACKAGES)


def show_without_qt(text: str) -> None:
    """Show a message to someone who has no terminal, in the system's own box if it has one."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "trackforge", _WINDOWS_ERROR_ICON)
    elif sys.platform == "darwin":
        script = 'on run argv\ndisplay alert "trackforge" message (item 1 of argv)\nend run'
        subprocess.run(["/usr/bin/osascript", "-e", script, text], check=False)
    else:
        show_in_terminal(text)


def show_in_terminal(text: str) -> None:
    print(f"trackforge: {text}", file=sys.stderr, flush=True)


def no_window_message(plugins: Path, qt_says: str) -> str:
    if sys.platform != "linux":
        return missing_library_message(qt_says.partition("\n")[0])
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if display:
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            # In a bundle, only the error's cause names the library.
            return missing_library_message(str(error.__cause__ or error))
    if display:
        cause = _("The editor cannot open a window on the display “{display}”.")
    else:
        cause = _("The editor needs a display, and there is none here.")
    advice = _(
        "Start it from a desktop, or connect with `ssh -X`. To print a board with no window, "
        "type: trackforge export formule-keyhole -o board.pdf"
    )
    return f"{cause.format(display=display)}\n{advice}"
