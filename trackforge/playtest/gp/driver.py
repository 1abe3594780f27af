"""A GP driver who follows a lone car's plan, and minds the full fields ahead."""

from collections.abc import Sequence
from math import ceil, inf
from random import Random

from trackforge.base.gp.house_rules import card_colours
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.course.gp.spots import Zone
from trackforge.engine.gp.actions import Accept, GpAction, Repeat, Rethrow, TakeDice, TakeLane
from trackforge.engine.gp.dice import dice_of_lanes, penalty_for
from trackforge.engine.gp.outlook import collision_chance
from trackforge.engine.gp.race import GpRace, Phase
from trackforge.engine.gp.records import GpOutcome
from trackforge.engine.gp.traffic import GpCar, Landing
from trackforge.engine.gp.training import Training
from trackforge.playtest.gp.plan import GpPlan, gp_memory, plan_for
from trackforge.playtest.plan_cache import per_race

OUT_PENALTY = {Style.CAREFUL: 100.0, Style.BALANCED: 15.0, Style.BOLD: 0.0}
"""Going out is as bad as losing so many turns, beyond the road that is left undriven."""
# Looking a member up in its enum is slow in Python 3.11, and every move needs these.
_MOVED, _ROAD = GpOutcome.MOVED, Zone.ROAD


class GpDriver:
    """A driver of one style, for any car in any race of one setup. Its costs are in turns."""

    def __init__(self, plan: GpPlan) -> None:
        self._plan = plan

    def decide(self, race: GpRace, rng: Random | None = None) -> GpAction:
        actions = race.legal_actions()
        best = actions[0]
        if len(actions) == 1:
            return best
        if race.training and race.phase is Phase.TRAINING:
            # A stable keeps the cars that qualified, so standing in is declined.
            return Repeat(_ran_badly(race.training)) if Repeat(True) in actions else best
        rethrows = _own_rethrows(race.car)
        points = race.setup.terms.penalty_limit - 1 - race.car.penalty
        if isinstance(best, TakeLane):
            return self._best_lane(race, actions, rethrows, points)
        least = inf
        for action in actions:
            if isinstance(action, Accept):
                cost = self._accept(race, race.preview(action), rethrows, points)
            elif isinstance(action, Rethrow):
                cost = self._throw(race, len(race.dice), rethrows - 1, points) - 1
            else:
                assert isinstance(action, TakeDice)
                # The plan has the pit stop over with early.
                cost = self._throw(race, action.count, rethrows, points) - 0.01 * action.pit
            if cost < least:
                best, least = action, cost
        return best

    def _best_lane(
        self, race: GpRace, actions: Sequence[GpAction], rethrows: int, points: int
    ) -> GpAction:
        spot = race.landing.spot
        costs = self._plan.turns(_crossings(race.car, race.landing), spot, rethrows, points)
        best, least = actions[0], inf
        for action in actions:
            assert isinstance(action, TakeLane)
            for colour in spot.lanes[action.lane - 1]:
                if costs[colour.dice - 1] < least:
                    best, least = action, costs[colour.dice - 1]
        return best

    def _accept(self, race: GpRace, landing: Landing, rethrows: int, points: int) -> float:
        spot, outcome = landing.spot, landing.reason.outcome
        if outcome is not _MOVED:
            is_home = outcome is GpOutcome.FINISHED
            return 0.0 if is_home else self._plan.out(_crossings(race.car, landing), spot)
        points -= penalty_for(race.dice)
        if spot.zone is not _ROAD:
            return self._lanes(race, landing, (0,), rethrows, points)
        if not race.pits_after(landing):
            lanes = race.traffic.open_lanes(spot, race.card_colours)
            return self._lanes(race, landing, lanes, rethrows, points)
        cards = (card_colours(race.rules.pit_table, die) for die in range(1, DIE_FACES + 1))
        choices = (race.traffic.open_lanes(spot, colours) for colours in cards)
        return sum(self._lanes(race, landing, on, rethrows, points) for on in choices) / DIE_FACES

    def _lanes(
        self, race: GpRace, landing: Landing, lanes: tuple[int, ...], rethrows: int, points: int
    ) -> float:
        """Return the cost from the best of these lanes."""
        spot, crossings, least = landing.spot, _crossings(race.car, landing), inf
        for dice in dice_of_lanes(spot.lanes, lanes):
            # A full field ahead has mostly moved on by the next turn, unless this car cannot move.
            if not landing.steps:
                cost = self._throw(race, dice, rethrows, points)
            else:
                cost = self._plan.turn(crossings, spot, dice, rethrows, points)
            if cost < least:
                least = cost
        return least

    def _throw(self, race: GpRace, dice: int, rethrows: int, points: int) -> float:
        """Return the cost of a throw from where the car stands, as the other cars stand."""
        plan, spot, crossings = self._plan, race.car.spot, race.car.crossings
        cost = plan.turn(crossings, spot, dice, rethrows, points)
        if wrecked := collision_chance(race, spot, dice, race.finishes_at_line(crossings)):
            out = plan.out(crossings, spot)
            escape = plan.turn(crossings, spot, dice, rethrows - 1, points) if rethrows else out
            cost += wrecked * (escape + wrecked**rethrows * (out - escape) - cost)
        return cost


def gp_driver(race: GpRace, style: Style, progress: Progress = ignore_progress) -> GpDriver:
    """Return the race's driver of this style, with its plan solved."""
    return GpDriver(_plan_of(race, style).solved(progress))


def _ran_badly(training: Training) -> bool:
    ranked = [run.car for run in training.ranking()]
    return ranked.index(training.turn) > len(ranked) / 2


def _own_rethrows(car: GpCar) -> int:
    """Return the re-throws that the driver can count on, since stablemates share one stock."""
    shared = car.stable.shared_rethrows
    return car.rethrows if shared < 2 else car.rethrows - shared + ceil(shared / car.stable.racing)


def _crossings(car: GpCar, landing: Landing) -> int:
    return car.crossings + (landing.steps >= car.spot.to_line)


def _cached_plan(race: GpRace, style: Style) -> GpPlan:
    return plan_for(race.setup, OUT_PENALTY[style])


_plan_of = per_race(_cached_plan, gp_memory)
