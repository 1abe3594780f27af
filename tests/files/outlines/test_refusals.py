import subprocess
import sys

import pytest

from trackforge.base.errors import InputError
from trackforge.files.outlines.lines import MAX_LINES, MAX_POINTS
from trackforge.files.outlines.reading import MAX_OUTLINE_MB, read_outlines

COPIES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 9 + "</g>" for n in range(9))
LONG_PATH = '<path id="p" d="M0 0' + " 1 2" * 5000 + '"/>'
REFUSALS = [
    ("a.kml", "<kml/>", "ends in one of these: .geojson"),
    ("a.svg", "", "It is empty"),
    ("a.svg", "hello", "not in the SVG format"),
    ("a.svg", "<gpx/>", "not in the SVG format"),
    ("a.svg", "<svg>\n<g>", "cut short at line 2"),
    ("a.svg", "<svg><text>Monza</text></svg>", "no line to trace"),
    ("a.svg", '<svg><path d="M0 0H9"/></svg>', "None of its lines makes a loop"),
    ("a.svg", f"<svg>{COPIES}</svg>", "lines and shapes"),
    ("a.svg", "<svg>" + "<path/>" * MAX_LINES + "</svg>", "20,000 lines and shapes"),
    ("a.svg", f"<svg>{LONG_PATH}" + '<use href="#p"/>' * 60 + "</svg>", "coordinates"),
    ("a.svg", '<svg><g id="a"><use href="#a"/></g></svg>', "nested deeper"),
    ("a.svg", "<svg>" + "<g>" * 5000 + "</g>" * 5000 + "</svg>", "nested deeper"),
    ("a.svg", '<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]><svg>&b;</svg>', "entities"),
    ("a.gpx", '<!DOCTYPE gpx [<!ENTITY a SYSTEM "other.txt">]><gpx>&a;</gpx>', "entities"),
    ("a.gpx", f'<!DOCTYPE gpx [<!ENTITY a "{"a" * 9000}">]><gpx>{"&a;" * 9000}</gpx>', "entities"),
    ("a.gpx", '<?xml version="1.0" encoding="none"?><gpx/>', "encoding is unknown"),
    ("a.gpx", '<gpx><wpt lat="1" lon="2"/></gpx>', "no line to trace"),
    ("a.gpx", '<gpx><rte><rtept lat="1"/></rte></gpx>', "no valid latitude"),
    ("a.json", '{"format": "trackforge track"}', "not in the GeoJSON format"),
    ("a.json", "[" * 100_000, "not in the GeoJSON format"),
    ("a.json", '{"type": "LineString", "coordinates": [[1, 2], [3]]}', "not in the GeoJSON"),
    ("a.json", '{"type": "Point", "coordinates": [1, 2]}', "no line to trace"),
    ("a.json", '{"type": ', "cut short at line 1"),
    ("a.csv", "name,team\nEva,red", "two columns of numbers"),
    ("a.csv", "x,y\n0,0\n9,O\n9,9\n0,9", "“O” on line 3 is not a number"),
    ("a.csv", "x,y\nabout 1,0\n9,0\n9,9\n0,9", "on line 2 is not a number"),
    ("a.csv", "lat,lon\n95,1\n96,2", "no valid latitude"),
    ("a.csv", "1,2\n" * (MAX_POINTS + 1), "500,000 points"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "text", "cause"), REFUSALS, ids=[row[2] for row in REFUSALS])
def test_a_refusal_names_the_file_and_the_cause(read, name, text, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, text)


def test_a_huge_or_missing_file_is_refused(tmp_path):
    path = tmp_path / "a.gpx"
    with pytest.raises(InputError, match=r"a\.gpx"):
        read_outlines(path)
    with path.open("wb") as file:
        file.truncate((MAX_OUTLINE_MB << 20) + 1)
    with pytest.raises(InputError, match="larger than the limit of 40 MB"):
        read_outlines(path)


def test_the_table_of_formats_loads_no_library():
    code = "import sys, trackforge.files.outlines.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "shapely", "svgelements"} & set(loaded)
