from functools import cache
from random import Random

from trackforge.base.terms import Terms
from trackforge.engine import quick_setup
from trackforge.files.examples import open_track
from trackforge.playtest.batch import playtest
from trackforge.playtest.drivers import sensible_driver
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.track.courses import course_of
from trackforge.track.games import analyse


def setup_on(track, cars, laps=2):
    return quick_setup(course_of(analyse(track).lap), track.house_rules, cars, Terms(laps=laps))


@cache
def example_setup(name, cars, laps=2):
    return setup_on(open_track(name), cars, laps)


@cache
def report_on(name):
    return playtest(example_setup(name, 6), 30, seed=1, processes=1)


def decide(race):
    return sensible_driver(race, Random(0))


def leave_room_for_one_style(monkeypatch, setup):
    monkeypatch.setattr("trackforge.playtest.memory.SPARE_PLAN_BYTES", 0)
    budget = GAME_PLAYTESTS[setup.game].memory(setup).with_styles(1)._bytes()
    monkeypatch.setattr("trackforge.playtest.memory.MAX_MEMORY_BYTES", budget)
