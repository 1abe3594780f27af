"""Set cars down anywhere, so that a rule's test begins where the rule applies."""

from dataclasses import replace

import pytest

from tests.course.courses import STRAIGHT, formule_course, gp_course, left
from trackforge.base.errors import RuleError
from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.terms import Terms
from trackforge.engine import Entrant, FormuleRace, FormuleSetup, GpRace, GpSetup, Throw
from trackforge.engine.formule.actions import CourseArea, Drive, SetSpeed
from trackforge.engine.gp.actions import Accept, TakeDice
from trackforge.engine.gp.race import Phase

OVAL = formule_course(STRAIGHT, STRAIGHT, left(), STRAIGHT)
"""The bend is at cells 16 on; its marks are (1, 17), (2, 18) and (3, 18). Lane 2 has 24 cells."""
RING = gp_course((30, 33))
RUNNING_RETURN = replace(FormuleRules.standard(), verge_return=VergeReturn.RUNNING)


def _begin_round(race):
    race._to_play.clear()
    race._next_turn()
    return race


def formule_grid(cars=1, laps=1, course=OVAL, rules=None):
    entrants = tuple(map(Entrant, range(1, cars + 1)))
    return FormuleRace(FormuleSetup(course, rules or FormuleRules.standard(), entrants, laps))


def on(lane, cell, speed=0, tyres=28, crossings=1, area=CourseArea.ROAD):
    return (lane, cell), speed, tyres, crossings, area


def formule_scenario(*cars, laps=1, course=OVAL, turn=None, rules=None):
    """With `turn`, the cars that play before that one count as having moved."""
    race = formule_grid(len(cars), laps, course, rules)
    for car in race.cars.values():
        race.traffic.put(car, CourseArea.PITS, race.cells.pit_cell)
    for car, (cell, speed, tyres, crossings, area) in zip(race.cars.values(), cars, strict=True):
        race.traffic.put(car, area, race.cells.index[cell])
        car.speed, car.tyres, car.crossings = speed, tyres, crossings
    return _pass_to(_begin_round(race), turn)


def _pass_to(race, turn):
    while turn and race.turn != turn:
        race._next_turn()
    return race


def along(lane, first, last):
    return tuple((lane, cell) for cell in range(first, last + 1))


def drive(race, speed, path, dice=(), pit=False):
    return play(race, SetSpeed(speed), Drive(tuple(path), pit), *(Throw((die,)) for die in dice))


def play(race, *actions):
    return [race.apply(action) for action in actions][-1]


def gp_grid(cars=1, course=RING, rules=None, terms=None, **setup):
    entrants = tuple(Entrant(n, team=f"stable {(n - 1) // 3}") for n in range(1, cars + 1))
    return GpRace(GpSetup(course, rules or GpRules.standard(), entrants, terms or Terms(), **setup))


def at(field, lane=1, zone="road", crossings=1, **facts):
    """A run-off is the first corner's."""
    return zone, field, lane, {"crossings": crossings, "started": True, **facts}


def gp_scenario(*cars, turn=None, **setup):
    race = gp_grid(len(cars), **setup)
    for car in race.cars.values():
        race.traffic._move(car, car.spot)
    for car, (zone, field, lane, facts) in zip(race.cars.values(), cars, strict=True):
        spot = next(s for s in race.spots.every if (s.zone, s.field) == (zone, field))
        race.traffic.put(car, spot, lane - 1)
        for name, value in facts.items():
            setattr(car, name, value)
    return _pass_to(_begin_round(race), turn)


def full(field, zone="road"):
    return [at(field, lane, zone) for lane in range(1, 5 if zone == "road" else 3)]


def throw(race, *dice, fourfold=False):
    """Throw and accept, taking the fastest lane if there is a choice."""
    if race.phase is Phase.TAKE_DICE:
        race.apply(TakeDice(len(dice)))
    move = play(race, Throw(dice), Accept(fourfold))
    return race.apply(race.legal_actions()[0]) if race.phase is Phase.LANE else move


def order(race):
    return [result.car for result in race.standings()]


def refused(race, action, reason):
    def state():
        cars = [repr(car) for car in race.cars.values()]
        return list(race.actions), list(race.legal_actions()), race.standings(), cars

    before = state()
    with pytest.raises(RuleError, match=reason):
        race.apply(action)
    assert state() == before
