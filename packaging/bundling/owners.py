"""Who installed each file of a bundle, and which licence texts came with it."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundling.folders import LICENCES

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_PYTHON = Path(sys.base_prefix).resolve()


@dataclass(frozen=True, order=True)
class Part:
    """Another author's work inside a component, whose licence is known by its SPDX expression."""

    name: str
    licence: str
    credit: str


@dataclass(frozen=True)
class Component:
    """A piece of software in the bundle, and the texts that must go with it."""

    title: str
    texts: tuple[Path, ...]
    parts: tuple[Part, ...] = ()


def owner(file: Path) -> Component:
    file = file.resolve()
    if file.parent.match("comtypes/gen"):  # it writes that package at its first import
        file = file.parents[1] / "__init__.py"
    found = _installed_files().get(file) or _python(file) or _debian_package(file)
    if found is None:
        raise SystemExit(f"Nothing tells which licence {file} has.")
    return found


def wheel(distribution: Distribution) -> Component:
    """A wheel's licence files cover the libraries, fonts and data that it carries too."""
    name = re.sub(r"[_.]", "-", distribution.name.lower())
    files = {str(file): Path(file.locate()) for file in distribution.files or ()}
    texts = (
        path
        for place, path in files.items()
        if _LICENCE_NAME.search(place) and path.suffix not in (".py", ".pyc", ".pyi")
    )
    bills = (path for place, path in files.items() if re.search(r"(cyclonedx|cdx)\.json$", place))
    crates = sorted({crate for bill in bills for crate in _crates(bill)})
    return Component(
        f"{distribution.name} {distribution.version}",
        (*_added_texts(name), *texts),
        (*listed_parts().get(name, ()), *crates),
    )


@cache
def listed_parts() -> dict[str, list[Part]]:
    """Read the parts that a package's own files do not name."""
    packages = tomllib.loads((LICENCES / "parts.toml").read_text(encoding="utf-8"))
    return {
        package: [Part(name, *row) for name, row in rows.items()]
        for package, rows in packages.items()
    }


def _added_texts(package: str) -> list[Path]:
    return sorted((LICENCES / package).glob("*.txt"), key=lambda path: path.stem != "NOTICE")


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
        folder, component = Path(str(distribution.locate_file(""))).resolve(), wheel(distribution)
        owners |= {Path(os.path.normpath(folder / f)): component for f in distribution.files or ()}
    return owners


def _crates(bill_of_materials: Path) -> Iterator[Part]:
    """Name the Rust libraries inside a wheel, which its licence files leave out."""
    for part in json.loads(bill_of_materials.read_bytes()).get("components", ()):
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
            licences = (licence["expression"] for licence in part.get("licenses", ()))
            authors = part.get("author") or f"the authors of {part['name']}"
            yield Part(
                f"{part['name']} {part['version']}", " AND ".join(licences), f"Copyright {authors}"
            )


def _python(file: Path) -> Component | None:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    # On Linux, Python may share its prefix with all the distribution's libraries.
    folder = library if sys.platform == "linux" else _PYTHON
    if not (file.is_relative_to(folder) or file.name.startswith("libpython")):
        return None
    own = *library.glob("LICENSE.txt"), *_PYTHON.glob("LICENSE*.txt")
    texts = (*own, *_added_texts("python")) if own else ()
    return Component(f"Python {platform.python_version()}", texts)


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
