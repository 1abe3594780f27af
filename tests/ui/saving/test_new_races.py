"""What becomes of a race, its drivers and its terms when it is corrected or replaced."""

from dataclasses import replace

import pytest

from tests.ui.saving.file_bot import Button, answer, pick_file
from trackforge.files.examples import example_paths
from trackforge.files.races import load_race
from trackforge.track.edits.moving import mirror_board
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.saving.unsaved_races import races_put_aside

EXAMPLES = "formule-keyhole", "gp-flyover"


def change_track(file_bot, change):
    file_bot.keys("F5")
    file_bot.document.edit("", lambda: change(file_bot.track))
    file_bot.keys("F5")


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES)
def test_names_colours_and_drivers_change_in_place(file_bot, example):
    def correct(_dialog):
        file_bot.retype("name-1", "Eva")
        file_bot.pick("colour-1", "Black")
        file_bot.pick("computer-2", "Human")

    file_bot.start(example)
    file_bot.move()
    actions = list(file_bot.race.actions)
    file_bot.set_up(correct)
    assert (file_bot.race.actions, file_bot.session.humans) == (actions, {1, 2})
    assert "Eva" in file_bot.play.log.toPlainText()
    assert file_bot.is_marked_unsaved
    seat = load_race(file_bot.save_as("a.race")).seats[0]
    assert (seat.name, seat.colour) == ("Eva", "#30343b")
    file_bot.keys("Ctrl+Z")
    assert len(file_bot.race.actions) < len(actions)


