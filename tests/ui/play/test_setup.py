from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from trackforge.engine.gp.race import Phase


def retype(field, text):
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(field, text)


def test_two_cars_each_needs_three_players_or_fewer(racer):
    def fill_in(dialog):
        racer.pick("cars-each", "Two (up to 3 players)")
        assert "from 1 to 6, not 8" in racer.text("setup-verdict")
        assert not racer.widget("start-race").isEnabled()
        racer.widget("name-2").setFocus()
        racer.push("remove")
        retype(racer.widget("name-1"), "<b>Eva</b> & co")
        racer.pick("computer-2", "Human")
        racer.pick("colour-1", "Black")
        retype(racer.widget("laps"), "3")
        QTest.keyClick(racer.widget("laps"), Qt.Key.Key_Tab)

    racer.start("formule-keyhole")
    racer.set_up(fill_in)
    names = [entrant.name for entrant in racer.race.setup.entrants]
    assert names == ["<b>Eva</b> & co", "Dvořák", "Černá"] * 2
    assert (racer.session.humans, racer.race.setup.laps) == ({1, 2, 4, 5}, 3)
    assert racer.session.drivers[4].colour == "#30343b"
    racer.keys("Return")
    assert racer.log == ["● <b>Eva</b> & co (car 1) drives at 120 km/h."]


def test_more_cars_than_the_grid_holds_train_automatically(racer):
    def fill_in(dialog):
        racer.push("fill")
        racer.push("add-stable")
        racer.push("all-human")
        racer.pick("previous-winner", "2  Svobodová")
        for name in "laps", "gp-number":
            QTest.keyClick(racer.widget(name), Qt.Key.Key_Up)

    racer.start("gp-full-box")
    racer.set_up(fill_in)
    setup = racer.race.setup
    assert (len(setup.entrants), len(racer.race.cars)) == (27, 24)
    assert (setup.number, setup.previous_winner, setup.terms.stable_rethrows) == (2, 2, 6)
    assert not racer.play.commands["undo-move"].isEnabled()


def test_training_can_be_played(racer):
    def fill_in(dialog):
        racer.pick("grid", "Played")
        racer.widget("real-dice-box").click()

    racer.start("gp-full-box")
    racer.set_up(fill_in)
    racer.keys("1", "1", "1")
    racer.wait()
    assert "The run of 3 is in place" in racer.text("prompt")
    racer.keys("R", *"666666")
    racer.wait()
    assert racer.race.phase is not Phase.TRAINING
    assert next(iter(racer.race.cars)) == 1
