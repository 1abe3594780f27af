from dataclasses import replace

import pytest
import shapely
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from trackforge.base.terms import Terms
from trackforge.course.gp.spots import Zone
from trackforge.engine import Status, quick_setup, start
from trackforge.engine.gp.race import Phase
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import run
from trackforge.playtest.estimates import percent
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.ui.play.choices import OddsBar
from trackforge.ui.play.prompt import DANGEROUS, NEUTRAL

pytestmark = pytest.mark.slow

SPRINT = open_track("gp-full-box")
"""Its first corner is fields 14 to 19, with a brake zone of 4."""


def race_of(cars, laps=2):
    course = course_of(analyse(SPRINT).lap)
    return start(quick_setup(course, SPRINT.house_rules, cars, Terms(laps=laps)))


@pytest.fixture
def alone(race_bot, tmp_path):
    race_bot.resume(SPRINT, race_of(1), tmp_path / "a.race")
    return race_bot


def call(race_bot, *keys):
    """Open the jury's menu and press keys in it."""
    menu = race_bot.play.findChild(QMenu, "jury")
    menu.popup(race_bot.window.pos())
    for key in keys:
        submenus = [m for m in menu.findChildren(QMenu) if m.isVisible()]
        QTest.keyClick(submenus[0] if submenus else menu, key)
    menu.hide()
    race_bot.window.activateWindow()
    race_bot.qtbot.waitUntil(race_bot.window.isActiveWindow)


def test_enter_alone_drives_a_quick_race_to_its_results(race_bot):
    race_bot.start("gp-full-box")
    race_bot.drive_to_the_end()
    assert f"(car {race_bot.race.standings()[0].car}) wins!" in race_bot.text("winner")


def test_a_throw_is_previewed_taken_back_and_given_a_lane(alone):
    alone.keys("6", "Backspace", "1")
    assert alone.play.turn.tray.faces == (1, None)
    alone.keys("1")
    assert "2 penalty points" in alone.text("prompt")
    alone.keys("R", "3", "4")
    assert "reaches field 7" in alone.text("choice-accept")
    alone.keys("Return")
    assert alone.choices == ["lane-1", "lane-2", "lane-3", "lane-4"]
    assert "Corner 1 lies 7 to 12 fields ahead." in alone.text("prompt")
    alone.point_at(alone.play.context.scene.places.lane(alone.race.spots.road[6], 2))
    assert (alone.car.position.field, alone.car.position.lane) == (7, 2)
    assert alone.text("gauges") == "Lap 1/2 · Penalty 0/5 · Re-throws: 2"
    assert alone.choices == ["take-3", "take-2"]


def test_three_equal_dice_offer_the_longer_move(alone):
    alone.keys("3", "4", "Return", "1", "4", "4", "4")
    assert "brake zone" in alone.text("choice-fourfold")
    alone.push("choice-fourfold")
    assert (alone.car.position.zone, alone.car.position.field) == (Zone.BRAKE, 4)


def test_dots_in_a_runoff_have_the_colour_of_their_part_of_the_bar(alone):
    alone.keys("3", "4", "Return", "1", "4", "4", "4")
    alone.push("choice-fourfold")
    assert {mark.colour for mark in alone.play.context.prompt().marks} == {NEUTRAL}


def test_a_throw_past_the_brake_zone_is_shown_on_no_field(alone):
    alone.keys("6", "6", "Return", "1")
    before = [mark.text for mark in alone.play.context.prompt().marks if mark.colour == DANGEROUS]
    assert before == ["12"]  # The brake zone ends 11 fields ahead.
    alone.keys("6", "6", "5")
    (mark,) = alone.play.context.prompt().marks
    fields = map(alone.play.context.scene.places.field, alone.race.spots.every)
    assert not any(shapely.contains_xy(shapely.Polygon(f.outline), *mark.place.at) for f in fields)


def test_enter_takes_a_fatal_throw_back_and_accepting_it_ends_the_race(alone):
    alone.keys("6", "6", "Return", "1", "6", "6", "5")
    assert "crashes out" in alone.text("choice-accept")
    alone.keys("Return")
    assert alone.race.phase is Phase.THROW
    alone.keys("6", "6", "5", "A")
    assert "nobody wins" in alone.text("winner")


def test_a_pit_stop_is_announced_and_its_die_sets_the_lane(race_bot, tmp_path):
    whole = run(race_of(1, laps=3), seed=1)
    before, move = next((at, move) for at, move in enumerate(whole.log) if move.pitted)
    race_bot.resume(SPRINT, whole.rewound(before), tmp_path / "a.race")
    race_bot.keys("P")
    race_bot.push(f"choice-take-{len(move.dice)}")
    race_bot.keys(*map(str, move.dice))
    assert "The pit stop follows." in race_bot.text("choice-accept")
    race_bot.keys("A", "1")
    assert "pit stop, and the die shows 1. Its lane is blue." in race_bot.log[-1]


