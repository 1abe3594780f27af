"""What a build asks of each operating system's module."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

_MODULES = {"linux": "linux", "darwin": "macos", "win32": "windows"}


class System(Protocol):
    """The module that makes one operating system's download."""

    def programs(self) -> list[dict[str, Any]]:
        """Return PyInstaller's options for each executable file."""

    def lay_out(self) -> None:
        """Put what installs the application beside what PyInstaller made."""

    def pack(self) -> Path:
        """Make the one file that a player downloads."""


def this_system() -> System:
    return cast(System, import_module(f"bundling.{_MODULES[sys.platform]}"))
