"""The edge length that suits a car or a table."""

from dataclasses import replace

import pytest

from tests.track.circuits import OVAL
from trackforge.base.errors import InputError
from trackforge.export.layouts import lay_out
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.scale import sized_for_car, sized_for_table
from trackforge.files.examples import open_track
from trackforge.geometry.pose import ORIGIN
from trackforge.track.code import track_from_codes
from trackforge.track.edits.moving import move
from trackforge.track.games import analyse
from trackforge.track.table import table_fit

TRACK = track_from_codes("formule", [OVAL])


def test_a_car_is_a_ninth_of_an_edge():
    assert sized_for_car(TRACK, 75).edge_mm == 675


@pytest.mark.parametrize("table", [(1200, 800), (800, 1200), (2000, 600)])
@pytest.mark.parametrize("name", ["formule-keyhole", "gp-long-valley"])
def test_a_board_fills_its_table_and_one_mm_more_would_not_fit(name, table):
    fitted = sized_for_table(open_track(name), table, ExportOptions())
    assert table_fit(fitted).fits
    assert not table_fit(replace(fitted, edge_mm=fitted.edge_mm + 1)).fits


def test_what_no_edge_can_suit_is_refused_by_name():
    with pytest.raises(InputError, match="car's length in mm must be from 4 to 111"):
        sized_for_car(TRACK, 2)
    with pytest.raises(InputError, match="does not fit a table of 30 × 10 cm"):
        sized_for_table(open_track("gp-club-board"), (300, 100), ExportOptions())


def sheet_lies_on(table, track, options):
    (page,) = lay_out(track, options).pages
    sides = zip(sorted([page.width, page.height]), sorted(table), strict=True)
    return all(side <= room + 1e-3 for side, room in sides)


@pytest.mark.slow
@pytest.mark.parametrize("table", [(1600, 900), (700, 1500), (1000, 1000)])
@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("formule-keyhole", {}),
        ("formule-full-box", {"margin": 15}),
        ("gp-long-valley", {}),
        ("gp-club-board", {"neutral": True}),
    ],
)
def test_one_sheet_lies_whole_on_its_table_and_one_mm_more_would_not(name, choices, table):
    options = ExportOptions(Layout.SHEET, **choices)
    fitted = sized_for_table(open_track(name), table, options)
    assert sheet_lies_on(table, fitted, options)
    assert not sheet_lies_on(table, replace(fitted, edge_mm=fitted.edge_mm + 1), options)


def test_a_sheet_is_turned_only_if_the_tracks_table_needs_it():
    long = track_from_codes("formule", ["START S*2 L90*2 S*3 L90*2"])
    askew = replace(move(long, long.by_id, ORIGIN.turned(1)), table_mm=(1000, 400))
    options = ExportOptions(Layout.SHEET)
    assert sheet_lies_on(askew.table_mm, askew, options)
    assert lay_out(askew, options).size == pytest.approx((900, 360))
    roomy = replace(askew, table_mm=(3000, 3000))
    assert lay_out(roomy, options).size == pytest.approx(analyse(roomy).true_size_mm)
