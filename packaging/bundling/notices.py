"""The licence notices of whatever a bundle holds, found by asking who installed each file.

A file that nobody owns, or an owner with no licence text, stops the build.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundling.description import NAME, VERSION
from bundling.folders import PACKAGING, WORK
from bundling.pruning import Entry

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_PYTHON = Path(sys.base_prefix).resolve()
_INTRODUCTION = f"""\
{NAME} {VERSION} is built with the software and data below, each under its own licence.
The source code of none of them was changed."""


@dataclass(frozen=True)
class Component:
    """A piece of software in the bundle, and the texts that must go with it."""

    title: str
    texts: tuple[Path, ...]
    remarks: tuple[str, ...] = ()


def write(entries: Iterable[Entry], path: Path) -> None:
    # PyInstaller writes "-" for a namespace package, which has no file.
    sources = {Path(source) for _place, source, kind in entries if kind != "SYMLINK"} - {Path("-")}
    ours = {PACKAGING / "start.py", *WORK.glob("pyinstaller/*/base_library.zip")}
    owners = set(map(owner, sources - ours))
    components = sorted(owners, key=lambda component: component.title.lower())
    contents = "\n".join(f"  {component.title}" for component in components)
    sections = _INTRODUCTION, contents, *map(_section, components)
    path.write_text("\n\n".join(sections), encoding="utf-8")


def owner(file: Path) -> Component:
    file = file.resolve()
    found = _installed_files().get(file) or _python(file) or _debian_package(file)
    if found is None:
        raise SystemExit(f"Nothing tells which licence {file} has.")
    return found


def _section(component: Component) -> str:
    if not component.texts:
        raise SystemExit(f"{component.title} has no licence text. Add it to packaging/licences/.")
    texts = {text.read_text("utf-8", "replace").strip(): text.name for text in component.texts}
    heading = "\n".join(("=" * 79, component.title, "=" * 79, *component.remarks))
    return "\n\n".join((heading, *(f"--- {name}\n\n{text}" for text, name in texts.items())))


@cache
def _installed_files() -> dict[Path, Component]:
    """Map every file that conda or pip installed to its package."""
    owners: dict[Path, Component] = {}
    for record in _PYTHON.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        licences = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        texts = tuple(sorted(filter(Path.is_file, licences)))
        component = Component(f"{package['name']} {package['version']}", texts)
        owners |= {_PYTHON / file: component for file in package["files"]}
    for distribution in distributions():
        folder, component = Path(str(distribution.locate_file(""))).resolve(), _wheel(distribution)
        owners |= {Path(os.path.normpath(folder / f)): component for f in distribution.files or ()}
    return owners


def _wheel(distribution: Distribution) -> Component:
    """A wheel's licence files cover the libraries, fonts and data that it carries too."""
    files = [(str(file), Path(file.locate())) for file in distribution.files or ()]
    texts = [
        path for name, path in files if _LICENCE_NAME.search(name) and ".py" not in path.suffix
    ]
    added = PACKAGING / "licences" / re.sub(r"[_.]", "-", distribution.name.lower())
    bills = (path for name, path in files if name.endswith((".cyclonedx.json", ".cdx.json")))
    return Component(
        f"{distribution.name} {distribution.version}",
        (*sorted(added.glob("*.txt"), reverse=True), *texts),
        tuple(sorted({line for bill in bills for line in _crates(bill)})),
    )


def _crates(bill_of_materials: Path) -> Iterator[str]:
    """Name the Rust libraries inside a wheel, which its licence files leave out."""
    for part in json.loads(bill_of_materials.read_bytes()).get("components", ()):
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
            licences = ", ".join(licence["expression"] for licence in part.get("licenses", ()))
            author = f", by {part['author']}" if part.get("author") else ""
            yield f"It holds {part['name']} {part['version']}{author}: {licences}"


def _python(file: Path) -> Component | None:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    # On Linux, Python may share its prefix with all the distribution's libraries.
    folder = library if sys.platform == "linux" else _PYTHON
    if not (file.is_relative_to(folder) or file.name.startswith("libpython")):
        return None
    version = "{}.{}".format(*sys.version_info)
    return Component(
        f"Python {platform.python_version()}",
        (*library.glob("LICENSE.txt"), *_PYTHON.glob("LICENSE*.txt")),
        (f"The software that Python incorporates: https://docs.python.org/{version}/license.html",),
    )


def _debian_package(file: Path) -> Component | None:
    if not shutil.which("dpkg-query"):
        return None
    # The package may know the file under /lib, which is a link to /usr/lib.
    search = "dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"
    package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    if not package:
        return None
    notice = Path("/usr/share/doc", package, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8"))
    return Component(package, (notice, *filter(Path.exists, map(Path, sorted(set(cited))))))