def test_the_jury_records_its_calls(race_bot, tmp_path):
    race_bot.resume(SPRINT, race_of(2), tmp_path / "a.race")
    call(race_bot, "f")
    call(race_bot, "o", Qt.Key.Key_Return)
    assert [car.penalty for car in race_bot.race.cars.values()] == [1, 1]
    for _skip in range(5):
        call(race_bot, "s")
    call(race_bot, "d", Qt.Key.Key_Return)
    assert [car.status for car in race_bot.race.cars.values()] == [Status.EXCLUDED, Status.RACING]
    race_bot.keys("Ctrl+Z")
    assert race_bot.race.cars[1].status is Status.RACING


def test_the_board_shows_the_move_that_enter_would_take(alone):
    alone.keys("4", "4", "Return", "1", "3", "3", "3")
    places, spots = alone.play.context.scene.places, alone.race.spots
    assert alone.play.context.prompt().route[-1] == places.field(spots.road[16])


def test_a_real_die_typed_too_early_chooses_nothing(alone):
    alone.keys("3", "4", "Return", "2", "3")
    assert alone.race.phase is Phase.TAKE_DICE
    alone.keys("B")
    assert alone.race.dice_due == 2


def test_a_car_that_is_out_shows_no_rethrows(alone):
    alone.keys("6", "6", "Return", "1", "6", "6", "5", "A")
    row = alone.play.standings.topLevelItem(0)
    assert [row.text(column) for column in (2, 3, 4)] == ["out", "0", "–"]


@pytest.fixture
def four_abreast(race_bot, tmp_path):
    """Cars 1 to 4 fill field 7, and car 5 is to throw."""
    race_bot.resume(SPRINT, race_of(5), tmp_path / "a.race")
    for dice, lane_key in zip(("34", "34", "35", "35"), "1234", strict=True):
        race_bot.keys(*["B"] * (race_bot.race.phase is Phase.TAKE_DICE), *dice, "A")
        race_bot.keys(*[lane_key] * (race_bot.race.phase is Phase.LANE))
    assert [race_bot.race.cars[car].position.field for car in (1, 2, 3, 4)] == [7] * 4
    return race_bot


def red_shares(widget):
    return [percent(bar.shares[-1][0]) for bar in widget.findChildren(OddsBar) if bar.isVisible()]


def test_the_text_and_the_bar_give_the_same_risk_of_a_full_field(four_abreast):
    assert "The chance of crashing there is 28%" in four_abreast.text("prompt")
    assert red_shares(four_abreast.play.turn) == ["28%"]


def test_each_lanes_bars_count_a_full_field_as_a_crash(four_abreast):
    """The full field is then 4 away: two dice reach it in 33 of 36 throws, one in 3 of 6."""
    four_abreast.keys("2", "3", "A")
    assert "A full field lies ahead." in four_abreast.text("prompt")
    assert red_shares(four_abreast.play.turn) == ["92%", "50%"]


@pytest.mark.parametrize("name", ["Maxmiliána Pospíšilová-Růžičková ml.", "W" * 200])
def test_a_long_name_is_shortened_and_its_number_never(race_bot, tmp_path, name):
    setup = race_of(1).setup
    entrant = replace(setup.entrants[0], number=220, name=name)
    race_bot.resume(SPRINT, start(replace(setup, entrants=(entrant,))), tmp_path / "a.race")
    race_bot.keys("3", "4")
    banner = race_bot.widget("whose-turn")
    assert banner.text().startswith(name[:2])
    assert "…" in banner.text()
    assert banner.text().endswith(f"{name[-1]} (car 220)")
    assert banner.fontMetrics().horizontalAdvance(banner.text()) <= banner.width()
    call(race_bot, "o")
    for menu in race_bot.play.findChild(QMenu, "jury").findChildren(QMenu):
        assert menu.sizeHint().width() < 450

    race_bot.keys("Ctrl+S")
    race_bot.resume(SPRINT, run(start(race_bot.race.setup), seed=1), tmp_path / "b.race")
    winner = race_bot.widget("winner")
    assert winner.text().endswith(f"{name[-1]} (car 220) wins!")
    assert winner.minimumSizeHint().width() <= winner.width()


def test_half_typed_dice_go_when_real_dice_are_switched_off(alone):
    alone.keys("6")
    alone.play.commands["real-dice"].trigger()
    assert alone.play.turn.tray.faces == (None, None)
