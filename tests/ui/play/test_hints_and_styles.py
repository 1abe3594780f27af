import json
from threading import Event, get_ident

import pytest
from PySide6.QtWidgets import QProgressBar

from trackforge.base.errors import InputError
from trackforge.base.style import Style
from trackforge.files.fingerprint import fingerprint_of
from trackforge.files.races import load_race, save_race
from trackforge.playtest.drivers import styled_driver
from trackforge.playtest.hints import hint


def ask(racer):
    racer.keys("H")
    racer.qtbot.waitUntil(lambda: racer.text("race-hint").startswith("Hint:"), timeout=30_000)


@pytest.mark.parametrize("example", ["formule-keyhole", "gp-full-box"])
def test_enter_takes_the_advice(racer, example):
    racer.start(example)
    for _decision in range(8):
        racer.wait()
        while racer.race.dice_due:
            assert not racer.play.commands["hint"].isEnabled()
            racer.keys("Return")
            racer.wait()
        expected, done = hint(racer.race), len(racer.race.actions)
        assert not racer.text("race-hint").startswith("Hint:")
        ask(racer)
        assert expected.text in racer.text("race-hint")
        assert len(racer.race.actions) == done
        racer.keys("Return")
        assert racer.race.actions[done] == expected.action
        if expected.path:
            assert racer.race.actions[done + 1] == expected.path.drive


def test_a_hint_that_comes_after_the_move_is_dropped(racer, monkeypatch):
    done, threads = Event(), []

    def slow_hint(race):
        threads.append(get_ident())
        done.wait(10)
        return hint(race)

    monkeypatch.setattr("trackforge.ui.play.adviser.hint", slow_hint)
    racer.start("formule-keyhole")
    racer.keys("H")
    assert racer.text("race-hint") == "Working out a hint…"
    racer.keys("Return")
    racer.wait()
    prompt = racer.text("prompt")
    done.set()
    racer.qtbot.wait(200)
    assert racer.text("race-hint").startswith("Pick a speed")
    assert racer.text("prompt") == prompt
    assert threads != [get_ident()]


def test_styles_drive_their_cars_and_are_kept_in_the_file(racer, tmp_path, monkeypatch):
    driven = set()

    def noting(style):
        def driver(race, rng):
            driven.add((race.turn, style))
            return styled_driver(style)(race, rng)

        return driver

    def fill_in(_dialog):
        racer.pick("computer-2", "Bold computer")
        racer.pick("computer-4", "Careful computer")

    monkeypatch.setattr("trackforge.ui.play.director.styled_driver", noting)
    racer.start("formule-keyhole")
    racer.set_up(fill_in)
    racer.keys("Return")
    racer.wait()
    assert driven == {(2, Style.BOLD), (3, Style.BALANCED), (4, Style.CAREFUL)}
    save_race(racer.session.to_save(), path := tmp_path / "styles.race")
    racer.session.mark_saved(path, fingerprint_of(path))
    before = racer.session
    racer.window.open(path)
    assert racer.session is not before
    assert [racer.session.styles[car] for car in (2, 4)] == [Style.BOLD, Style.CAREFUL]


def test_a_bad_style_in_a_file_is_named(racer, tmp_path):
    racer.start("formule-keyhole")
    save_race(racer.session.to_save(), path := tmp_path / "bad.race")
    document = json.loads(path.read_bytes())
    document["seats"][1]["style"] = "wild"
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"seats\[1\].style: Choose one of 'careful'"):
        load_race(path)


@pytest.mark.parametrize(("asking", "leaving"), [("Return", "Ctrl+Z"), ("H", "Return")])
def test_a_first_solve_shows_its_progress_and_stops_when_it_is_not_wanted(
    racer, monkeypatch, asking, leaving
):
    cancelled = Event()

    def endless(race, style, progress):
        try:
            while not cancelled.wait(0.01):
                progress(1, 4)
        finally:
            cancelled.set()

    for module in "director", "adviser":
        monkeypatch.setattr(f"trackforge.ui.play.{module}.prepare", endless)
    racer.start("formule-keyhole")
    bar = racer.play.findChild(QProgressBar, "solving")
    assert not bar.isVisible()
    racer.keys(asking)
    racer.qtbot.waitUntil(bar.isVisible)
    assert (bar.value(), bar.maximum()) == (1, 4)
    racer.keys(leaving)
    assert cancelled.wait(10)
    racer.wait()
    assert not bar.isVisible()
