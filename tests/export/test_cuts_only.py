"""The SVG for a cutting machine, read by another library."""

from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import svgelements
from shapely import affinity

from tests.track.circuits import OVAL
from trackforge import api
from trackforge.export.layouts import lay_out
from trackforge.export.options import ExportOptions, Layout

pytestmark = pytest.mark.slow
TRACK = api.track_from_codes("formule", [OVAL])
SVG = "{http://www.w3.org/2000/svg}"


def exported(folder, **choices):
    api.export(TRACK, folder / "out.svg", **choices)
    return ElementTree.parse(folder / "out.svg").getroot()


def lines_of(root, layer):
    paths = root.iterfind(f"{SVG}g[@id='{layer}']/{SVG}path")
    ends = ([tuple(step.end) for step in svgelements.Path(path.get("d"))] for path in paths)
    return shapely.MultiLineString(list(ends))


@pytest.mark.parametrize("layout", ["segments", "kit"])
def test_the_cuts_are_closed_red_and_where_the_printed_pages_have_them(tmp_path, layout):
    printed = exported(tmp_path, layout=layout)
    cuts = exported(tmp_path, layout=layout, cuts_only=True)
    assert not {f"{SVG}{tag}" for tag in ("text", "use", "clipPath", "image")}.intersection(
        element.tag for element in cuts.iter()
    )
    for path in cuts.iter(f"{SVG}path"):
        assert (path.get("fill"), path.get("stroke"), path.get("d")[-1]) == ("none", "#ff0000", "Z")
    ours, theirs = lines_of(cuts, "cut"), lines_of(printed, "cut")
    # The printed file may begin with instructions, and so lies further to the right.
    ours = affinity.translate(ours, *np.subtract(theirs.bounds, ours.bounds)[:2])
    assert ours.buffer(0.02).contains(theirs)
    assert theirs.buffer(0.02).contains(ours)


@pytest.mark.parametrize("layout", [Layout.SEGMENTS, Layout.SET])
def test_there_is_one_page_of_cuts_for_each_sheet_and_none_for_instructions_or_backs(layout):
    printed = lay_out(TRACK, ExportOptions(layout))
    cuts = lay_out(TRACK, ExportOptions(layout, cuts_only=True))
    assert [page.sheet for page in cuts.pages] == printed.sheets


def test_a_boards_one_cut_lies_a_bleed_inside_its_sheets_marks(tmp_path):
    root = exported(tmp_path, ground="outline", bleed=3, cuts_only=True)
    (cut,) = lines_of(root, "cut").geoms
    width, height = (float(root.get(side).removesuffix("mm")) for side in ("width", "height"))
    assert cut.bounds == pytest.approx((17, 17, width - 17, height - 17), abs=0.01)
    assert shapely.Polygon(cut).area < 0.99 * cut.envelope.area
