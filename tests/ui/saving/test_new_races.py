"""What becomes of a race, its drivers and its terms when it is corrected or replaced."""

from dataclasses import replace

import pytest

from tests.ui.saving.saver import Button, answer, pick_file
from trackforge.files.examples import example_paths
from trackforge.files.races import load_race
from trackforge.track.edits.moving import mirror_board
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.play.shelf import races_put_aside

EXAMPLES = "formule-keyhole", "gp-flyover"


def change_track(user, change):
    user.keys("F5")
    user.document.edit("", lambda: change(user.track))
    user.keys("F5")


@pytest.mark.parametrize("example", EXAMPLES)
def test_names_colours_and_drivers_change_in_place(user, example):
    def correct(_dialog):
        user.retype("name-1", "Eva")
        user.pick("colour-1", "Black")
        user.pick("computer-2", "Human")

    user.start(example)
    user.move()
    actions = list(user.race.actions)
    user.set_up(correct)
    assert (user.race.actions, user.session.humans) == (actions, {1, 2})
    assert "Eva" in user.play.log.toPlainText()
    assert user.is_marked_unsaved
    seat = load_race(user.save_as("a.race")).seats[0]
    assert (seat.name, seat.colour) == ("Eva", "#30343b")
    user.keys("Ctrl+Z")
    assert len(user.race.actions) < len(actions)


def test_a_name_changes_in_place_on_a_drawn_grid(user):
    user.start("formule-keyhole")
    user.set_up(lambda _dialog: user.pick("grid", "Drawn by lot"))
    user.move()
    order, actions = list(user.session.drivers), list(user.race.actions)
    assert order != sorted(order)
    user.set_up(lambda _dialog: user.retype("name-2", "Eva"))
    assert (list(user.session.drivers), user.race.actions) == (order, actions)
    assert user.session.drivers[2].name == "Eva"


@pytest.mark.parametrize("change", ["laps", "order"])
def test_other_changes_ask_and_a_cancel_keeps_both_the_race_and_what_was_typed(user, change):
    def ask_for_more(dialog):
        dialog.activateWindow()
        user.qtbot.waitUntil(dialog.isActiveWindow)
        user.retype("name-2", "Adam")
        if change == "laps":
            user.retype("laps", "3")
        else:
            user.push("move-up")
        user.push("amend-race")
        assert "need a new race" in user.text("setup-verdict")
        user.push("start-race")
        assert (dialog.isVisible(), user.race) == (True, race)
        user.push("start-race")

    user.start_a_named_race()
    user.move()
    race = user.race
    with user.answering((SetupDialog, ask_for_more), answer(Button.Cancel), answer(Button.Discard)):
        user.keys("F2")
    assert user.race is not race
    assert "Adam" in [driver.name for driver in user.session.drivers.values()]


def test_escape_asks_before_it_drops_an_entry_list(user):
    def type_and_escape(dialog):
        user.retype("name-1", "Eva")
        dialog.reject()
        assert dialog.isVisible()
        dialog.close()

    user.start("gp-flyover")
    replies = (SetupDialog, type_and_escape), answer("Keep editing"), answer(Button.Discard)
    with user.answering(*replies):
        user.keys("F2")
    assert user.session.drivers[1].name == "Player"


def test_restarting_a_quick_race_asks_and_puts_it_aside(user):
    user.start("formule-keyhole")
    user.move()
    race = user.race
    with user.answering(answer(Button.Cancel)):
        user.keys("Ctrl+R")
    assert (user.race, races_put_aside()) == (race, [])
    with user.answering(answer("Start a new race")):
        user.keys("Ctrl+R")
    (kept,) = races_put_aside()
    assert (user.race.actions, load_race(kept).race.actions) == ([], race.actions)
    assert kept.stem in user.text("race-hint")


def test_restarting_a_saved_race_asks_and_leaves_its_file_alone(user):
    user.start_a_named_race()
    user.move()
    path, heard = user.save_as("a.race"), []
    with user.answering(answer("Start a new race", heard)):
        user.keys("Ctrl+R")
    assert "saved as a.race" in heard[0]
    assert (user.session.path, user.session.drivers[1].name) == (None, "Eva")
    assert load_race(path).race.actions != user.race.actions == []


def test_a_changed_track_puts_a_quick_race_aside_unasked(user):
    user.start("formule-keyhole")
    user.move()
    old = user.race
    change_track(user, lambda track: replace(track, name="Renamed"))
    assert user.race is old
    change_track(user, mirror_board)
    (kept,) = races_put_aside()
    assert (user.race.actions, load_race(kept).race.actions) == ([], old.actions)


def test_a_changed_track_keeps_the_entry_list_and_asks_only_about_moves(user):
    user.start_a_named_race()
    change_track(user, mirror_board)
    user.move()
    old = user.race
    with user.answering(answer(Button.Cancel)):
        change_track(user, mirror_board)
    assert (user.window.page, user.race) == (user.editor, old)
    with user.answering(answer(Button.Save), pick_file(user.folder / "a.race")):
        user.keys("F5")
    assert load_race(user.folder / "a.race").race.actions == old.actions
    assert (user.race.actions, user.session.drivers[1].name) == ([], "Eva")
    assert user.is_marked_unsaved


def test_racing_on_from_an_earlier_move_cannot_cost_the_later_ones(user):
    user.start_a_named_race()
    user.move()
    user.move()
    whole, path = list(user.race.actions), user.folder / "a.race"
    user.keys("Ctrl+PgUp")
    with user.answering(answer(Button.Cancel)):
        user.play.commands["race-on"].trigger()
    assert user.race.actions == whole
    with user.answering(answer(Button.Save), pick_file(path)):
        user.play.commands["race-on"].trigger()
    with user.answering(pick_file(user.folder / "b.race")):
        user.keys("Ctrl+S")
    assert (user.race.actions, load_race(path).race.actions) == ([], whole)


def test_a_new_race_has_the_terms_on_screen_and_the_same_way_of_training(user):
    user.window.open(example_paths()["gp-club-board"])
    user.keys("F5")
    user.set_up(lambda _dialog: (user.pick("grid", "Played"), user.retype("sponsor", "Old")))
    while not user.race.cars:
        user.keys("Return")
        user.wait()
    path = user.save_as("a.race")
    user.keys("Ctrl+W")
    user.window.open(path)
    user.keys("F5")
    user.document.edit("", lambda: replace(user.track, chosen=1))
    user.retype("sponsor", "New")
    user.retype("laps", "4")
    user.keys("F5")
    assert user.race.setup.terms == user.track.route.terms
    assert (user.race.setup.terms.sponsor, user.race.setup.terms.laps) == ("New", 4)
    assert (user.race.setup.training, user.race.cars) == (True, {})


def test_formules_laps_outlive_an_edit_since_the_editor_shows_none(user):
    user.start("formule-keyhole")
    user.set_up(lambda _dialog: user.retype("laps", "5"))
    change_track(user, mirror_board)
    assert user.race.setup.laps == 5
