"""The file of licence notices for whatever a bundle holds.

A file that nobody owns, or a licence whose text is missing, stops the build.
"""

import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from bundling.description import NAME, VERSION
from bundling.folders import LICENCES, PACKAGING, WORK
from bundling.owners import Component, Part, owner
from bundling.pruning import Entry

_WIDTH = 100
_INTRODUCTION = f"""\
{NAME} {VERSION} is built with the software and data below, each under its own licence.
The source code of none of them was changed. That of each Python package, which says where its own
libraries come from, is on the Python Package Index, under the name and version given here."""
_STANDARD_TITLE = "The licences that are named above by their SPDX identifiers"


def write(entries: Iterable[Entry], path: Path) -> None:
    # PyInstaller writes "-" for a namespace package, which has no file.
    sources = {Path(source) for _place, source, kind in entries if kind != "SYMLINK"} - {Path("-")}
    ours = {PACKAGING / "start.py", *WORK.glob("pyinstaller/*/base_library.zip")}
    path.write_text(text_for(set(map(owner, sources - ours))), encoding="utf-8")


def text_for(components: Iterable[Component]) -> str:
    listed = sorted(components, key=lambda component: component.title.lower())
    parts = (part for component in listed for part in component.parts)
    if standard := sorted({text for part in parts for text in standard_texts(part)}):
        listed.append(Component(_STANDARD_TITLE, tuple(standard)))
    contents = "\n".join(f"  {component.title}" for component in listed)
    return "\n\n".join((_INTRODUCTION, contents, *map(_section, listed))) + "\n"


def standard_texts(part: Part) -> list[Path]:
    """Of each choice in the part's SPDX expression, take the first licence that we have."""
    texts = []
    # An exception only adds permissions, so the licence that it amends is enough.
    for choice in re.sub(r"[()]| WITH [\w.-]+", "", part.licence).split(" AND "):
        offered = (LICENCES / "standard" / f"{name}.txt" for name in choice.split(" OR "))
        text = next(filter(Path.exists, offered), None)
        if text is None:
            raise SystemExit(
                f"{part.name} needs the licence “{choice}”. Add it to packaging/licences/standard/."
            )
        texts.append(text)
    return texts


def _section(component: Component) -> str:
    if not (component.texts or component.parts):
        raise SystemExit(f"{component.title} has no licence text. Add it to packaging/licences/.")
    parts = (
        textwrap.fill(
            f"{part.name} ({part.licence}). {part.credit}", _WIDTH, subsequent_indent="  "
        )
        for part in component.parts
    )
    heading = "\n".join(("=" * _WIDTH, component.title, "=" * _WIDTH, *parts))
    texts = {text.read_text("utf-8", "replace").strip(): text.name for text in component.texts}
    return "\n\n".join((heading, *(f"--- {name}\n\n{text}" for text, name in texts.items())))
