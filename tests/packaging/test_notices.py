import json
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest

from bundling.notices import standard_texts, text_for
from bundling.owners import Component, Part, listed_parts, owner, wheel


def installed(folder, files):
    """Write a package's files and records as pip would."""
    info = folder / "dice-1.0.dist-info"
    files = {**files, f"{info.name}/METADATA": "Name: dice\nVersion: 1.0\n"}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (info / "RECORD").write_text("".join(f"{name},,\n" for name in files), encoding="utf-8")
    return PathDistribution(info)


def test_a_wheels_licence_files_are_quoted_once_and_its_code_is_not(tmp_path):
    files = {
        "dice/LICENSE": "Throw freely.",
        "dice/COPYING": "Throw freely.",
        "dice/fonts/font-licence.txt": "Print freely.",
        "dice/license.py": "import this",
    }
    text = text_for([wheel(installed(tmp_path, files))])
    assert [text.count(words) for words in ("Throw", "Print freely", "import this")] == [1, 1, 0]


def test_a_wheels_rust_libraries_are_credited_with_their_licences_text(tmp_path):
    def crate(name, **more):
        licences = [{"expression": "Unlicense OR MIT"}]
        return {"name": name, "version": "2", "purl": "pkg:cargo/x", "licenses": licences, **more}

    bill = {"components": [crate("pips", author="Jana"), crate("builder", scope="excluded")]}
    text = text_for([wheel(installed(tmp_path, {"dice/dice.cyclonedx.json": json.dumps(bill)}))])
    assert "pips 2 (Unlicense OR MIT). Copyright Jana" in text
    assert "Permission is hereby granted" in text
    assert "builder" not in text


@pytest.mark.parametrize(
    ("expression", "names"),
    [
        ("(MIT OR Apache-2.0) AND Unicode-3.0", ["MIT", "Unicode-3.0"]),
        ("Apache-2.0 WITH LLVM-exception", ["Apache-2.0"]),
    ],
)
def test_an_expression_brings_every_licence_that_binds(expression, names):
    assert [text.stem for text in standard_texts(Part("pips", expression, ""))] == names


def test_every_listed_part_has_its_licence():
    parts = [part for rows in listed_parts().values() for part in rows]
    assert parts
    assert all(map(standard_texts, parts))


def test_qt_whose_wheel_has_no_licence_file_gets_its_notices():
    text = text_for([wheel(distribution("PySide6-Essentials"))])
    for words in "LESSER GENERAL PUBLIC", "download.qt.io", "PCRE2", "The FreeType Project", "ICU":
        assert words in text


def test_a_missing_licence_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"dice 1\.0 has no licence text"):
        text_for([wheel(installed(tmp_path, {"dice/__init__.py": ""}))])
    with pytest.raises(SystemExit, match="pips needs the licence “Beerware”"):
        text_for([Component("dice", (), (Part("pips", "MIT AND Beerware", ""),))])


@pytest.mark.slow
def test_a_file_that_nobody_installed_stops_the_build(tmp_path):
    assert owner(Path(json.__file__)).title.lower().startswith("python")
    assert owner(Path(pytest.__file__)).title == f"pytest {pytest.__version__}"
    with pytest.raises(SystemExit, match=r"stray\.dll"):
        owner(tmp_path / "stray.dll")


def test_what_comtypes_generates_on_windows_is_its_own(tmp_path, monkeypatch):
    comtypes = Component("comtypes", ())
    files = {tmp_path.resolve() / "comtypes" / "__init__.py": comtypes}
    monkeypatch.setattr("bundling.owners._installed_files", lambda: files)
    assert owner(tmp_path / "comtypes" / "gen" / "__init__.py") is comtypes
