"""Refereeing a club's race: typing only dice, the jury's keys, corrections and the projector."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.refereeing import Referee, race_at_table
from tests.ui.bot import LEFT, PLAIN
from trackforge.base.errors import RuleError
from trackforge.base.terms import Terms
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.shapes import Rect
from trackforge.engine import Entrant, Status, Throw, corrections, quick_setup, start
from trackforge.files.examples import open_track
from trackforge.files.races import load_race
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.ui.gp.fix_dialog import CarFixDialog
from trackforge.ui.play.correction_dialog import CorrectionDialog, read_dice
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.overlay import _tag_spots
from trackforge.ui.play.scene import PlacedCar

pytestmark = pytest.mark.slow

SPRINT = open_track("gp-full-box")
"""Its first corner is fields 14 to 19, with a brake zone of 4."""
NEVER_ENDING = 1000.0


def setup_of(cars):
    return quick_setup(course_of(analyse(SPRINT).lap), SPRINT.house_rules, cars, Terms(laps=2))


@pytest.fixture
def club(race_bot, tmp_path):
    """Eight cars on the grid, with moves that are shown until the next key."""
    race_bot.resume(SPRINT, start(setup_of(8)), tmp_path / "a.race")
    race_bot.controller.pace = NEVER_ENDING
    return race_bot


def dice_of(race):
    return [(move.car, move.dice) for move in race.moves]


def test_24_cars_need_few_keys_beyond_their_dice(race_bot, tmp_path):
    """These are the first three rounds. The benchmark counts whole races."""
    at_table = race_at_table(SPRINT).rewound(72)
    race_bot.resume(SPRINT, start(at_table.setup), tmp_path / "a.race")
    race_bot.controller.pace = NEVER_ENDING
    referee = Referee(race_bot.play)
    referee.copy(at_table.actions)
    assert race_bot.race.actions == at_table.actions
    assert 0 < referee.other_keys <= 1.3 * referee.throws


def test_the_last_move_changes_until_the_next_throw_is_complete(club):
    club.keys("3", "4", "5", "D", "6")
    assert club.race.moves[0].end.lane == 4
    assert dice_of(club.race)[1] == (2, (5, 6))
    club.keys("Backspace", "2", "1", "R", "2", "2")
    assert (club.race.moves[1].taken_back, club.race.moves[1].dice) == (((5, 2),), (2, 2))
    club.keys("F")
    assert club.text("race-hint") == "F is not a choice here."


def test_training_repeats_are_ticked_on_one_list(race_bot, tmp_path):
    race_bot.resume(SPRINT, start(replace(setup_of(7), training=True)), tmp_path / "a.race")
    race_bot.keys(*"123" * 7)
    ticks = race_bot.widget("repeats")
    assert ticks.count() == 7
    QTest.mouseClick(ticks.viewport(), LEFT, PLAIN, ticks.visualItemRect(ticks.item(1)).center())
    race_bot.keys("6", "Return", "Return", *"333", *"111")
    assert [(run.car, run.distance) for run in race_bot.race.log[7:]] == [(4, 9), (6, 3)]
    assert race_bot.race.round == 1


def test_the_jurys_calls_have_keys(club):
    club.keys("O", "T", "9", "Return")
    assert "Car 9 is not racing." in club.text("prompt")
    club.keys("5", "Return", "S")
    cars = club.race.cars
    assert (cars[1].penalty, cars[5].penalty, cars[1].skips, club.race.turn) == (1, 1, 1, 2)


def correct(bot, entry, dice):
    def reply(dialog):
        QTest.keyClicks(dialog.findChild(QWidget, "throw-1"), dice)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    log = bot.play.log
    found = log.document().find(bot.log[entry][2:])
    log.setTextCursor(found)
    with bot.answering((CorrectionDialog, reply)):
        QTest.mouseDClick(log.viewport(), LEFT, PLAIN, log.cursorRect(found).center())


def test_a_throw_is_mended_five_moves_later_and_that_is_undone_and_redone(club):
    club.keys(*"12", *"34", *"45", *"56", *"66", *"46")
    typed = list(club.race.actions)
    correct(club, 0, "1 1")
    assert dice_of(club.race)[:2] == [(1, (1, 1)), (2, (3, 4))]
    assert len(club.race.moves) == 6
    assert "first recorded as 1+2" in club.log[0]
    mended = list(club.race.actions)
    club.keys("Ctrl+Z")
    assert club.race.actions == typed
    club.keys("Ctrl+Y")
    assert club.race.actions == mended


def test_moves_after_one_that_no_longer_holds_are_saved_and_stay_on_offer(club, tmp_path):
    club.keys(*"12", *"34", "A", *"56", *"66")
    lane_taken = club.race.moves[1].end
    with club.answering(
        (CorrectionDialog, lambda d: club.push(d.findChild(QWidget, "enter-again")))
    ):
        club.keys("PgUp", "PgUp", "PgUp", "F4")
    club.keys(*"43", "A")
    assert club.race.cars[1].position == lane_taken
    assert "Car 2 (3+4, lane 1) no longer holds" in club.text("race-hint")
    club.keys("Ctrl+S")
    assert load_race(tmp_path / "a.race").kept == club.session.kept == club.session.draft().kept
    club.keys(*"34", "Return")
    assert dice_of(club.race) == [(1, (4, 3)), (2, (3, 4)), (3, (5, 6)), (4, (6, 6))]


def test_the_jury_sets_counts_and_clicks_a_wreck_back_onto_the_road(club):
    def put_right(points, button=None):
        club.keys("M")
        (dialog,) = (d for d in club.play.findChildren(CarFixDialog) if d.isVisible())
        dialog.findChild(QWidget, "fix-points").setValue(points)
        if button:
            club.push(dialog.findChild(QWidget, button))
        else:
            QTest.keyClick(dialog, Qt.Key.Key_Return)
        club.window.activateWindow()
        club.qtbot.waitUntil(club.window.isActiveWindow)

    club.keys("3", "4")
    put_right(5)
    assert club.race.cars[1].status is Status.RETIRED
    put_right(2, "fix-pick")
    club.point_at(club.play.context.scene.places.lane(club.race.spots.road[9], 2))
    car = club.race.cars[1]
    assert (car.status, car.penalty, car.crossings) == (Status.RACING, 2, 1)
    assert (car.position.field, car.position.lane) == (10, 2)


def test_24_cars_fit_a_laptops_screen_with_stable_field_lane_and_landmark(race_bot, tmp_path):
    race_bot.window.resize(1366, 700)
    race_bot.resume(SPRINT, start(setup_of(24)), tmp_path / "a.race")
    race_bot.keys("6", "6", "B")
    QApplication.processEvents()
    table = race_bot.play.standings
    assert table.viewport().rect().contains(table.visualItemRect(table.topLevelItem(23)).center())
    assert [table.topLevelItem(0).text(at) for at in (2, 3, 4, 5)] == [
        "1",
        "12",
        "2",
        "Corner 1 −2",
    ]


def test_a_short_stables_rethrows_are_explained(club):
    club.keys(*"SSSSSS")
    assert "This one has 2, so it began with 4." in club.text("prompt")


def test_the_projector_follows_the_race_and_leaves_the_keys_to_the_referee(club):
    club.keys("F9", "3")
    projector = club.widget("projector")
    QTest.keyClick(projector, "4")
    assert (dice_of(club.race), projector.banner.driver.number) == ([(1, (3, 4))], 2)
    assert len(projector.standings.rows) == 8
    assert not projector.grab().isNull()
    projector.close()
    club.keys("5", "6")
    assert not club.play.commands["projector"].isChecked()


def test_the_projector_shows_a_throw_that_would_crash_and_esc_leaves_full_screen(club):
    club.keys("F9", *"66", *"S" * 7, *"66")
    projector = club.widget("projector")
    assert projector.banner.dice == (6, 6)
    assert "crashes out" in club.text("projector-question")
    club.keys("1")
    assert projector.banner.dice == (1, None)
    QTest.mouseDClick(projector, LEFT)
    assert projector.isFullScreen()
    QTest.keyClick(club.play.views.board, Qt.Key.Key_Escape)
    assert not projector.isFullScreen()


@pytest.mark.parametrize(("keys", "car"), [("9", 9), ("99", 99), ("93", 3), ("1", 1), ("11", 11)])
def test_a_typed_number_picks_that_car_to_put_right(race_bot, tmp_path, keys, car):
    cars = tuple(map(Entrant, (9, 99, 1, 11, 3)))
    race_bot.resume(SPRINT, start(replace(setup_of(5), entrants=cars)), tmp_path / "a.race")
    race_bot.keys("M")
    box = race_bot.widget("fix-car")
    QTest.keyClicks(box, keys)
    assert box.currentData() == car
    box.window().reject()


def test_esc_cancels_the_jurys_question_and_none_is_asked_that_no_car_can_answer(club):
    club.keys("T", "9", "Return", "Esc", *"34", "V")
    assert "only after 3 skipped throws" in club.text("race-hint")
    club.keys(*"45")
    assert dice_of(club.race) == [(1, (3, 4)), (2, (4, 5))]


@pytest.mark.parametrize("ending", [["Return"], [*"45", *"56"]], ids=["kept", "typed again"])
def test_a_correction_that_needs_a_lane_says_so_and_is_undone_whole(club, ending):
    club.keys(*"55", *"45", *"56")
    typed = list(club.race.actions)
    correct(club, 0, "5 1")
    assert "With 5+1, lane 2 is taken or not allowed." in club.text("race-hint")
    prompt = club.play.context.prompt()
    assert [mark.text for mark in prompt.marks] == [choice.key for choice in prompt.choices]
    club.keys("D", *ending)
    mended = list(club.race.actions)
    assert dice_of(club.race) == [(1, (5, 1)), (2, (4, 5)), (3, (5, 6))]
    club.keys(*"33", "Ctrl+Z")
    assert club.race.actions == mended
    club.keys("Ctrl+Z")
    assert (club.race.actions, club.session.kept) == (typed, ())
    club.keys("Ctrl+Y")
    assert club.race.actions == mended


def test_a_correction_names_the_throw_that_has_the_wrong_number_of_dice():
    race = start(replace(setup_of(3), training=True))
    race = race.replay(race.setup, [Throw((1,))] * 3)
    with pytest.raises(RuleError, match="Throw 2 needs 2 dice"):
        corrections.correct(race, 0, [(6,), (1,), (1,)], None)


def test_the_list_of_repeats_marks_who_would_not_start_and_refuses_other_numbers(
    race_bot, tmp_path
):
    setup = replace(setup_of(24), entrants=tuple(map(Entrant, range(1, 27))), training=True)
    race = start(setup).replay(setup, [Throw((1,))] * 3 + [Throw((2,))] * 75)
    race_bot.resume(SPRINT, race, tmp_path / "a.race")
    rows = [race_bot.widget("repeats").item(row).text() for row in range(26)]
    assert [row for row in rows if "not" in row] == [
        "25. Car 26: 6 – would not start",
        "26. Car 1: 3 – would not start",
    ]
    assert race_bot.text("whose-turn") == "Who repeats the run?"
    race_bot.keys(*"27", "Return")
    assert race_bot.text("race-hint") == "Car 27 is not on the list."


def test_a_stables_name_takes_the_room_that_the_drivers_leave(race_bot, tmp_path):
    cars = tuple(Entrant(n, "Eva", f"Scuderia Horní Počernice {n}") for n in range(1, 11))
    race_bot.window.resize(1366, 700)
    setup = replace(setup_of(10), entrants=cars, training=True)
    race_bot.resume(SPRINT, start(setup), tmp_path / "a.race")
    table = race_bot.play.standings
    assert table.topLevelItem(9).text(2) == "Scuderia Horní Počernice 10"
    assert table.columnWidth(2) >= table.sizeHintForColumn(2)


def test_the_tags_of_cars_at_the_edge_of_the_view_stay_inside_it():
    places = [BoardPlace((398, 100 + 3 * n), 90, 20, ()) for n in range(8)]
    cars = tuple(PlacedCar(RaceDriver(1, "", "", "#ffffff"), place) for place in places)
    spots = _tag_spots(cars, (), 1, Rect(0, 0, 400, 300))
    assert max(x for x, _y in spots) < 400 - 12


def test_two_players_are_still_asked_for_each_choice(race_bot, tmp_path):
    race_bot.resume(SPRINT, start(setup_of(6)), tmp_path / "a.race")
    race_bot.keys("3", "4")
    assert race_bot.choices == ["accept", "rethrow"]
    assert race_bot.play.standings.columnCount() == 6


@pytest.mark.parametrize("text", ["135", "1 3 5", "1+3 + 5", "+šř", " 1,3,5 "])
def test_dice_are_read_as_people_type_them(text):
    assert read_dice(text) == (1, 3, 5)
