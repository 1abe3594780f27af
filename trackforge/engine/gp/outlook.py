"""The odds of a driver's next throw, for each choice of lane or dice."""

from typing import NamedTuple

from trackforge.base.colours import Lane
from trackforge.course.gp.spots import Spot
from trackforge.engine.gp.actions import TakeLane
from trackforge.engine.gp.dice import CornerOdds, chance_of_at_least, chances
from trackforge.engine.gp.race import GpRace, Phase
from trackforge.engine.gp.records import GpOutcome, LandingReason


class Outlook(NamedTuple):
    """The odds of the next throw with so many dice."""

    dice: int
    corner: int | None
    """The next corner to stop in; None if there is none before the finish."""
    odds: CornerOdds | None
    """Its chance of a crash includes that of a collision."""
    collision: float
    """The chance of going out by running into a field that other cars now fill."""


class LaneChoice(NamedTuple):
    """A lane that a driver may take, with the odds of the next throw from it."""

    action: TakeLane
    colours: Lane
    outlooks: tuple[Outlook, ...]
    """One for each of the lane's colours."""


def outlook(race: GpRace, dice: int) -> Outlook:
    """Return the odds of one plain throw from where the car stands, or is taking a lane."""
    spot, crossings = race.car.spot, race.car.crossings
    if race.phase is Phase.LANE:
        spot, crossings = race.landing.spot, crossings + (race.landing.steps >= spot.to_line)
    finishing = race.finishes_at_line(crossings)
    collision = collision_chance(race, spot, dice, finishing)
    if spot.next_corner is None:
        return Outlook(dice, None, None, collision)
    corner = race.setup.course.corners[spot.next_corner - 1]
    if finishing and race.spots.road[corner.first].index <= spot.index:
        return Outlook(dice, None, None, collision)
    return Outlook(dice, spot.next_corner, _odds(race, spot, dice, finishing), collision)


def _odds(race: GpRace, spot: Spot, dice: int, finishing: bool) -> CornerOdds:
    short = corner = brake = crash = 0.0
    for total, chance in chances(dice).items():
        landing = race.traffic.landing(spot, total, finishing)
        if landing.reason.outcome is not GpOutcome.MOVED:
            crash += chance
        elif landing.steps < spot.to_corner:
            short += chance
        elif landing.reason is LandingReason.CORNER:
            corner += chance
        else:
            brake += chance
    return CornerOdds(short, corner, brake, crash)


def collision_chance(race: GpRace, spot: Spot, dice: int, finishing: bool) -> float:
    away = race.traffic.to_full_field(spot)
    if away is None:
        return 0.0
    # Every longer throw meets the same field.
    collides = race.traffic.landing(spot, away, finishing).reason is LandingReason.COLLISION
    return chance_of_at_least(dice, away) if collides else 0.0


def lane_choices(race: GpRace) -> list[LaneChoice]:
    """Return the lanes on offer, fastest first. There are none unless a lane is due."""
    choices = []
    for action in race.legal_actions():
        if isinstance(action, TakeLane):
            colours = race.landing.spot.lanes[action.lane - 1]
            outlooks = tuple(outlook(race, colour.dice) for colour in colours)
            choices.append(LaneChoice(action, colours, outlooks))
    return choices
