"""The macOS application, in a disk image beside a link to the Applications folder."""

import platform
import re
import shutil
import subprocess
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from bundling.description import COMMAND, DOCUMENT_TYPES, NAME, VERSION, WINDOW_PROGRAM
from bundling.folders import DIST, FROZEN, NOTICES, WORK
from bundling.icons import write_icon
from trackforge.base.languages import Language

_IDENTIFIER = f"app.{NAME}"
_OLDEST_FOR_QT = 14, 0
_APPLICATION = f"{NAME}.app"
_VOLUME = WORK / "volume"


def programs() -> list[dict[str, Any]]:
    return [{"name": WINDOW_PROGRAM, "console": False}, {"name": COMMAND}]


def application() -> dict[str, Any]:
    """Return PyInstaller's options for the `.app` folder."""
    icon = write_icon(".icns", side=1024, margin=100)  # the margin of Apple's own icons
    wheels = (distribution.read_text("WHEEL") or "" for distribution in distributions())
    return {
        "name": _APPLICATION,
        "icon": str(icon),
        "bundle_identifier": _IDENTIFIER,
        "version": VERSION,
        "info_plist": {
            # PyInstaller would choose the first program by name, which is the command.
            "CFBundleExecutable": WINDOW_PROGRAM,
            "CFBundleVersion": VERSION,
            "CFBundleLocalizations": [language.value for language in Language],
            "LSApplicationCategoryType": "public.app-category.board-games",
            "LSMinimumSystemVersion": oldest_macos(wheels),
            # PyInstaller would keep an application with a console program out of the Dock.
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": document.name,
                    "CFBundleTypeIconFile": icon.name,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [_IDENTIFIER + document.suffix],
                }
                for document in DOCUMENT_TYPES
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": _IDENTIFIER + document.suffix,
                    "UTTypeDescription": document.name,
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": [document.extension],
                        "public.mime-type": [document.mime_type],
                    },
                }
                for document in DOCUMENT_TYPES
            ],
        },
    }


def oldest_macos(wheels: Iterable[str]) -> str:
    """Return the oldest version on which all wheels run, given the text of their `WHEEL` files."""
    needs = (
        min((int(major), int(minor)) for major, minor in tags)
        for wheel in wheels
        if (tags := re.findall(r"-macosx_(\d+)_(\d+)_", wheel))
    )
    return "{}.{}".format(*max([_OLDEST_FOR_QT, *needs]))


def lay_out() -> None:
    # PyInstaller only warns if it cannot sign, and macOS would then call the download damaged.
    verify = "codesign", "--verify", "--deep", "--strict", FROZEN / _APPLICATION
    subprocess.run(verify, check=True)
    shutil.rmtree(_VOLUME, ignore_errors=True)
    _VOLUME.mkdir()
    (FROZEN / _APPLICATION).rename(_VOLUME / _APPLICATION)
    (_VOLUME / "Applications").symlink_to("/Applications")
    shutil.copy(NOTICES, _VOLUME)


def pack() -> Path:
    image = DIST / f"{NAME}-{VERSION}-macos-{platform.machine()}.dmg"
    options = "-volname", NAME, "-fs", "HFS+", "-format", "ULMO", "-ov"  # ULMO is LZMA
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", _VOLUME, image], check=True)
    return image
