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

_FOLDER = FROZEN / NAME


def programs() -> list[dict[str, Any]]:
    return [{"name": COMMAND}]


def lay_out() -> None:
    (_FOLDER / WINDOW_PROGRAM).symlink_to(COMMAND)
    shutil.copy(NOTICES, _FOLDER)
    shutil.copy(PACKAGING / "install.sh", _FOLDER)
    desktop = _FOLDER / "desktop"
    desktop.mkdir()
    shutil.copy(ICON, desktop / f"{NAME}.svg")
    (desktop / f"{NAME}.desktop").write_text(_desktop_entry(), encoding="utf-8")
    (desktop / f"{NAME}.xml").write_text(_mime_types(), encoding="utf-8")
    # Only Python's own files: stripping damages the libraries that wheels have relinked.
    interpreter = *_FOLDER.glob("*/libpython*"), *_FOLDER.glob("**/lib-dynload/*.so")
    subprocess.run(["strip", "--strip-debug", *interpreter], check=True)


def pack() -> Path:
    archive = DIST / f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.xz"
    subprocess.run(
        ["tar", "--create", "--xz", "--owner=0", "--group=0", "--file", archive, NAME],
        cwd=FROZEN,
        env={**os.environ, "XZ_OPT": "-2 --threads=0"},  # the default level takes minutes
        check=True,
    )
    return archive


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
