import re
from pathlib import Path

import pytest

from tests.track.circuits import OVAL
from trackforge import api
from trackforge.cli import main
from trackforge.ui.startup.diagnosis import DEBIAN_PACKAGES

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_python_example_prints_what_it_says(capsys):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    program, output = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == output
    assert [name for name in api.__all__ if f"`{name}" not in page] == []


def test_the_api_saves_exports_and_refuses_to_race_an_illegal_track(tmp_path):
    track = api.track_from_codes("formule", [OVAL])
    api.save_track(track, str(tmp_path / "oval.track"))
    api.export(api.open_track(str(tmp_path / "oval.track")), str(tmp_path / "oval.svg"))
    assert "<svg" in (tmp_path / "oval.svg").read_text(encoding="utf-8")
    with pytest.raises(api.RuleError, match="not closed"):
        api.course(api.track_from_codes("formule", ["START"]))


def test_the_readmes_line_prints_a_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (line,) = re.findall(r"^\.venv/bin/trackforge (export .*)", README, re.MULTILINE)
    assert main(line.split()) == 0
    assert Path("board.pdf").read_bytes().startswith(b"%PDF")


def test_the_readme_and_the_editor_name_the_same_packages():
    assert DEBIAN_PACKAGES in README


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    def exists(file, _mark, anchor):
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not exists(*link.partition("#"))] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
