"""Why a driver's re-throws are not simply the sponsor's figure (G22)."""

from trackforge.base.i18n import _
from trackforge.base.terms import ASSUMED_STARTERS
from trackforge.engine import GpRace


def explain_stable(race: GpRace, car: int) -> str:
    """Say why the car's stable began with another number than the sponsor's, if it did."""
    stable = race.cars[car].stable
    starters = [number for number, mate in race.cars.items() if mate.stable is stable]
    figure, sentences = race.setup.terms.stable_rethrows, []
    if len(starters) != ASSUMED_STARTERS:
        message = _(
            "The sponsor's {figure} re-throws are for a stable of 3 starters. "
            "This one has {starters}, so it began with {count}."
        )
        count = figure + len(starters) - ASSUMED_STARTERS
        sentences.append(message.format(figure=figure, starters=len(starters), count=count))
    if race.setup.previous_winner in starters and race.rules.winner_rethrows:
        message = _("Car {car} won the last GP, and got {count} more for itself.")
        winner = race.setup.previous_winner
        sentences.append(message.format(car=winner, count=race.rules.winner_rethrows))
    return " ".join(sentences)


def explain_driver(race: GpRace, car: int) -> str:
    """Say whose the re-throws are that a driver may use."""
    state = race.cars[car]
    stable = state.stable
    mates = (mate for mate in race.cars.values() if mate.stable is stable and mate is not state)
    return _("Re-throws: {own} own, {shared} shared, {reserved} reserved for stablemates.").format(
        own=state.rethrows - stable.shared_rethrows,
        shared=stable.shared_rethrows,
        reserved=sum(mate.reserved_rethrows for mate in mates),
    )
