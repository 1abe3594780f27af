"""Bring each .po file up to date with the source, compile it, and list what is untranslated."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]
CATALOGUES = sorted(ROOT.glob("resources/locale/*/LC_MESSAGES/trackforge.po"))


def source_messages() -> Catalog:
    template = Catalog()
    for _file, _line, words, _comments, context in extract_from_dir(ROOT / "trackforge"):
        # Babel takes the "% o" of "95% of" for a placeholder, so its guessed flags are dropped.
        template.add(words, context=context).flags.clear()
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    content = BytesIO()
    write_mo(content, catalogue)
    return content.getvalue()


def forms(words: str | Sequence[str] | None) -> list[str]:
    return [words] if isinstance(words, str) else list(words or [""])


def untranslated(catalogue: Catalog) -> list[Message]:
    return [m for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))]


def update(path: Path, template: Catalog) -> None:
    catalogue = read(path)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, sort_output=True, ignore_obsolete=True)
    catalogue = read(path)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    for message in untranslated(catalogue):
        print(f"{catalogue.locale}: untranslated: {forms(message.id)[0]}")


if __name__ == "__main__":
    messages = source_messages()
    for found in CATALOGUES:
        update(found, messages)