@pytest.mark.slow
def test_a_name_changes_in_place_on_a_drawn_grid(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.set_up(lambda _dialog: file_bot.pick("grid", "Drawn by lot"))
    file_bot.move()
    order, actions = list(file_bot.session.drivers), list(file_bot.race.actions)
    assert order != sorted(order)
    file_bot.set_up(lambda _dialog: file_bot.retype("name-2", "Eva"))
    assert (list(file_bot.session.drivers), file_bot.race.actions) == (order, actions)
    assert file_bot.session.drivers[2].name == "Eva"


@pytest.mark.slow
@pytest.mark.parametrize("change", ["laps", "order"])
def test_other_changes_ask_and_a_cancel_keeps_both_the_race_and_what_was_typed(file_bot, change):
    def ask_for_more(dialog):
        dialog.activateWindow()
        file_bot.qtbot.waitUntil(dialog.isActiveWindow)
        file_bot.retype("name-2", "Adam")
        if change == "laps":
            file_bot.retype("laps", "3")
        else:
            file_bot.push("move-up")
        file_bot.push("amend-race")
        assert "need a new race" in file_bot.text("setup-verdict")
        file_bot.push("start-race")
        assert (dialog.isVisible(), file_bot.race) == (True, race)
        file_bot.push("start-race")

    file_bot.start_a_named_race()
    file_bot.move()
    race = file_bot.race
    with file_bot.answering(
        (SetupDialog, ask_for_more), answer(Button.Cancel), answer(Button.Discard)
    ):
        file_bot.keys("F2")
    assert file_bot.race is not race
    assert "Adam" in [driver.name for driver in file_bot.session.drivers.values()]


def test_escape_asks_before_it_drops_an_entry_list(file_bot):
    def type_and_escape(dialog):
        file_bot.retype("name-1", "Eva")
        dialog.reject()
        assert dialog.isVisible()
        dialog.close()

    file_bot.start("gp-flyover")
    replies = (SetupDialog, type_and_escape), answer("Keep editing"), answer(Button.Discard)
    with file_bot.answering(*replies):
        file_bot.keys("F2")
    assert file_bot.session.drivers[1].name == "Player"


def test_restarting_a_quick_race_asks_and_puts_it_aside(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.move()
    race = file_bot.race
    with file_bot.answering(answer(Button.Cancel)):
        file_bot.keys("Ctrl+R")
    assert (file_bot.race, races_put_aside()) == (race, [])
    with file_bot.answering(answer("Start a new race")):
        file_bot.keys("Ctrl+R")
    (kept,) = races_put_aside()
    assert (file_bot.race.actions, load_race(kept).race.actions) == ([], race.actions)
    assert kept.stem in file_bot.text("race-hint")


def test_restarting_a_saved_race_asks_and_leaves_its_file_alone(file_bot):
    file_bot.start_a_named_race()
    file_bot.move()
    path, heard = file_bot.save_as("a.race"), []
    with file_bot.answering(answer("Start a new race", heard)):
        file_bot.keys("Ctrl+R")
    assert "saved as a.race" in heard[0]
    assert (file_bot.session.path, file_bot.session.drivers[1].name) == (None, "Eva")
    assert load_race(path).race.actions != file_bot.race.actions == []


def test_a_changed_track_puts_a_quick_race_aside_unasked(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.move()
    old = file_bot.race
    change_track(file_bot, lambda track: replace(track, name="Renamed"))
    assert file_bot.race is old
    change_track(file_bot, mirror_board)
    (kept,) = races_put_aside()
    assert (file_bot.race.actions, load_race(kept).race.actions) == ([], old.actions)


@pytest.mark.slow
def test_a_changed_track_keeps_the_entry_list_and_asks_only_about_moves(file_bot):
    file_bot.start_a_named_race()
    change_track(file_bot, mirror_board)
    file_bot.move()
    old = file_bot.race
    with file_bot.answering(answer(Button.Cancel)):
        change_track(file_bot, mirror_board)
    assert (file_bot.window.page, file_bot.race) == (file_bot.editor, old)
    with file_bot.answering(answer(Button.Save), pick_file(file_bot.folder / "a.race")):
        file_bot.keys("F5")
    assert load_race(file_bot.folder / "a.race").race.actions == old.actions
    assert (file_bot.race.actions, file_bot.session.drivers[1].name) == ([], "Eva")
    assert file_bot.is_marked_unsaved


@pytest.mark.slow
def test_racing_on_from_an_earlier_move_cannot_cost_the_later_ones(file_bot):
    file_bot.start_a_named_race()
    file_bot.move()
    file_bot.move()
    whole, path = list(file_bot.race.actions), file_bot.folder / "a.race"
    file_bot.keys("Ctrl+PgUp")
    with file_bot.answering(answer(Button.Cancel)):
        file_bot.play.commands["race-on"].trigger()
    assert file_bot.race.actions == whole
    with file_bot.answering(answer(Button.Save), pick_file(path)):
        file_bot.play.commands["race-on"].trigger()
    with file_bot.answering(pick_file(file_bot.folder / "b.race")):
        file_bot.keys("Ctrl+S")
    assert (file_bot.race.actions, load_race(path).race.actions) == ([], whole)


@pytest.mark.slow
def test_a_new_race_has_the_terms_on_screen_and_the_same_way_of_training(file_bot):
    file_bot.window.open(example_paths()["gp-club-board"])
    file_bot.keys("F5")
    file_bot.set_up(
        lambda _dialog: (file_bot.pick("grid", "Played"), file_bot.retype("sponsor", "Old"))
    )
    while not file_bot.race.cars:
        file_bot.keys("Return")
        file_bot.wait()
    path = file_bot.save_as("a.race")
    file_bot.keys("Ctrl+W")
    file_bot.window.open(path)
    file_bot.keys("F5")
    file_bot.document.edit("", lambda: replace(file_bot.track, chosen=1))
    file_bot.retype("sponsor", "New")
    file_bot.retype("laps", "4")
    file_bot.keys("F5")
    assert file_bot.race.setup.terms == file_bot.track.route.terms
    assert (file_bot.race.setup.terms.sponsor, file_bot.race.setup.terms.laps) == ("New", 4)
    assert (file_bot.race.setup.training, file_bot.race.cars) == (True, {})


@pytest.mark.slow
def test_formules_laps_outlive_an_edit_since_the_editor_shows_none(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.set_up(lambda _dialog: file_bot.retype("laps", "5"))
    change_track(file_bot, mirror_board)
    assert file_bot.race.setup.laps == 5
