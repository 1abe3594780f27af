"""The Linux archive: the application's folder, with a desktop entry and a script to install it."""

import os
import platform
import shutil
import subprocess
from pathlib import Path
from typing import Any

from bundling.description import (
    COMMAND,
    CZECH_SUMMARY,
    DOCUMENT_TYPES,
    ICON,
    NAME,
    SUMMARY,
    VERSION,
    WINDOW_PROGRAM,
)
from bundling.folders import DIST, FROZEN, NOTICES, PACKAGING
from bundling.pruning import RARE_ON_LINUX

_FOLDER = FROZEN / NAME
_WITH_DEBUG_DATA = "*/libpython*", "**/lib-dynload/*.so", "*/fontTools/**/*.so"
"""Only these are stripped, because stripping damages the libraries that wheels have relinked."""
_XZ_OPTIONS = "--x86 --lzma2=preset=2 --threads=0"  # the default preset takes minutes


def programs() -> list[dict[str, Any]]:
    return [{"name": COMMAND}]


def lay_out() -> None:
    # PyInstaller only warns of a library that this computer lacks.
    if missing := [name for name in RARE_ON_LINUX if not any(_FOLDER.glob(f"*/{name}*"))]:
        raise SystemExit(f"Install the README's packages first. Missing: {', '.join(missing)}")
    (_FOLDER / WINDOW_PROGRAM).symlink_to(COMMAND)
    shutil.copy(NOTICES, _FOLDER)
    shutil.copy(PACKAGING / "install.sh", _FOLDER)
    write_desktop_files(_FOLDER / "desktop")
    unstripped = (file for pattern in _WITH_DEBUG_DATA for file in _FOLDER.glob(pattern))
    subprocess.run(["strip", "--strip-debug", *unstripped], check=True)


def pack() -> Path:
    archive = DIST / f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.xz"
    subprocess.run(
        ["tar", "--create", "--xz", "--owner=0", "--group=0", "--file", archive, NAME],
        cwd=FROZEN,
        env={**os.environ, "XZ_OPT": _XZ_OPTIONS},
        check=True,
    )
    return archive


def write_desktop_files(desktop: Path) -> None:
    desktop.mkdir()
    shutil.copy(ICON, desktop / f"{NAME}.svg")
    (desktop / f"{NAME}.desktop").write_text(_desktop_entry(), encoding="utf-8")
    (desktop / f"{NAME}.xml").write_text(_mime_types(), encoding="utf-8")


def _desktop_entry() -> str:
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment={SUMMARY}
Comment[cs]={CZECH_SUMMARY}
Icon={NAME}
Categories=Game;BoardGame;
MimeType={"".join(f"{document.mime_type};" for document in DOCUMENT_TYPES)}
StartupWMClass={NAME}
Exec={WINDOW_PROGRAM} %f
"""


def _mime_types() -> str:
    types = "".join(
        f"""\
  <mime-type type="{document.mime_type}">
    <comment>{document.name}</comment>
    <comment xml:lang="cs">{document.czech_name}</comment>
    <sub-class-of type="application/json"/>
    <icon name="{NAME}"/>
    <glob pattern="*{document.suffix}"/>
  </mime-type>
"""
        for document in DOCUMENT_TYPES
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{types}</mime-info>
"""
