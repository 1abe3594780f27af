import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from trackforge.engine.gp.race import Phase

pytestmark = pytest.mark.slow


def retype(field, text):
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(field, text)


def test_two_cars_each_needs_three_players_or_fewer(race_bot):
    def fill_in(dialog):
        race_bot.pick("cars-each", "Two (up to 3 players)")
        assert "from 1 to 6, not 8" in race_bot.text("setup-verdict")
        assert not race_bot.widget("start-race").isEnabled()
        race_bot.widget("name-2").setFocus()
        race_bot.push("remove")
        retype(race_bot.widget("name-1"), "<b>Eva</b> & co")
        race_bot.pick("computer-2", "Human")
        race_bot.pick("colour-1", "Black")
        retype(race_bot.widget("laps"), "3")
        QTest.keyClick(race_bot.widget("laps"), Qt.Key.Key_Tab)

    race_bot.start("formule-keyhole")
    race_bot.set_up(fill_in)
    names = [entrant.name for entrant in race_bot.race.setup.entrants]
    assert names == ["<b>Eva</b> & co", "Dvořák", "Černá"] * 2
    assert (race_bot.session.humans, race_bot.race.setup.laps) == ({1, 2, 4, 5}, 3)
    assert race_bot.session.drivers[4].colour == "#30343b"
    race_bot.keys("Return")
    assert race_bot.log == ["● <b>Eva</b> & co (car 1) drives at 120 km/h."]


def test_more_cars_than_the_grid_holds_train_automatically(race_bot):
    def fill_in(dialog):
        race_bot.push("fill")
        race_bot.push("add-stable")
        race_bot.push("all-human")
        race_bot.pick("previous-winner", "2  Svobodová")
        for name in "laps", "gp-number":
            QTest.keyClick(race_bot.widget(name), Qt.Key.Key_Up)

    race_bot.start("gp-full-box")
    race_bot.set_up(fill_in)
    setup = race_bot.race.setup
    assert (len(setup.entrants), len(race_bot.race.cars)) == (27, 24)
    assert (setup.number, setup.previous_winner, setup.terms.stable_rethrows) == (2, 2, 6)
    assert not race_bot.play.commands["undo-move"].isEnabled()


def test_training_can_be_played(race_bot):
    def fill_in(dialog):
        race_bot.pick("grid", "Played")
        race_bot.widget("real-dice-box").click()

    race_bot.start("gp-full-box")
    race_bot.set_up(fill_in)
    race_bot.keys("1", "1", "1")
    race_bot.wait()
    assert "The run of 3 is in place" in race_bot.text("prompt")
    race_bot.keys("R", *"666666")
    race_bot.wait()
    assert race_bot.race.phase is not Phase.TRAINING
    assert next(iter(race_bot.race.cars)) == 1
