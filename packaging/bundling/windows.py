"""The Windows installer, which NSIS makes from `installer.nsi`."""

import os
import re
import shutil
import subprocess
import sysconfig
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image
from PyInstaller.utils.win32 import versioninfo
from resvg_py import svg_to_bytes

from bundling.description import COMMAND, DOCUMENT_TYPES, NAME, VERSION, WINDOW_PROGRAM
from bundling.folders import DIST, FROZEN, NOTICES, PACKAGING, WORK
from bundling.icons import write_icon

_INSTALLER = DIST / f"{NAME}-{VERSION}-{sysconfig.get_platform()}-setup.exe"
_SCRIPT = WORK / "installer.nsi"
_SIDE_PICTURE = WORK / "installer.bmp"
_VERSION_NUMBERS = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)
_ENGLISH, _UNICODE = 0x0409, 0x04B0


def programs() -> list[dict[str, Any]]:
    icon = str(write_icon(".ico", side=256))
    return [
        {"name": name, "console": name == COMMAND, "icon": icon, "version": _version_info(name)}
        for name in (WINDOW_PROGRAM, COMMAND)
    ]


def lay_out() -> None:
    shutil.copy(NOTICES, FROZEN / NAME)
    shutil.copy(PACKAGING / _SCRIPT.name, _SCRIPT)
    (WORK / "description.nsh").write_text(_description(), encoding="utf-8-sig")
    # Twice the size of its place on the first and last pages, so that a dense screen has it sharp.
    png = svg_to_bytes((PACKAGING / "installer.svg").read_text(encoding="utf-8"), zoom=2)
    Image.open(BytesIO(png)).convert("RGB").save(_SIDE_PICTURE)


def pack() -> Path:
    # NSIS does not put itself on the path.
    folders = os.environ["PATH"], str(Path(os.environ["PROGRAMFILES(X86)"], "NSIS"))
    compiler = shutil.which("makensis", path=os.pathsep.join(folders))
    if compiler is None:
        raise SystemExit("The installer needs NSIS. Type: winget install NSIS.NSIS")
    subprocess.run([compiler, "-V2", "-WX", _SCRIPT], check=True)
    return _INSTALLER


def _version_info(program: str) -> Any:
    strings = {
        "FileDescription": NAME,  # "Open with" and the Task Manager show this as the name
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    table = versioninfo.StringTable(
        f"{_ENGLISH:04X}{_UNICODE:04X}",
        [versioninfo.StringStruct(key, value) for key, value in strings.items()],
    )
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(_VERSION_NUMBERS, _VERSION_NUMBERS),
        [
            versioninfo.StringFileInfo([table]),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [_ENGLISH, _UNICODE])]),
        ],
    )


def _description() -> str:
    """Paths are relative to the script, so that NSIS for Linux can read them too."""
    definitions = {
        "NAME": NAME,
        "VERSION": VERSION,
        "VERSION_NUMBERS": ".".join(map(str, _VERSION_NUMBERS)),
        "COMMAND": f"{COMMAND}.exe",
        "WINDOW_PROGRAM": f"{WINDOW_PROGRAM}.exe",
        "NOTICES": NOTICES.name,
        "SIDE_PICTURE": _SIDE_PICTURE.name,
        "FOLDER": os.path.relpath(FROZEN / NAME, WORK),
        "INSTALLER": os.path.relpath(_INSTALLER, WORK),
    }
    lines = [
        *(f'!define {name} "{value}"' for name, value in definitions.items()),
        "!macro ForEachDocumentType ACTION",
        *(
            f'  !insertmacro ${{ACTION}} "{kind.suffix}" "{kind.name}" "{kind.czech_name}"'
            for kind in DOCUMENT_TYPES
        ),
        "!macroend\n",
    ]
    return "\n".join(lines)
