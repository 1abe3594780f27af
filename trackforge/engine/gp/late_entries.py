"""Changing the entry list while cars are still on their first training runs."""

from trackforge.engine.gp.actions import GpSetup, Repeat, SendOut
from trackforge.engine.gp.race import GpRace


def with_runs_kept(race: GpRace, setup: GpSetup) -> GpRace | None:
    """Return a race of this setup with the training runs so far, or None if they cannot stand.

    The list closes with the first answer about a repeat, since by then all must have trained (G8).
    A latecomer whose turn has passed runs next.
    """
    is_closed = any(isinstance(action, Repeat) for action in race.actions)
    if is_closed or not (race.training and setup.training):
        return None
    names = {car.number: car.name for car in race.setup.entrants}
    staying = {car.number for car in setup.entrants if names.get(car.number) == car.name}
    before, after = GpRace(race.setup), GpRace(setup)
    for action in race.actions:
        if not isinstance(action, SendOut):
            if before.turn not in staying:
                return None
            if after.turn != before.turn:
                after.apply(SendOut(before.turn))
            after.apply(action)
        before.apply(action)
    return after
