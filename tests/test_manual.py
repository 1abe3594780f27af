"""The players' manual says the same in each language, in the words of the window."""

import re
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from trackforge.base.bundled import docs_folder, resource
from trackforge.ui.manual.pages import read_page

DOCS = docs_folder()
ENGLISH = DOCS / "manual"
CZECH = ENGLISH / "cs"
NAMES_OTHER_PROGRAMS_BUTTONS = {"installing.md"}


def names_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*.md"))
    return sorted(path.as_posix() for path in paths if path.parts[0] != "cs")


each_page = pytest.mark.parametrize("name", names_in(ENGLISH))


def sections_of(path):
    """The Markdown of each section, from its heading on."""
    return re.split(r"^(?=#+ )", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]


def shape_of(path):
    """What translating must leave as it is, section by section."""
    return [
        {
            "level": text.index(" "),
            "list items": len(re.findall(r"^ *(?:-|\d+\.) ", text, re.MULTILINE)),
            "table rows": len(re.findall(r"^\|", text, re.MULTILINE)),
            "keys": sorted(
                key.replace("mezerník", "Space") for key in re.findall(r"<kbd>(.*?)</kbd>", text)
            ),
            "code": sorted(re.findall(r"`([^`\n]+)`", text)),
            "links": sorted(map(in_any_language, section.links)),
        }
        for text, section in zip(sections_of(path), read_page(path).sections, strict=True)
    ]


def in_any_language(link):
    """A link's page as the English manual has it, and the number of its section."""
    anchors = [section.place.anchor for section in read_page(link.path).sections]
    return link.path.as_posix().replace("/manual/cs/", "/manual/"), anchors.index(link.anchor)


def bare(label):
    """A label without its mnemonic, its ellipsis, and a count or a name that follows it."""
    return " ".join(re.sub(r"&|[…:]$| \(.*\{.*\)$|: \{\w+\}$", "", label).split())


def labels_in(text):
    """All that is bold names something in the window, but for a numbered rule."""
    bold = re.findall(r"\*\*(?![FG]\d+ )(.+?)\*\*|\*\*.+?\*\*", text, re.DOTALL)
    return [bare(label) for path in bold if path for label in path.split("→")]


@pytest.fixture(scope="module")
def translations():
    found = defaultdict(set)
    with resource("locale", "cs", "LC_MESSAGES", "trackforge.po").open("rb") as file:
        for message in read_po(file):
            english, czech = (
                text[0] if message.pluralizable else text for text in (message.id, message.string)
            )
            found[bare(english)].add(bare(czech))
    return dict(found)


def test_both_languages_have_the_same_pages():
    assert names_in(CZECH) == names_in(ENGLISH)


@each_page
def test_a_czech_page_has_the_shape_of_its_twin(name):
    assert shape_of(CZECH / name) == shape_of(ENGLISH / name)


@each_page
def test_a_czech_page_has_the_czech_twins_of_the_pictures(name):
    twins = [path.parent / "cs" / path.name for path in read_page(ENGLISH / name).pictures]
    assert list(read_page(CZECH / name).pictures) == twins


@each_page
def test_links_keep_to_their_language_and_to_files_that_are_shipped(name):
    shipped = DOCS, DOCS.parent / "examples"
    for folder in ENGLISH, CZECH:
        for section in read_page(folder / name).sections[name == "index.md" :]:
            for path, _anchor in section.links:
                assert any(map(path.is_relative_to, shipped))
                if path.is_relative_to(ENGLISH):
                    assert path.is_relative_to(CZECH) == (folder == CZECH), path


@pytest.mark.parametrize("name", sorted(set(names_in(ENGLISH)) - NAMES_OTHER_PROGRAMS_BUTTONS))
def test_bold_words_are_the_windows_own_in_both_languages(name, translations):
    for english, czech in zip(sections_of(ENGLISH / name), sections_of(CZECH / name), strict=True):
        labels, twins = labels_in(english), labels_in(czech)
        assert [label for label in labels if label not in translations] == []
        assert [label for label in labels if translations[label].isdisjoint(twins)] == []
        assert set(twins) - set().union(*map(translations.get, labels)) == set()
