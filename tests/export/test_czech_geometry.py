"""The language changes neither a board's size nor its roads."""

import re
import xml.etree.ElementTree as ET

import pytest

from trackforge.api import export, open_track

XLINK_HREF = "{http://www.w3.org/1999/xlink}href"


def roads(path):
    export(open_track("gp-flyover"), path)
    root = ET.parse(path).getroot()
    numbers = [v for part in root.iter() for k, v in part.items() if k in ("x", "y", "font-size")]
    assert numbers
    assert not any(re.search(r"\d,\d", number) for number in numbers)
    figures = {f"#{part.get('id')}": part for part in root.find("{*}defs")}
    road = root.find("{*}g[@id='road']")
    used = [figures[use.get(XLINK_HREF)] for use in road.findall(".//{*}use")]
    paths = [each.get("d") for part in (road, *used) for each in part.findall(".//{*}path")]
    assert paths
    return root.attrib, paths, [part.get("transform") for part in road.iter()]


@pytest.mark.slow
def test_a_board_exported_in_czech_has_the_same_geometry(tmp_path, request):
    english = roads(tmp_path / "english.svg")
    request.getfixturevalue("czech")
    assert roads(tmp_path / "czech.svg") == english
