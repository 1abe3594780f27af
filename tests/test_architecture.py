"""What docs/architecture.md says, where the import rules cannot hold it."""

import ast
import re
from pathlib import Path

import pytest

import trackforge

SOURCE = Path(trackforge.__file__).parent
PAGE = (SOURCE.parent / "docs/architecture.md").read_text(encoding="utf-8")
MODULES = {
    path.relative_to(SOURCE): ast.parse(path.read_text(encoding="utf-8"))
    for path in SOURCE.rglob("*.py")
}
GAMES = {"formule", "gp"}


def names_in(module):
    """Identifiers, imported modules, and strings of one word, which may be keys."""
    for node in ast.walk(module):
        for _field, value in ast.iter_fields(node):
            if isinstance(value, str) and " " not in value:
                yield value


def names_a_game(name):
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*", name)
    return not GAMES.isdisjoint(map(str.lower, words))


@pytest.mark.slow
def test_outside_a_games_folders_only_the_tables_name_it():
    naming = {
        path.as_posix()
        for path, module in MODULES.items()
        if GAMES.isdisjoint(path.parts) and any(map(names_a_game, names_in(module)))
    }
    tables = {path for path in naming if re.fullmatch(r"\w+/games\.py", path)}
    assert naming - tables == {"base/game.py", "engine/__init__.py"}
    assert len(naming) <= 12


def test_every_module_and_public_class_has_a_docstring():
    assert [
        f"{path} {getattr(node, 'name', '')}"
        for path, module in MODULES.items()
        for node in (module, *module.body)
        if node is module or (isinstance(node, ast.ClassDef) and not node.name.startswith("_"))
        if not (ast.get_docstring(node) or "").partition("\n\n")[0].endswith(".")
    ] == []


def test_no_two_public_classes_share_a_name():
    names = [
        node.name
        for module in MODULES.values()
        for node in module.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    ]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.slow
def test_the_paths_and_names_on_the_architecture_page_exist():
    quoted = set(re.findall(r"`([\w./]+)`", PAGE))
    paths = {word for word in quoted if re.fullmatch(r"[a-z]+/.+", word)}
    assert {path for path in paths if not (SOURCE / path).exists()} == set()
    known = {name for module in MODULES.values() for name in names_in(module)}
    assert {word for word in quoted if word.isidentifier()} - known - {
        part for path in MODULES for part in path.with_suffix("").parts
    } == set()


@pytest.mark.slow
def test_the_benchmarks_import_only_what_exists():
    """No other test runs them, so a renamed function would go unnoticed."""
    missing = []
    for path in (SOURCE.parent / "benchmarks").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("trackforge"):
                names = [alias.name for alias in node.names]
                module = __import__(node.module, fromlist=names)
                missing += [f"{path.name}: {name}" for name in names if not hasattr(module, name)]
    assert missing == []
