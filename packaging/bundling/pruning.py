"""What PyInstaller finds and the application never uses. Whatever is not named here stays."""

import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

from trackforge.base.languages import Language

Entry = tuple[str, str, str]
"""A row of PyInstaller's tables: the place in the bundle, the source, and the kind."""

UNUSED_MODULES = (
    # trackforge opens no connection, and hashlib has its own code for when OpenSSL is missing.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),
    # It opens pictures as PNG or JPEG only.
    *("PIL._avif", "PIL._webp"),
    # These serve only the libraries' own prompts, demonstrations and builds.
    *("tkinter", "PIL._imagingtk", "readline", "curses", "setuptools", "pkg_resources"),
)
"""A test imports all of trackforge with these blocked."""

_UNUSED_FILES = re.compile(
    "|".join(
        (
            # Qt's plugins for devices with no desktop, for networks, and for showing PDF files.
            r"/plugins/(egldeviceintegrations|generic|networkinformation|tls)/",
            r"/plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)",
            r"/plugins/.*(virtualkeyboard|qpdf)",
            # The window draws without OpenGL.
            r"opengl32sw\.dll$",
            # Windows 10 always takes its own C runtime.
            r"(?i:(api-ms-win-[\w-]+|ucrtbase)\.dll)$",
            rf"/translations/(?!qtbase_({'|'.join(Language)})\.qm$)\w+\.qm$",
        )
    )
)
RARE_ON_LINUX = tuple(
    f"libxcb-{name}.so"
    for name in ("cursor", "icccm", "image", "keysyms", "render-util", "shape", "util", "xkb")
)
"""Qt needs these, and a desktop may lack them. Its others must be the desktop's own.

An older libxkbcommon, for one, cannot read all of a newer desktop's table of dead keys.
"""

_WHEELS = Path(sysconfig.get_path("platlib")).resolve()


def linked_libraries(binary: str) -> set[str]:
    from PyInstaller.depend.bindepend import get_imports

    return {_name(library) for library, _path in get_imports(binary)}


def used_scripts(scripts: list[Entry]) -> list[Entry]:
    """Drop PyInstaller's start-up hook for Qt, which loads Qt into every command and worker.

    PySide6 tells Qt its folders itself. That has been tried only on Linux.
    """
    unused = "pyi_rth_pyside6" if sys.platform == "linux" else None
    return [script for script in scripts if script[0] != unused]


def used_files(
    entries: list[Entry], linked: Callable[[str], set[str]] = linked_libraries
) -> list[Entry]:
    """Drop the unused files, the libraries that only they link to, and the links to either."""
    binaries = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION")]
    dropped = {PurePath(place) for place, _source, _kind in entries if _is_unused(place)}
    dropped |= {PurePath(place) for place, _source, _kind in _unreachable(binaries, linked)}
    # A framework on macOS is a folder, with links and a description beside the library.
    dropped |= {
        folder for path in dropped for folder in path.parents if folder.suffix == ".framework"
    }

    def is_dropped(place: str) -> bool:
        path = PurePath(os.path.normpath(place))
        return not dropped.isdisjoint([path, *path.parents])

    return [
        (place, source, kind)
        for place, source, kind in entries
        if not is_dropped(place)
        and not (kind == "SYMLINK" and is_dropped(str(PurePath(place).parent / source)))
    ]


def _unreachable(binaries: list[Entry], linked: Callable[[str], set[str]]) -> set[Entry]:
    links = {binary: linked(binary[1]) for binary in binaries}
    linked_by_any = set().union(*links.values())
    left = {binary for binary in binaries if not _is_unused(binary[0])}
    # What nothing links to is loaded by its name, as a plugin is.
    reached = {
        (place, source, kind)
        for place, source, kind in left
        if (kind == "EXTENSION" or _is_interpreter(source) or _name(place) not in linked_by_any)
        and not _is_linux_library(source)
    }
    while reached:
        left -= reached
        reached = {library for user in reached for library in _needed(user, links[user], left)}
    return left | {binary for binary in binaries if _is_unused(binary[0])}


def _needed(user: Entry, names: set[str], libraries: Iterable[Entry]) -> Iterable[Entry]:
    for place, source, kind in libraries:
        if _name(place) in names and (
            not _is_linux_library(source)
            or _name(place).startswith(RARE_ON_LINUX)
            or _is_interpreter(user[1])  # Python was built for this distribution alone
        ):
            yield place, source, kind


def _is_unused(place: str) -> bool:
    return bool(_UNUSED_FILES.search(PurePath(place).as_posix()))


def _is_interpreter(source: str) -> bool:
    return "lib-dynload" in source or _name(source).startswith(("libpython", "python"))


def _is_linux_library(source: str) -> bool:
    """Tell whether the file is the distribution's, and neither Python's nor a wheel's."""
    is_from_wheel = Path(source).resolve().is_relative_to(_WHEELS)
    return sys.platform == "linux" and not is_from_wheel and not _is_interpreter(source)


def _name(path: str) -> str:
    return PurePath(path).name.lower()
