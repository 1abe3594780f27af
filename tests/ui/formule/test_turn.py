from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from tests.engine.scenarios import drive
from trackforge.base.terms import Terms
from trackforge.drawing.places import bounds_of_places
from trackforge.engine import quick_setup, start
from trackforge.engine.formule.actions import CourseArea, FormuleOutcome, SetSpeed
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import run
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

KEYHOLE = open_track("formule-keyhole")


def race_on(track, cars, *moves):
    """Each move is the cells of a path."""
    race = start(quick_setup(course_of(analyse(track).lap), track.house_rules, cars, Terms()))
    for path in moves:
        drive(race, 40 * len(path), path)
    return race


def lane(number, first, last):
    return [(number, cell) for cell in range(first, last + 1)]


def test_enter_alone_drives_a_quick_race_to_its_results(race_bot):
    race_bot.start("formule-keyhole")
    assert race_bot.text("role") == "Your turn"
    race_bot.drive_to_the_end()
    assert f"(car {race_bot.race.standings()[0].car}) wins!" in race_bot.text("winner")
    assert len(race_bot.log) == len(race_bot.race.log)
    race_bot.push("results-restart")
    assert race_bot.race.actions == []


def test_the_dial_and_a_click_on_a_lit_cell_choose_the_move(race_bot, tmp_path):
    race_bot.resume(KEYHOLE, race_on(KEYHOLE, 1), tmp_path / "a.race")
    race_bot.dial(0)
    assert race_bot.text("choice-drive").startswith("Drive at 120")
    race_bot.dial(200)
    assert "200 km/h costs 2 tyres." in race_bot.text("prompt")
    race_bot.point_at(race_bot.play.context.scene.places.cell((3, 8)), race_bot.play.views.close_up)
    race_bot.push("choice-drive")
    assert (race_bot.car.position.cell, race_bot.car.speed, race_bot.car.tyres) == ((3, 8), 200, 26)
    assert race_bot.text("gauges") == "Lap 1/2 · 200 km/h · Tyres: 26"


def test_a_cell_of_another_speed_sets_that_speed_and_arrows_steer(race_bot, tmp_path):
    race_bot.resume(KEYHOLE, race_on(KEYHOLE, 1), tmp_path / "a.race")
    race_bot.point_at(race_bot.play.context.scene.places.cell((1, 5)))
    race_bot.keys("Right", "Return")
    assert (race_bot.car.position.cell, race_bot.car.speed) == ((2, 5), 80)


def test_real_dice_are_typed_one_by_one_and_a_six_puts_the_car_on_the_verge(race_bot, tmp_path):
    race_bot.resume(KEYHOLE, race_on(KEYHOLE, 1, lane(1, 4, 7)), tmp_path / "a.race")
    race_bot.dial(320)
    assert "4 dice for speeding: the chance of going off is 52%." in race_bot.text("prompt")
    race_bot.keys("Return", "7", "2")
    assert race_bot.play.turn.tray.faces == (2, None, None, None)
    race_bot.push("die-6")
    assert (race_bot.race.log[-1].dice, race_bot.car.position.area) == ((2, 6), CourseArea.VERGE)
    assert race_bot.choices == ["drive"]
    assert "takes this whole turn" in race_bot.text("prompt")
    race_bot.keys("Up", "Left", "Return")
    assert (race_bot.car.position.area, race_bot.car.speed) == (CourseArea.ROAD, 0)
    assert race_bot.log[-1] == "● Car 1 spends the turn getting back on the track."


def test_a_race_saved_between_speed_and_path_resumes_at_that_speed(race_bot, tmp_path):
    race = race_on(KEYHOLE, 1)
    race.apply(SetSpeed(80))
    race_bot.resume(KEYHOLE, race, tmp_path / "a.race")
    race_bot.keys("Up", "Return")
    assert race_bot.car.speed == 80


