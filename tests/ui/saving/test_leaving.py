"""Every way of leaving a track or a race asks about what is not on the disk."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from tests.track.circuits import OVAL, code, formule
from tests.ui.desktop.dropping import drop_files
from tests.ui.saving.saver import Button, answer, pick_file
from trackforge.files.examples import example_paths
from trackforge.files.races import load_race
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.arrivals import Arrivals
from trackforge.ui.editor.assistant.gallery import Gallery
from trackforge.ui.editor.code_dialog import CodeDialog
from trackforge.ui.play.shelf import races_put_aside, shelf
from trackforge.ui.settings import remember_file

RACE = Path(__file__).parents[2] / "files" / "samples" / "formule-version-1.race"
WAYS = "new", "open", "race", "drop", "recent", "example", "code", "generate", "close", "quit"


def _type_a_code(dialog):
    dialog.code.setPlainText(OVAL)
    dialog.accept()


def _leave(user, way, *answers):
    """Try this way of leaving, and give these answers to the questions that follow."""

    def take_a_circuit(gallery):
        user.qtbot.waitUntil(lambda: bool(gallery.exhibits), timeout=60_000)
        gallery.accept()

    def drop():
        drop_files(user, user.window.page, other)
        user.qtbot.waitSignal(user.window.findChild(Arrivals).arrived).wait()

    def open_recent():
        remember_file(other)
        menu = next(m for m in user.window.findChildren(QMenu) if m.title() == "Open rec&ent")
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == other.name).trigger()

    save_track(formule(OVAL), other := user.folder / "other.track")
    commands = user.window.commands
    act, *dialogs = {
        "new": (lambda: user.keys("Ctrl+N"),),
        "open": (lambda: user.keys("Ctrl+O"), pick_file(other)),
        "race": (lambda: user.keys("Ctrl+O"), pick_file(RACE)),
        "drop": (drop,),
        "recent": (open_recent,),
        "example": (lambda: user.window.open(example_paths()["gp-flyover"]),),
        "code": (commands["new-from-code"].trigger, (CodeDialog, _type_a_code)),
        "generate": (commands["generate-new"].trigger, (Gallery, take_a_circuit)),
        "close": (lambda: user.keys("Ctrl+W"),),
        "quit": (lambda: user.keys("Ctrl+Q"),),
    }[way]
    with user.answering(*dialogs, *answers):
        act()


@pytest.mark.parametrize("way", WAYS)
def test_a_changed_track_is_asked_about(user, way):
    user.open_a_track()
    user.keys("S")
    heard = []
    _leave(user, way, answer(Button.Cancel, heard))
    assert heard == ["Save the changes to “a”?"]
    assert user.window.isVisible()
    assert (user.window.page, code(user.track)) == (user.editor, "START S")


@pytest.mark.parametrize("way", WAYS)
def test_an_entry_list_is_asked_about_before_anyone_has_moved(user, way):
    user.start_a_named_race("gp-flyover")
    heard = []
    _leave(user, way, answer(Button.Cancel, heard))
    assert heard == [f"Save the race “Race on {user.track.name}”?"]
    assert user.window.isVisible()
    assert (user.window.page, user.session.drivers[1].name) == (user.play, "Eva")


def test_a_track_and_its_race_are_each_asked_about(user):
    user.start_a_named_race()
    user.keys("F5", "Ctrl+A", "Del")
    track, race = user.folder / "a.track", user.folder / "a.race"
    _leave(user, "new", answer(Button.Save), pick_file(track), answer(Button.Save), pick_file(race))
    assert load_track(track).segments == ()
    assert load_race(race).seats[0].name == "Eva"


def test_a_track_made_from_a_code_is_unsaved(user):
    _leave(user, "code")
    assert user.is_marked_unsaved
    _leave(user, "close", answer(Button.Cancel))


def test_a_track_that_is_opened_again_is_read_after_the_question(user):
    path = user.open_a_track()
    user.keys(*"SSAA")
    with user.answering(pick_file(path), answer(Button.Save)):
        user.keys("Ctrl+O")
    assert user.code == code(load_track(path)) == "START S*2 L90*2"
    assert not user.is_marked_unsaved


def test_a_race_that_is_opened_again_is_read_after_the_question(user):
    user.start("formule-keyhole")
    path = user.save_as("a.race")
    user.move()
    actions = list(user.race.actions)
    with user.answering(pick_file(path), answer(Button.Save)):
        user.keys("Ctrl+O")
    assert user.race.actions == load_race(path).race.actions == actions
    assert not user.is_marked_unsaved


def test_a_file_that_has_just_been_deleted_is_asked_about(user):
    path = user.open_a_track("START S")
    path.unlink()
    _leave(user, "close", answer(Button.Save))
    assert code(load_track(path)) == "START S"


def test_a_quick_race_that_nobody_moved_in_leaves_nothing_behind(user):
    user.start("formule-keyhole")
    user.set_up(lambda _dialog: None)
    user.keys("Ctrl+R", "Ctrl+W")
    assert (user.window.page, races_put_aside()) == (user.window.welcome, [])


def test_a_quick_race_closes_without_a_question_and_can_be_had_back(user):
    user.start("formule-keyhole")
    user.move()
    actions = user.race.actions
    user.keys("Ctrl+W")
    user.widget("recent").setFocus()
    user.keys("Home", "Return")
    assert user.race.actions == actions
    user.keys("Ctrl+W")
    assert len(races_put_aside()) == 1


def test_no_race_that_is_put_aside_replaces_or_deletes_another(user):
    shelf().mkdir(parents=True)
    for age in range(50):
        (shelf() / f"{age}.race").touch()
    for moves in 1, 2:
        user.start("formule-keyhole")
        for _move in range(moves):
            user.move()
        user.keys("Ctrl+W")
    second, first, *older = races_put_aside()
    assert len(load_race(second).race.log) > len(load_race(first).race.log) > 0
    assert len(older) == 50


def test_a_quick_race_that_cannot_be_put_aside_is_asked_about(user):
    user.start("formule-keyhole")
    user.move()
    shelf().parent.mkdir(parents=True, exist_ok=True)
    shelf().write_text("A file is in the way.")
    _leave(user, "close", answer(Button.Cancel))
    assert user.window.page is user.play


@pytest.mark.parametrize(("field", "text"), [("laps", "4"), ("edge", "15 cm"), ("table", "2x1 m")])
def test_a_value_typed_without_enter_is_asked_about_and_saved(user, field, text):
    user.window.open(example_paths()["gp-flyover"])
    before = user.track
    user.retype(field, text)
    _leave(user, "quit", answer(Button.Cancel))
    assert user.track != before

    user.document.undo()
    path = user.save_as("a.track")
    user.retype(field, text)
    assert QApplication.focusWidget() is user.widget(field)
    user.keys("Ctrl+S")
    assert load_track(path) == user.track != before
