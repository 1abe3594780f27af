"""The macOS application, in a disk image beside a link to the Applications folder."""

import platform
import shutil
import subprocess
from pathlib import Path
from typing import Any

from bundling.description import COMMAND, DOCUMENT_TYPES, NAME, VERSION, WINDOW_PROGRAM
from bundling.folders import DIST, FROZEN, NOTICES, WORK
from bundling.icons import write_icon
from trackforge.base.languages import Language

_IDENTIFIER = f"app.{NAME}"
_OLDEST_MACOS = "14.0"  # that of PySide6's wheels
_APPLICATION = f"{NAME}.app"
_VOLUME = WORK / "volume"


def programs() -> list[dict[str, Any]]:
    """The first is the one that the Finder starts."""
    return [{"name": WINDOW_PROGRAM, "console": False}, {"name": COMMAND}]


def application() -> dict[str, Any]:
    """Return PyInstaller's options for the `.app` folder."""
    icon = write_icon(".icns", side=1024, margin=100)  # the margin of Apple's own icons
    return {
        "name": _APPLICATION,
        "icon": str(icon),
        "bundle_identifier": _IDENTIFIER,
        "version": VERSION,
        "info_plist": {
            "CFBundleVersion": VERSION,
            "CFBundleLocalizations": [language.value for language in Language],
            "LSApplicationCategoryType": "public.app-category.board-games",
            "LSMinimumSystemVersion": _OLDEST_MACOS,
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


def lay_out() -> None:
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
