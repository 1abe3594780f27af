from dataclasses import replace

import pytest

from tests.track.circuits import OVAL
from trackforge.base.errors import InputError
from trackforge.export.scale import sized_for_car, sized_for_table
from trackforge.files.examples import open_track
from trackforge.track.code import track_from_codes
from trackforge.track.table import seating

TRACK = track_from_codes("formule", [OVAL])


def test_a_car_is_a_ninth_of_an_edge():
    assert sized_for_car(TRACK, 75).edge_mm == 675


@pytest.mark.parametrize("table", [(1200, 800), (800, 1200), (2000, 600)])
@pytest.mark.parametrize("name", ["formule-keyhole", "gp-long-valley"])
def test_a_board_fills_its_table_and_one_mm_more_would_not_fit(name, table):
    fitted = sized_for_table(open_track(name), table)
    assert seating(fitted).fits
    assert not seating(replace(fitted, edge_mm=fitted.edge_mm + 1)).fits


def test_what_no_edge_can_suit_is_refused_by_name():
    with pytest.raises(InputError, match="car's length in mm must be from 4 to 111"):
        sized_for_car(TRACK, 2)
    with pytest.raises(InputError, match="does not fit a table of 30 × 10 cm"):
        sized_for_table(open_track("gp-club-board"), (300, 100))
