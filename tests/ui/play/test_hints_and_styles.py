import json
from threading import Event, get_ident

import pytest
from PySide6.QtWidgets import QProgressBar

from trackforge.base.errors import InputError
from trackforge.base.style import Style
from trackforge.files.fingerprint import fingerprint_of
from trackforge.files.races import load_race, save_race
from trackforge.playtest.drivers import styled_driver
from trackforge.playtest.formule.hints import FormuleHint
from trackforge.playtest.hints import hint

pytestmark = pytest.mark.slow


def ask(race_bot):
    race_bot.keys("H")
    race_bot.qtbot.waitUntil(lambda: race_bot.text("race-hint").startswith("Hint:"), timeout=30_000)


@pytest.mark.parametrize("example", ["formule-keyhole", "gp-full-box"])
def test_enter_takes_the_advice(race_bot, example):
    race_bot.start(example)
    for _decision in range(8):
        race_bot.wait()
        while race_bot.race.dice_due:
            assert not race_bot.play.commands["hint"].isEnabled()
            race_bot.keys("Return")
            race_bot.wait()
        expected, done = hint(race_bot.race), len(race_bot.race.actions)
        assert not race_bot.text("race-hint").startswith("Hint:")
        ask(race_bot)
        assert expected.text in race_bot.text("race-hint")
        assert len(race_bot.race.actions) == done
        race_bot.keys("Return")
        assert race_bot.race.actions[done] == expected.action
        if isinstance(expected, FormuleHint) and expected.path:
            assert race_bot.race.actions[done + 1] == expected.path.drive


def test_a_hint_that_comes_after_the_move_is_dropped(race_bot, monkeypatch):
    done, threads = Event(), []

    def slow_hint(race):
        threads.append(get_ident())
        done.wait(10)
        return hint(race)

    monkeypatch.setattr("trackforge.ui.play.adviser.hint", slow_hint)
    race_bot.start("formule-keyhole")
    race_bot.keys("H")
    assert race_bot.text("race-hint") == "Working out a hint…"
    race_bot.keys("Return")
    race_bot.wait()
    prompt = race_bot.text("prompt")
    done.set()
    race_bot.qtbot.wait(200)
    assert race_bot.text("race-hint").startswith("Pick a speed")
    assert race_bot.text("prompt") == prompt
    assert threads != [get_ident()]


def test_styles_drive_their_cars_and_are_kept_in_the_file(race_bot, tmp_path, monkeypatch):
    driven = set()

    def noting(style):
        def driver(race, rng):
            driven.add((race.turn, style))
            return styled_driver(style)(race, rng)

        return driver

    def fill_in(_dialog):
        race_bot.pick("computer-2", "Bold computer")
        race_bot.pick("computer-4", "Careful computer")

    monkeypatch.setattr("trackforge.ui.play.controller.styled_driver", noting)
    race_bot.start("formule-keyhole")
    race_bot.set_up(fill_in)
    race_bot.keys("Return")
    race_bot.wait()
    assert driven == {(2, Style.BOLD), (3, Style.BALANCED), (4, Style.CAREFUL)}
    save_race(race_bot.session.to_save(), path := tmp_path / "styles.race")
    race_bot.session.mark_saved(path, fingerprint_of(path))
    before = race_bot.session
    race_bot.window.open(path)
    assert race_bot.session is not before
    assert [race_bot.session.styles[car] for car in (2, 4)] == [Style.BOLD, Style.CAREFUL]


def test_a_bad_style_in_a_file_is_named(race_bot, tmp_path):
    race_bot.start("formule-keyhole")
    save_race(race_bot.session.to_save(), path := tmp_path / "bad.race")
    document = json.loads(path.read_bytes())
    document["seats"][1]["style"] = "wild"
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"seats\[1\].style: Choose one of 'careful'"):
        load_race(path)


@pytest.mark.parametrize(("asking", "leaving"), [("Return", "Ctrl+Z"), ("H", "Return")])
def test_a_first_solve_shows_its_progress_and_stops_when_it_is_not_wanted(
    race_bot, monkeypatch, asking, leaving
):
    cancelled = Event()

    def endless(race, style, progress):
        try:
            while not cancelled.wait(0.01):
                progress(1, 4)
        finally:
            cancelled.set()

    for module in "controller", "adviser":
        monkeypatch.setattr(f"trackforge.ui.play.{module}.prepare", endless)
    race_bot.start("formule-keyhole")
    bar = race_bot.play.findChild(QProgressBar, "solving")
    assert not bar.isVisible()
    race_bot.keys(asking)
    race_bot.qtbot.waitUntil(bar.isVisible)
    assert (bar.value(), bar.maximum()) == (1, 4)
    race_bot.keys(leaving)
    assert cancelled.wait(10)
    race_bot.wait()
    assert not bar.isVisible()
