"""A GP driver who follows a lone car's plan, and minds the full fields ahead."""

from math import ceil

from trackforge.base.gp.house_rules import card_colours
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.course.gp.spots import Spot, Zone
from trackforge.engine.gp.actions import (
    Accept,
    GpAction,
    Repeat,
    Rethrow,
    TakeDice,
    TakeLane,
)
from trackforge.engine.gp.dice import open_lanes, penalty_for
from trackforge.engine.gp.outlook import collision_chance
from trackforge.engine.gp.race import GpRace, Phase
from trackforge.engine.gp.records import GpOutcome
from trackforge.engine.gp.traffic import Landing
from trackforge.engine.gp.training import Training
from trackforge.playtest.gp.plan import GpPlan, gp_memory, plan_for
from trackforge.playtest.plan_cache import per_race

OUT_PENALTY = {Style.CAREFUL: 100.0, Style.BALANCED: 15.0, Style.BOLD: 0.0}
"""Going out is as bad as losing so many turns, beyond the road that is left undriven."""


def drive_gp(race: GpRace, style: Style) -> GpAction:
    actions = race.legal_actions()
    if race.training and race.phase is Phase.TRAINING:
        # A stable keeps the cars that qualified, so standing in is declined.
        return Repeat(_ran_badly(race.training)) if Repeat(True) in actions else actions[0]
    return min(actions, key=_ActionRater(race, style).cost) if len(actions) > 1 else actions[0]


def prepare_gp(race: GpRace, style: Style, progress: Progress) -> None:
    _plan_of(race, style).solved(progress)


def _ran_badly(training: Training) -> bool:
    ranked = [run.car for run in training.ranking()]
    return ranked.index(training.turn) > len(ranked) / 2


def _own_rethrows(race: GpRace) -> int:
    """Return the re-throws that the driver can count on, since stablemates share one stock."""
    car, shared = race.car, race.car.stable.shared_rethrows
    if shared < 2:
        return car.rethrows
    racing = len([1 for mate in race.cars.values() if mate.stable is car.stable and mate.position])
    return car.rethrows - shared + ceil(shared / racing)


def _cached_plan(race: GpRace, style: Style) -> GpPlan:
    return plan_for(race.setup, OUT_PENALTY[style])


_plan_of = per_race(_cached_plan, gp_memory)


class _ActionRater:
    """A rater of the actions of the car whose turn it is, in turns to the finish."""

    def __init__(self, race: GpRace, style: Style) -> None:
        self._race, self._car = race, race.car
        self._plan = _plan_of(race, style).solved()
        self._rethrows = _own_rethrows(race)
        self._points = race.setup.terms.penalty_limit - 1 - race.car.penalty

    def cost(self, action: GpAction) -> float:
        race, car = self._race, self._car
        if isinstance(action, Accept):
            return self._accept(race.preview(action))
        if isinstance(action, Rethrow):
            dice, left = len(race.dice), self._rethrows - 1
            return self._turn(car.crossings, car.spot, dice, left, self._points) - 1
        if isinstance(action, TakeLane):
            return self._lanes(race.landing, [action.lane - 1], self._points)
        assert isinstance(action, TakeDice)
        cost = self._turn(car.crossings, car.spot, action.count, self._rethrows, self._points)
        return cost - 0.01 * action.pit  # The plan has the pit stop over with early.

    def _accept(self, landing: Landing) -> float:
        race, outcome = self._race, landing.reason.outcome
        if outcome is GpOutcome.FINISHED:
            return 0.0
        if outcome is not GpOutcome.MOVED:
            return self._plan.out(self._crossings(landing), landing.spot)
        spot, points = landing.spot, self._points - penalty_for(race.dice)
        if spot.zone is not Zone.ROAD:
            return self._lanes(landing, [0], points)
        if not race.pits_after(landing):
            return self._lanes(landing, [lane - 1 for lane in race.lanes_after(landing)], points)
        cards = (card_colours(race.rules.pit_table, die) for die in range(1, DIE_FACES + 1))
        choices = (open_lanes(spot, colours, race.traffic.on(spot)) for colours in cards)
        return sum(self._lanes(landing, lanes, points) for lanes in choices) / DIE_FACES

    def _lanes(self, landing: Landing, lanes: list[int], points: int) -> float:
        crossings, spot = self._crossings(landing), landing.spot
        counts = {colour.dice for lane in lanes for colour in spot.lanes[lane]}
        return min([self._turn(crossings, spot, dice, self._rethrows, points) for dice in counts])

    def _turn(self, crossings: int, spot: Spot, dice: int, rethrows: int, points: int) -> float:
        race, plan = self._race, self._plan
        cost = plan.turn(crossings, spot, dice, rethrows, points)
        # A full field ahead has mostly moved on by the next turn, so it counts only in this one.
        if spot is self._car.spot:
            wrecked = collision_chance(race, spot, dice, race.finishes_at_line(crossings))
            out = plan.out(crossings, spot)
            escape = plan.turn(crossings, spot, dice, rethrows - 1, points) if rethrows else out
            cost += wrecked * (escape + wrecked**rethrows * (out - escape) - cost)
        return cost

    def _crossings(self, landing: Landing) -> int:
        return self._car.crossings + (landing.steps >= self._car.spot.to_line)
