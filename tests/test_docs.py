import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.track.circuits import OVAL
from trackforge import api, engine
from trackforge.cli import main
from trackforge.ui.startup.diagnosis import DEBIAN_PACKAGES

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
REFERENCE = ROOT / "docs" / "reference"


def test_every_finding_code_is_in_the_reference():
    folder = ROOT / "trackforge" / "track"
    drawn = ROOT / "trackforge" / "drawing" / "checks.py"
    checks = "".join(
        path.read_text(encoding="utf-8")
        for path in (*folder.glob("checks/*.py"), *folder.glob("*/checks.py"), drawn)
    )
    codes = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', checks))
    page = (REFERENCE / "findings.md").read_text(encoding="utf-8")
    assert "open-end" in codes
    assert {code for code in codes if f"`{code}`" not in page} == set()


def public_names():
    """The module, the name and the parameters shown for each name in the Python page's tables."""
    page = (REFERENCE / "python.md").read_text(encoding="utf-8")
    names, module = [], None
    for first_cell, second_cell in re.findall(r"^\| (?:`(\S+)` )?\| (`.*?) \|", page, re.MULTILINE):
        module = first_cell or module
        for name, parameters in re.findall(r"`(\w+)(?:\((.*?)\))?`", second_cell):
            names.append((module, name, re.findall(r"(?:^|, )(\w+)", parameters)))
    return names


@pytest.mark.parametrize(("module", "name", "parameters"), public_names())
def test_a_public_name_is_where_the_reference_says(module, name, parameters):
    value = getattr(importlib.import_module(module), name)
    if parameters:
        assert list(inspect.signature(value).parameters)[: len(parameters)] == parameters


@pytest.mark.parametrize("module", [api, engine])
def test_the_reference_lists_all_that_is_exported(module):
    listed = {name for place, name, _parameters in public_names() if place == module.__name__}
    assert listed == set(module.__all__)


@pytest.mark.slow
def test_no_public_module_loads_qt():
    modules = ", ".join(sorted({module for module, _name, _parameters in public_names()}))
    program = f"import sys, {modules}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("page", ["python.md", "engine.md"])
def test_a_python_example_prints_what_it_says(page, capsys):
    text = (REFERENCE / page).read_text(encoding="utf-8")
    program, output = re.findall(r"```\w+\n(.*?)```", text, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == output


@pytest.mark.slow
def test_the_api_saves_exports_and_refuses_to_race_an_illegal_track(tmp_path):
    track = api.track_from_codes("formule", [OVAL])
    api.save_track(track, str(tmp_path / "oval.track"))
    api.export(api.open_track(str(tmp_path / "oval.track")), str(tmp_path / "oval.svg"))
    assert "<svg" in (tmp_path / "oval.svg").read_text(encoding="utf-8")
    with pytest.raises(api.RuleError, match="not closed"):
        api.course(api.track_from_codes("formule", ["START"]))


@pytest.mark.slow
def test_the_readmes_line_prints_a_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (line,) = re.findall(r"^\.venv/bin/trackforge (export .*)", README, re.MULTILINE)
    assert main(line.split()) == 0
    assert Path("board.pdf").read_bytes().startswith(b"%PDF")


def test_the_readme_and_the_editor_name_the_same_packages():
    assert DEBIAN_PACKAGES in README


@pytest.mark.parametrize(
    "page",
    [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")],
    ids=lambda p: p.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    def exists(file, _mark, anchor):
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not exists(*link.partition("#"))] == []


@pytest.mark.parametrize("part", ["manual", "manual/cs", "reference"])
def test_an_index_links_every_page_of_its_part(part):
    folder = ROOT / "docs" / part
    index = (folder / "index.md").read_text(encoding="utf-8")
    pages = [page.relative_to(folder).as_posix() for page in folder.rglob("*.md")]
    unlisted = [page for page in pages if f"]({page})" not in index and not page.startswith("cs/")]
    assert unlisted == ["index.md"]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
