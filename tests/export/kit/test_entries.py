from dataclasses import replace

import pytest

from tests.export.gp.sample_races import entered, stables, with_terms
from tests.export.printed_text import lines_of, printed, words_on
from tests.track.circuits import GP_OVAL, gp
from trackforge.drawing.kit.folded_car import folded_car
from trackforge.drawing.kit.liveries import Livery
from trackforge.drawing.shapes import Line
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.engine import Entrant, GpRace, Throw
from trackforge.engine.gp.actions import Repeat, Skip
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.gp.score_sheet import score_sheets
from trackforge.export.options import A4, ExportOptions
from trackforge.files.races import SavedRace, Seat

TRACK = gp(GP_OVAL)
EXPORTS = GAME_EXPORTS[TRACK.game]


@pytest.fixture
def options():
    cars = Entrant(27, "Eva", "Rys"), Entrant(5, "Jan", "Orli"), Entrant(44, "Ota", "Rys")
    setup = entered(with_terms(TRACK, laps=3), stables(1)).race.setup
    race = GpRace(replace(setup, entrants=cars, previous_winner=44))
    return ExportOptions(race=SavedRace(TRACK, race, (Seat("", "#123456", False),) * 3))


def test_the_kit_has_the_cars_of_the_race(options):
    items = [
        item
        for piece in EXPORTS.kit_pieces(TRACK, options)
        if piece.label == "Cars"
        for item in piece.items
    ]
    assert {each.text for each in printed(items)} == {"27", "5", "44"}
    assert "#123456" in {getattr(s, "fill", "") for item in items for s in item.figure.shapes}


@pytest.mark.slow
def test_each_driver_has_the_boxes_that_the_race_gives(options):
    """They are for 3 laps, the pit stop, 5 points, the driver's own and the stable's re-throws."""
    texts = [each.text for each in printed(EXPORTS.reference_pages(TRACK, options)[-1].items)]
    boxes = [
        len(text) if "☐" in text else text
        for text in texts
        if "☐" in text or text in ("Eva", "Ota", "Jan")
    ]
    assert boxes == ["Eva", 3, 1, 5, 1, 3, "Ota", 3, 1, 5, 2, "Jan", 3, 1, 5, 1, 3]


@pytest.mark.slow
def test_a_long_list_goes_on_to_another_page_with_its_stables_whole():
    saved = entered(TRACK, [("Solo", ""), *stables(30)], training=True)
    _first, second = score_sheets(TRACK, TRACK.house_rules, ExportOptions(race=saved))
    assert words_on(second).count("Stáj 10") == 3


@pytest.mark.slow
def test_the_protocol_names_the_gp_its_fees_and_its_skips():
    saved = entered(TRACK, [("Eva", "Rys")], training=True, number=17, previous_winner=1)
    for action in [*[Throw((3,))] * 3, Repeat(True), *[Throw((1,))] * 3, Skip(), Skip()]:
        saved.race.apply(action)
    page = EXPORTS.race_sheet(TRACK, saved).pages(A4)[1]
    assert {"17", "Eva (car 1)"} <= {each.text for each in printed(page.items)}
    assert "Fees for repeated training, 1 in all: Rys 1×." in words_on(page)
    row = next(line for line in lines_of(page.items) if "Rys" in line)
    assert row[:9] == ["1", "Rys", "Eva", "9", "3", "☐", "1", "0", "2"]


@pytest.mark.parametrize(("number", "lines"), [(6, 1), (99, 1), (68, 1), (8, 0), (26, 0)])
def test_a_number_that_reads_as_another_upside_down_is_underlined(number, lines):
    side = folded_car(Livery(number, 0), (20, 10), FULL_COLOUR)[0].figure
    assert sum(isinstance(shape, Line) for shape in side.shapes) == lines