def test_the_pits_are_offered_at_the_line(race_bot, tmp_path):
    whole = run(race_on(KEYHOLE, 1), seed=1)
    before = next(at for at, move in enumerate(whole.log) if move.laps)
    race_bot.resume(KEYHOLE, whole.rewound(before), tmp_path / "a.race")
    race_bot.dial(whole.log[before].speed)
    race_bot.keys("P")
    assert race_bot.text("choice-drive").startswith("Drive into the pits")
    race_bot.keys("Return", *"3" * 12)
    assert (race_bot.car.position.area, race_bot.car.tyres) == (CourseArea.PITS, 30)


def test_the_pits_are_offered_when_only_another_speed_reaches_them(race_bot, tmp_path):
    whole = run(race_on(KEYHOLE, 1), seed=1)
    before = next(at for at, move in enumerate(whole.log) if move.laps)
    race_bot.resume(KEYHOLE, whole.rewound(before), tmp_path / "a.race")
    race_bot.keys(*["Down"] * 8)
    assert race_bot.text("choice-drive").startswith("Brake to a stop")
    race_bot.push("choice-pit")
    race_bot.keys("P")
    assert race_bot.text("choice-drive").startswith("Drive at")
    race_bot.keys("P", "Return", *"3" * 12)
    assert (race_bot.car.position.area, race_bot.car.tyres) == (CourseArea.PITS, 30)


def test_a_lit_cell_shows_its_sign_and_under_the_mouse_its_risk(race_bot, tmp_path):
    race_bot.resume(KEYHOLE, race_on(KEYHOLE, 1, lane(1, 4, 7)), tmp_path / "a.race")
    race_bot.dial(320)
    view, cells, places = (
        race_bot.play.views.close_up,
        race_bot.race.cells,
        race_bot.play.context.scene.places,
    )
    signed = [places.cell(cell) for cell, at in cells.index.items() if cells.limit[at]]
    place = next(
        m.place for m in race_bot.play.context.prompt().marks if m.text and m.place in signed
    )

    def black_type():
        """Signs are lettered in black, and the risk on a red cell in white."""
        image, (x, y) = view.grab().toImage(), place.at
        points = (view.to_view((x + dx, y + dy)) for dx in range(-6, 7) for dy in range(-2, 3))
        colours = [image.pixelColor(point.toPoint()) for point in points]
        return any(c.value() < 90 for c in colours) and any(c.lightness() > 220 for c in colours)

    view.fit(bounds_of_places([place]))
    assert black_type()
    point = view.mapTo(race_bot.window, view.to_view(place.at).toPoint())
    QTest.mouseMove(race_bot.window.windowHandle(), point)
    assert not black_type()


def test_a_car_that_cannot_brake_for_a_blocked_road_goes_off(race_bot, tmp_path):
    rules = replace(KEYHOLE.house_rules, grid_tyres=(9, 9, 9, 0, 0, 0))
    track = replace(KEYHOLE, house_rules=rules)
    first = lane(1, 4, 6), lane(3, 4, 6), lane(2, 3, 5), lane(3, 3, 5)
    abreast = [(1, 7)], [(3, 7)], lane(2, 6, 7)
    race = race_on(track, 4, *first, *abreast)
    race_bot.resume(track, race, tmp_path / "a.race")
    assert race_bot.choices == ["no-way"]
    race_bot.keys("Return")
    assert race_bot.race.log[-1].outcome is FormuleOutcome.BLOCKED


def test_a_car_that_must_stop_for_a_blocked_road_is_told_why(race_bot, tmp_path):
    race = race_on(KEYHOLE, 4, lane(1, 4, 5), lane(3, 4, 5), lane(2, 3, 4), lane(3, 3, 4))
    for path in [(1, 6)], [(3, 6)], lane(2, 5, 6), [(3, 5)]:
        drive(race, 40 * len(path), path)
    for _car in range(3):
        race.apply(SetSpeed(0))
    race_bot.resume(KEYHOLE, race, tmp_path / "a.race")
    assert race_bot.text("prompt") == "The way ahead is blocked.\n0 km/h costs no tyres."
    assert race_bot.text("race-hint") == ""
    race_bot.keys("Return")
    assert race_bot.log[-1] == "● Car 4 brakes to a stop."
