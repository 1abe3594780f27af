from dataclasses import replace

from PySide6.QtTest import QTest

from tests.engine.scenes import drive
from trackforge.base.terms import Terms
from trackforge.drawing.places import box_round
from trackforge.engine import quick_setup, start
from trackforge.engine.formule.actions import Area, FormuleOutcome, SetSpeed
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import run
from trackforge.track.courses import course_of
from trackforge.track.survey import survey

KEYHOLE = open_track("formule-keyhole")


def race_on(track, cars, *moves):
    """Each move is the cells of a path."""
    race = start(quick_setup(course_of(survey(track).lap), track.house_rules, cars, Terms()))
    for path in moves:
        drive(race, 40 * len(path), path)
    return race


def lane(number, first, last):
    return [(number, cell) for cell in range(first, last + 1)]


def test_enter_alone_drives_a_quick_race_to_its_results(racer):
    racer.start("formule-keyhole")
    assert racer.text("role") == "Your turn"
    racer.drive_to_the_end()
    assert f"(car {racer.race.standings()[0].car}) wins!" in racer.text("winner")
    assert len(racer.log) == len(racer.race.log)
    racer.push("results-restart")
    assert racer.race.actions == []


def test_the_dial_and_a_click_on_a_lit_cell_choose_the_move(racer, tmp_path):
    racer.resume(KEYHOLE, race_on(KEYHOLE, 1), tmp_path / "a.race")
    racer.dial(0)
    assert racer.text("choice-drive").startswith("Drive at 120")
    racer.dial(200)
    assert "200 km/h costs 2 tyres." in racer.text("prompt")
    racer.point_at(racer.play.stage.scene.places.cell((3, 8)), racer.play.views.close_up)
    racer.push("choice-drive")
    assert (racer.car.position.cell, racer.car.speed, racer.car.tyres) == ((3, 8), 200, 26)
    assert racer.text("gauges") == "Lap 1/2 · 200 km/h · Tyres: 26"


def test_a_cell_of_another_speed_sets_that_speed_and_arrows_steer(racer, tmp_path):
    racer.resume(KEYHOLE, race_on(KEYHOLE, 1), tmp_path / "a.race")
    racer.point_at(racer.play.stage.scene.places.cell((1, 5)))
    racer.keys("Right", "Return")
    assert (racer.car.position.cell, racer.car.speed) == ((2, 5), 80)


def test_real_dice_are_typed_one_by_one_and_a_six_puts_the_car_on_the_verge(racer, tmp_path):
    racer.resume(KEYHOLE, race_on(KEYHOLE, 1, lane(1, 4, 7)), tmp_path / "a.race")
    racer.dial(320)
    assert "3 dice for speeding: a 42% chance of going off." in racer.text("prompt")
    racer.keys("Return", "7", "2")
    assert racer.play.turn.tray.faces == (2, None, None)
    racer.push("die-6")
    assert (racer.race.log[-1].dice, racer.car.position.area) == ((2, 6), Area.VERGE)
    assert racer.choices == ["drive"]
    assert "takes this whole turn" in racer.text("prompt")
    racer.keys("Up", "Left", "Return")
    assert (racer.car.position.area, racer.car.speed) == (Area.ROAD, 0)
    assert racer.log[-1] == "● Car 1 spends the turn getting back on the track."


def test_a_race_saved_between_speed_and_path_resumes_at_that_speed(racer, tmp_path):
    race = race_on(KEYHOLE, 1)
    race.apply(SetSpeed(80))
    racer.resume(KEYHOLE, race, tmp_path / "a.race")
    racer.keys("Up", "Return")
    assert racer.car.speed == 80


def test_the_pits_are_offered_at_the_line(racer, tmp_path):
    whole = run(race_on(KEYHOLE, 1), seed=1)
    before = next(at for at, move in enumerate(whole.log) if move.laps)
    racer.resume(KEYHOLE, whole.rewound(before), tmp_path / "a.race")
    racer.dial(whole.log[before].speed)
    racer.keys("P")
    assert racer.text("choice-drive").startswith("Drive into the pits")
    racer.keys("Return", *"3" * 12)
    assert (racer.car.position.area, racer.car.tyres) == (Area.PITS, 30)


def test_the_pits_are_offered_when_only_another_speed_reaches_them(racer, tmp_path):
    whole = run(race_on(KEYHOLE, 1), seed=1)
    before = next(at for at, move in enumerate(whole.log) if move.laps)
    racer.resume(KEYHOLE, whole.rewound(before), tmp_path / "a.race")
    racer.keys(*["Down"] * 8)
    assert racer.text("choice-drive").startswith("Brake to a stop")
    racer.push("choice-pit")
    racer.keys("P")
    assert racer.text("choice-drive").startswith("Drive at")
    racer.keys("P", "Return", *"3" * 12)
    assert (racer.car.position.area, racer.car.tyres) == (Area.PITS, 30)


def test_a_lit_cell_shows_its_sign_and_under_the_mouse_its_risk(racer, tmp_path):
    racer.resume(KEYHOLE, race_on(KEYHOLE, 1, lane(1, 4, 7)), tmp_path / "a.race")
    racer.dial(320)
    view, cells, places = racer.play.views.close_up, racer.race.cells, racer.play.stage.scene.places
    signed = [places.cell(cell) for cell, at in cells.index.items() if cells.limit[at]]
    place = next(m.place for m in racer.play.stage.prompt().marks if m.text and m.place in signed)

    def black_type():
        """Signs are lettered in black, and the risk on a red cell in white."""
        image, (x, y) = view.grab().toImage(), place.at
        points = (view.to_view((x + dx, y + dy)) for dx in range(-6, 7) for dy in range(-2, 3))
        colours = [image.pixelColor(point.toPoint()) for point in points]
        return any(c.value() < 90 for c in colours) and any(c.lightness() > 220 for c in colours)

    view.fit(box_round([place]))
    assert black_type()
    point = view.mapTo(racer.window, view.to_view(place.at).toPoint())
    QTest.mouseMove(racer.window.windowHandle(), point)
    assert not black_type()


def test_a_car_that_cannot_brake_for_a_blocked_road_goes_off(racer, tmp_path):
    rules = replace(KEYHOLE.house_rules, grid_tyres=(9, 9, 9, 0, 0, 0))
    track = replace(KEYHOLE, house_rules=rules)
    first = lane(1, 4, 6), lane(3, 4, 6), lane(2, 3, 5), lane(3, 3, 5)
    abreast = [(1, 7)], [(3, 7)], lane(2, 6, 7)
    race = race_on(track, 4, *first, *abreast)
    racer.resume(track, race, tmp_path / "a.race")
    assert racer.choices == ["no-way"]
    racer.keys("Return")
    assert racer.race.log[-1].outcome is FormuleOutcome.BLOCKED


def test_a_car_that_must_stop_for_a_blocked_road_is_told_why(racer, tmp_path):
    race = race_on(KEYHOLE, 4, lane(1, 4, 5), lane(3, 4, 5), lane(2, 3, 4), lane(3, 3, 4))
    for path in [(1, 6)], [(3, 6)], lane(2, 5, 6), [(3, 5)]:
        drive(race, 40 * len(path), path)
    for _car in range(3):
        race.apply(SetSpeed(0))
    racer.resume(KEYHOLE, race, tmp_path / "a.race")
    assert racer.text("prompt") == "The way ahead is blocked.\n0 km/h costs no tyres."
    assert racer.text("race-hint") == ""
    racer.keys("Return")
    assert racer.log[-1] == "● Car 4 brakes to a stop."
