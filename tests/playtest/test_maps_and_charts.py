"""The layers over the board, the charts and the report."""

from dataclasses import replace

import pypdfium2
import pytest
import shapely

from tests.playtest.setups import example_setup, report_on
from trackforge.base.errors import InputError
from trackforge.drawing.charts import charts_of, draw_chart
from trackforge.drawing.course_map import course_map
from trackforge.drawing.heat import heat_layer
from trackforge.drawing.racing_line import racing_line
from trackforge.drawing.shapes import Polygon, Text
from trackforge.export.playtest_report import export_report
from trackforge.files.examples import open_track
from trackforge.playtest.corners import corners_of
from trackforge.playtest.odds import odds_of
from trackforge.playtest.tally import HeatKind
from trackforge.playtest.verdicts import verdicts
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse

GAMES = ["formule-keyhole", "gp-full-box"]


def shapes(layer, kind):
    return [s for item in layer.items for s in item.figure.shapes if isinstance(s, kind)]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("kind", [HeatKind.TRAFFIC, HeatKind.SPEED, HeatKind.OVERTAKING])
def test_the_hottest_place_is_the_darkest_on_the_board(name, kind):
    analysis, heat = analyse(open_track(name)), report_on(name).heat_map(kind)
    patches = shapes(heat_layer(analysis, heat), Polygon)
    darkest = min(patches, key=lambda patch: sum(bytes.fromhex(patch.fill[1:])))
    hottest = course_map(analysis).places[max(heat.values, key=heat.values.get)]
    assert shapely.Polygon(darkest.points).contains(shapely.Point(hottest.at))


def test_a_corners_spotlight_lies_on_all_its_bends():
    analysis = analyse(track_from_codes("formule", ["START L90 L90 S L90 L90"]))
    corner = corners_of(course_map(analysis).course)[1]
    bends = [shapely.Polygon(bend.outline_mm).buffer(0.1) for bend in analysis.track.segments[4:]]
    lit = [
        shapely.Polygon(p.points)
        for p in shapes(course_map(analysis).spotlight(corner.places), Polygon)
    ]
    assert {tuple(bend.contains(patch) for bend in bends) for patch in lit} == {
        (True, False),
        (False, True),
    }


@pytest.mark.slow
def test_the_racing_line_shows_each_moves_speed():
    setup = example_setup("formule-keyhole", 1)
    odds = odds_of(setup.course, setup.rules)
    labels = shapes(racing_line(analyse(open_track("formule-keyhole")), odds), Text)
    assert [int(label.text) for label in labels] == [move.speed for move, _off in odds.line]


@pytest.mark.slow
def test_bars_are_in_proportion():
    report = replace(report_on("formule-keyhole"), wins_by_grid=(12, 6, 3, 3, 3, 3))
    bars = [s for s in draw_chart(charts_of(report)[0], 90, 50).shapes if isinstance(s, Polygon)]
    heights = [bar.points[2][1] - bar.points[0][1] for bar in bars]
    assert [height / heights[-1] for height in heights] == pytest.approx([4, 2, 1, 1, 1, 1])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_pdf_holds_every_verdict_and_map(name, tmp_path):
    report = report_on(name)
    assert export_report(open_track(name), report, tmp_path / "report.PDF") == ""
    pages = pypdfium2.PdfDocument(tmp_path / "report.PDF")
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    expected = [*(verdict.text for verdict in verdicts(report)), *(kind.label for kind in HeatKind)]
    assert [words for words in expected if " ".join(words.split()) not in text] == []


def test_a_stale_report_is_not_exported(tmp_path):
    with pytest.raises(InputError, match="has changed"):
        export_report(open_track("formule-flyover"), report_on(GAMES[0]), tmp_path / "a.pdf")
    assert list(tmp_path.iterdir()) == []
