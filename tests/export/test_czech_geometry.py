"""The language does not change a board's geometry."""

import re
import xml.etree.ElementTree as ET

import pytest

from trackforge.api import export, open_track


def roads(path):
    export(open_track("gp-flyover"), path)
    root = ET.parse(path).getroot()
    numbers = [v for part in root.iter() for k, v in part.items() if k in ("x", "y", "font-size")]
    assert numbers
    assert not any(re.search(r"\d,\d", number) for number in numbers)
    return root.attrib, [part.get("d") for part in root.findall(".//{*}path")]


@pytest.mark.slow
def test_a_board_exported_in_czech_has_the_same_geometry(tmp_path, request):
    english = roads(tmp_path / "english.svg")
    request.getfixturevalue("czech")
    assert roads(tmp_path / "czech.svg") == english
