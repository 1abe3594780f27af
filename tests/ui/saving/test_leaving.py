"""Every way of leaving a track or a race asks about what is not on the disk."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from tests.track.circuits import OVAL, code, formule
from tests.ui.desktop.dropping import drop_files
from tests.ui.saving.file_bot import Button, answer, pick_file
from trackforge.files.examples import example_paths
from trackforge.files.races import load_race
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.desktop.file_drop import FileDropFilter
from trackforge.ui.editor.assistant.gallery import GalleryDialog
from trackforge.ui.editor.code_dialog import CodeDialog
from trackforge.ui.saving.unsaved_races import races_put_aside, unsaved_races_folder
from trackforge.ui.settings import remember_file

RACE = Path(__file__).parents[2] / "files" / "samples" / "formule-version-1.race"
WAYS = "new", "open", "race", "drop", "recent", "example", "code", "generate", "close", "quit"


def _type_a_code(dialog):
    dialog.code.setPlainText(OVAL)
    dialog.accept()


def _leave(file_bot, way, *answers):
    """Try this way of leaving, and give these answers to the questions that follow."""

    def take_a_circuit(gallery):
        file_bot.qtbot.waitUntil(lambda: bool(gallery.entries), timeout=60_000)
        gallery.accept()

    def drop():
        drop_files(file_bot, file_bot.window.page, other)
        file_bot.qtbot.waitSignal(file_bot.window.findChild(FileDropFilter).file_dropped).wait()

    def open_recent():
        remember_file(other)
        menu = next(m for m in file_bot.window.findChildren(QMenu) if m.title() == "Open rec&ent")
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == other.name).trigger()

    save_track(formule(OVAL), other := file_bot.folder / "other.track")
    commands = file_bot.window.commands
    act, *dialogs = {
        "new": (lambda: file_bot.keys("Ctrl+N"),),
        "open": (lambda: file_bot.keys("Ctrl+O"), pick_file(other)),
        "race": (lambda: file_bot.keys("Ctrl+O"), pick_file(RACE)),
        "drop": (drop,),
        "recent": (open_recent,),
        "example": (lambda: file_bot.window.open(example_paths()["gp-flyover"]),),
        "code": (commands["new-from-code"].trigger, (CodeDialog, _type_a_code)),
        "generate": (commands["generate-new"].trigger, (GalleryDialog, take_a_circuit)),
        "close": (lambda: file_bot.keys("Ctrl+W"),),
        "quit": (lambda: file_bot.keys("Ctrl+Q"),),
    }[way]
    with file_bot.answering(*dialogs, *answers):
        act()


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_a_changed_track_is_asked_about(file_bot, way):
    file_bot.open_a_track()
    file_bot.keys("S")
    heard = []
    _leave(file_bot, way, answer(Button.Cancel, heard))
    assert heard == ["Save the changes to “a”?"]
    assert file_bot.window.isVisible()
    assert (file_bot.window.page, code(file_bot.track)) == (file_bot.editor, "START S")


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_an_entry_list_is_asked_about_before_anyone_has_moved(file_bot, way):
    file_bot.start_a_named_race("gp-flyover")
    heard = []
    _leave(file_bot, way, answer(Button.Cancel, heard))
    assert heard == [f"Save the race “GP 1 – {file_bot.track.name}”?"]
    assert file_bot.window.isVisible()
    assert (file_bot.window.page, file_bot.session.drivers[1].name) == (file_bot.play, "Eva")


@pytest.mark.slow
def test_a_track_and_its_race_are_each_asked_about(file_bot):
    file_bot.start_a_named_race()
    file_bot.keys("F5", "Ctrl+A", "Del")
    track, race = file_bot.folder / "a.track", file_bot.folder / "a.race"
    _leave(
        file_bot, "new", answer(Button.Save), pick_file(track), answer(Button.Save), pick_file(race)
    )
    assert load_track(track).segments == ()
    assert load_race(race).seats[0].name == "Eva"


def test_a_track_made_from_a_code_is_unsaved(file_bot):
    _leave(file_bot, "code")
    assert file_bot.is_marked_unsaved
    _leave(file_bot, "close", answer(Button.Cancel))


def test_a_track_that_is_opened_again_is_read_after_the_question(file_bot):
    path = file_bot.open_a_track()
    file_bot.keys(*"SSAA")
    with file_bot.answering(pick_file(path), answer(Button.Save)):
        file_bot.keys("Ctrl+O")
    assert file_bot.code == code(load_track(path)) == "START S*2 L90*2"
    assert not file_bot.is_marked_unsaved


def test_a_race_that_is_opened_again_is_read_after_the_question(file_bot):
    file_bot.start("formule-keyhole")
    path = file_bot.save_as("a.race")
    file_bot.move()
    actions = list(file_bot.race.actions)
    with file_bot.answering(pick_file(path), answer(Button.Save)):
        file_bot.keys("Ctrl+O")
    assert file_bot.race.actions == load_race(path).race.actions == actions
    assert not file_bot.is_marked_unsaved


def test_a_file_that_has_just_been_deleted_is_asked_about(file_bot):
    path = file_bot.open_a_track("START S")
    path.unlink()
    _leave(file_bot, "close", answer(Button.Save))
    assert code(load_track(path)) == "START S"


def test_a_quick_race_that_nobody_moved_in_leaves_nothing_behind(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.set_up(lambda _dialog: None)
    file_bot.keys("Ctrl+R", "Ctrl+W")
    assert (file_bot.window.page, races_put_aside()) == (file_bot.window.welcome, [])


def test_a_quick_race_closes_without_a_question_and_can_be_had_back(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.move()
    actions = file_bot.race.actions
    file_bot.keys("Ctrl+W")
    file_bot.widget("recent").setFocus()
    file_bot.keys("Home", "Return")
    assert file_bot.race.actions == actions
    file_bot.keys("Ctrl+W")
    assert len(races_put_aside()) == 1


@pytest.mark.slow
def test_no_race_that_is_put_aside_replaces_or_deletes_another(file_bot):
    unsaved_races_folder().mkdir(parents=True)
    for age in range(50):
        (unsaved_races_folder() / f"{age}.race").touch()
    for moves in 1, 2:
        file_bot.start("formule-keyhole")
        for _move in range(moves):
            file_bot.move()
        file_bot.keys("Ctrl+W")
    second, first, *older = races_put_aside()
    assert len(load_race(second).race.log) > len(load_race(first).race.log) > 0
    assert len(older) == 50


def test_a_quick_race_that_cannot_be_put_aside_is_asked_about(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.move()
    unsaved_races_folder().parent.mkdir(parents=True, exist_ok=True)
    unsaved_races_folder().write_text("A file is in the way.")
    _leave(file_bot, "close", answer(Button.Cancel))
    assert file_bot.window.page is file_bot.play


@pytest.mark.slow
@pytest.mark.parametrize(("field", "text"), [("laps", "4"), ("edge", "15 cm"), ("table", "2x1 m")])
def test_a_value_typed_without_enter_is_asked_about_and_saved(file_bot, field, text):
    file_bot.window.open(example_paths()["gp-flyover"])
    before = file_bot.track
    file_bot.retype(field, text)
    _leave(file_bot, "quit", answer(Button.Cancel))
    assert file_bot.track != before

    file_bot.document.undo()
    path = file_bot.save_as("a.track")
    file_bot.retype(field, text)
    assert QApplication.focusWidget() is file_bot.widget(field)
    file_bot.keys("Ctrl+S")
    assert load_track(path) == file_bot.track != before
