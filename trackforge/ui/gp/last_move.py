"""The move that was just made, and the other ways in which its throw could have been taken."""

from collections.abc import Iterator
from typing import NamedTuple

from trackforge.engine import GpRace
from trackforge.engine.gp.actions import Accept, GpAction, Rethrow, TakeLane
from trackforge.engine.gp.outlook import lane_choices
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import GpMove
from trackforge.engine.gp.traffic import Landing
from trackforge.ui.gp.likely import likely_lane


class LastMove(NamedTuple):
    """An accepted throw that can still be changed, as the next has not been thrown (G21)."""

    car: int
    move: GpMove | None
    """None while its pit-stop die is due."""
    landing: Landing
    accepted_at: int
    """The index of its `Accept` among the race's actions."""
    lanes: tuple[int, ...]
    """Those that the driver could choose from."""
    accept: Accept
    others: tuple[GpAction, ...]
    """What the driver could do in place of `accept`."""
    rethrows: int


def last_move(race: GpRace) -> LastMove | None:
    move = race.log[-1] if race.log and not race.is_mid_move else None
    if not isinstance(move, GpMove):
        if race.phase is not Phase.PIT_THROW or not isinstance(race.actions[-1], Accept):
            return None
        move = None
    actions = race.actions
    at = next(at for at in reversed(range(len(actions))) if isinstance(actions[at], Accept))
    past, accept = race.replay(race.setup, actions[:at]), actions[at]
    assert isinstance(accept, Accept)
    car, rethrows, landing = past.turn, past.car.rethrows, past.preview(accept)
    others = tuple(action for action in past.legal_actions() if action != accept)
    lanes: tuple[int, ...] = ()
    for action in actions[at:]:
        if isinstance(action, TakeLane):
            lanes = tuple(sorted(offer.action.lane for offer in lane_choices(past)))
            break
        if action is not actions[at]:  # The pit-stop die is final, and so is all before it (G19).
            others = ()
        past.apply(action)
    return LastMove(car, move, landing, at, lanes, accept, others, rethrows)


def with_lane(race: GpRace, lane: int) -> list[GpAction]:
    return [*race.actions[:-1], TakeLane(lane)]


def with_decision(race: GpRace, last: LastMove, decision: Accept | Rethrow) -> list[GpAction]:
    past = race.replay(race.setup, [*race.actions[: last.accepted_at], decision])
    return [*past.actions, *likely_lane_action(past)]


def likely_lane_action(race: GpRace) -> Iterator[TakeLane]:
    if race.phase is Phase.LANE and not race.over:
        yield likely_lane(lane_choices(race)).action
