import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from trackforge.base.terms import Terms
from trackforge.course.spots import Zone
from trackforge.engine import Status, quick_setup, start
from trackforge.engine.gp.race import Phase
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import run
from trackforge.track.courses import course_of
from trackforge.track.survey import survey

SPRINT = open_track("gp-full-box")
"""Its first corner is fields 14 to 19, with a brake zone of 4."""


def race_of(cars, laps=2):
    course = course_of(survey(SPRINT).lap)
    return start(quick_setup(course, SPRINT.house_rules, cars, Terms(laps=laps)))


@pytest.fixture
def alone(racer, tmp_path):
    racer.resume(SPRINT, race_of(1), tmp_path / "a.race")
    return racer


def call(racer, *keys):
    """Open the jury's menu and press keys in it."""
    menu = racer.play.jury
    menu.popup(racer.window.pos())
    for key in keys:
        submenus = [m for m in menu.findChildren(QMenu) if m.isVisible()]
        QTest.keyClick(submenus[0] if submenus else menu, key)
    menu.hide()
    racer.window.activateWindow()
    racer.qtbot.waitUntil(racer.window.isActiveWindow)


def test_enter_alone_drives_a_quick_race_to_its_results(racer):
    racer.start("gp-full-box")
    racer.drive_to_the_end()
    assert f"(car {racer.race.standings()[0].car}) wins!" in racer.text("winner")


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
    alone.point_at(alone.play.stage.scene.places.lane(alone.race.spots.road[6], 2))
    assert (alone.car.position.field, alone.car.position.lane) == (7, 2)
    assert alone.text("gauges") == "Lap 1/2 · Penalty 0/5 · Re-throws: 2"
    assert alone.choices == ["take-3", "take-2"]


def test_three_equal_dice_offer_the_longer_move(alone):
    alone.keys("3", "4", "Return", "1", "4", "4", "4")
    assert "brake zone" in alone.text("choice-fourfold")
    alone.push("choice-fourfold")
    assert (alone.car.position.zone, alone.car.position.field) == (Zone.BRAKE, 4)


def test_enter_takes_a_fatal_throw_back_and_accepting_it_ends_the_race(alone):
    alone.keys("6", "6", "Return", "1", "6", "6", "5")
    assert "crashes out" in alone.text("choice-accept")
    alone.keys("Return")
    assert alone.race.phase is Phase.THROW
    alone.keys("6", "6", "5", "A")
    assert "nobody wins" in alone.text("winner")


def test_a_pit_stop_is_announced_and_its_die_sets_the_lane(racer, tmp_path):
    whole = run(race_of(1, laps=3), seed=1)
    before, move = next((at, move) for at, move in enumerate(whole.log) if move.pitted)
    racer.resume(SPRINT, whole.rewound(before), tmp_path / "a.race")
    racer.keys("P")
    racer.push(f"choice-take-{len(move.dice)}")
    racer.keys(*map(str, move.dice))
    assert "The pit stop follows." in racer.text("choice-accept")
    racer.keys("A", "1")
    assert "pit stop, and the die shows 1. Its lane is blue." in racer.log[-1]


def test_the_jury_records_its_calls(racer, tmp_path):
    racer.resume(SPRINT, race_of(2), tmp_path / "a.race")
    call(racer, "f")
    call(racer, "o", Qt.Key.Key_Return)
    assert [car.penalty for car in racer.race.cars.values()] == [1, 1]
    for _skip in range(5):
        call(racer, "s")
    call(racer, "d", Qt.Key.Key_Return)
    assert [car.status for car in racer.race.cars.values()] == [Status.EXCLUDED, Status.RACING]
    racer.keys("Ctrl+Z")
    assert racer.race.cars[1].status is Status.RACING


def test_the_board_shows_the_move_that_enter_would_take(alone):
    alone.keys("4", "4", "Return", "1", "3", "3", "3")
    places, spots = alone.play.stage.scene.places, alone.race.spots
    assert alone.play.stage.prompt().route[-1] == places.field(spots.road[16])


def test_a_real_die_typed_too_early_chooses_nothing(alone):
    alone.keys("3", "4", "Return", "2", "3")
    assert alone.race.phase is Phase.TAKE_DICE
    alone.keys("B")
    assert alone.race.dice_due == 2


def test_a_car_that_is_out_shows_no_rethrows(alone):
    alone.keys("6", "6", "Return", "1", "6", "6", "5", "A")
    row = alone.play.standings.topLevelItem(0)
    assert [row.text(column) for column in (2, 3, 4)] == ["out", "0", "–"]


def test_half_typed_dice_go_when_real_dice_are_switched_off(alone):
    alone.keys("6")
    alone.play.commands["real-dice"].trigger()
    assert alone.play.turn.tray.faces == (None, None)
