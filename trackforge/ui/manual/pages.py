"""The manual's Markdown pages, read into sections, links and the HTML that Qt can show."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from trackforge.base.bundled import docs_folder
from trackforge.base.i18n import current_language
from trackforge.base.languages import Language

INDEX = "index.md"
PICTURE_SUFFIX = ".png"

_MARKDOWN = MarkdownIt("commonmark").enable("table")
# Qt gives no padding to a run of text, so spaces widen a key's cap.
_KEY_CAPS = {"<kbd>": '<span class="key">&nbsp;', "</kbd>": "&nbsp;</span>"}


class Place(NamedTuple):
    """A file, and the anchor of a heading in it, if any."""

    path: Path
    anchor: str = ""


@dataclass(frozen=True)
class Section:
    """A heading, with the plain text and the links that follow it up to the next one."""

    place: Place
    title: str
    text: str
    links: tuple[Place, ...]


@dataclass(frozen=True)
class ManualPage:
    """One Markdown file."""

    html: str
    sections: tuple[Section, ...]
    pictures: tuple[Path, ...]

    @property
    def title(self) -> str:
        return self.sections[0].title


def manual_folder(language: Language | None = None) -> Path:
    """Return the folder of the manual in a language, which by default is the window's."""
    english, language = docs_folder() / "manual", language or current_language()
    return english if language is Language.ENGLISH else english / language


def folder_of(page: Path) -> Path | None:
    """Return the folder of the manual that a page belongs to, if it belongs to one."""
    folders = set(map(manual_folder, Language))
    return next((parent for parent in page.parents if parent in folders), None)


def manual_pages(folder: Path) -> list[ManualPage]:
    """Return the pages that a manual's index lists, in its order."""
    index = read_page(folder / INDEX)
    return [read_page(path) for section in index.sections[1:] for path in listed_in(section)]


def listed_in(section: Section) -> list[Path]:
    return list(dict.fromkeys(link.path for link in section.links))


@cache
def read_page(path: Path) -> ManualPage:
    tokens = _MARKDOWN.parse(path.read_text(encoding="utf-8"))
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    sections = [_section(path, tokens[start:end]) for start, end in pairwise([*starts, None])]
    pictures = [_target(path, str(t.attrs["src"])).path for t in _inline(tokens, "image")]
    for start, section in zip(starts, sections, strict=True):
        tokens[start].attrSet("id", section.place.anchor)
    for token in tokens:
        if token.children:
            token.children = _for_qt(path, token.children)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return ManualPage(html, tuple(sections), tuple(pictures))


def _section(path: Path, tokens: list[Token]) -> Section:
    title, *texts = (_plain(token) for token in tokens if token.children or token.type == "fence")
    anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")  # as GitHub makes it
    hrefs = (str(token.attrs["href"]) for token in _inline(tokens, "link_open"))
    links = tuple(_target(path, href) for href in hrefs if not urlsplit(href).scheme)
    return Section(
        Place(path, "" if tokens[0].tag == "h1" else anchor), title, " ".join(texts), links
    )


def _plain(token: Token) -> str:
    return "".join(
        " " if part.type == "softbreak" else part.content
        for part in token.children or [token]
        if part.type not in ("html_inline", "image")
    )


def _inline(tokens: list[Token], kind: str) -> list[Token]:
    return [part for token in tokens for part in token.children or () if part.type == kind]


def _target(page: Path, href: str) -> Place:
    file, _mark, anchor = map(unquote, href.partition("#"))
    return Place((page.parent / file).resolve() if file else page, anchor)


def _for_qt(page: Path, parts: list[Token]) -> list[Token]:
    """Make addresses absolute, keys into caps, and each picture a link to itself."""
    result = []
    for part in parts:
        if part.type == "image":
            part.attrSet("src", address := _target(page, str(part.attrs["src"])).path.as_uri())
            part.attrSet("title", part.content)
            opening = Token("link_open", "a", 1, attrs={"href": address})
            result += [opening, part, Token("link_close", "a", -1)]
            continue
        if part.type == "link_open":
            part.attrs = {**_link_attributes(page, str(part.attrs["href"]))}
        elif part.type == "html_inline":
            part.content = _KEY_CAPS.get(part.content, part.content)
        result.append(part)
    return result


def _link_attributes(page: Path, href: str) -> dict[str, str]:
    """Leave only its words of a link to a file that is not shipped, such as the changelog."""
    if urlsplit(href).scheme:
        return {"href": href, "title": href}
    path, anchor = _target(page, href)
    if not (path.suffix == ".md" and path.is_file()):
        return {}
    return {"href": f"{path.as_uri()}#{anchor}".removesuffix("#")}
