"""The choices that a GP driver most likely makes: the fastest of those least likely to crash."""

from collections.abc import Sequence

from trackforge.engine import GpRace
from trackforge.engine.gp.actions import Accept, TakeDice
from trackforge.engine.gp.outlook import LaneChoice, Outlook, outlook
from trackforge.engine.gp.records import GpOutcome, LandingReason

_WELCOME = LandingReason.ROAD, LandingReason.CORNER, LandingReason.FINISH


def likely_lane(offers: Sequence[LaneChoice]) -> LaneChoice:
    return min(offers, key=lambda offer: _risk(offer.outlooks[-1]))


def likely_dice(race: GpRace) -> int:
    counts = (action.count for action in race.legal_actions() if isinstance(action, TakeDice))
    return min(counts, key=lambda count: _risk(outlook(race, count)))


def likely_accept(race: GpRace) -> Accept | None:
    """Return how the throw on the table is taken, or None if it is likely to be taken back."""
    plain, longer = race.preview().reason.outcome, Accept(fourfold=True)
    if plain is GpOutcome.FINISHED:
        return Accept()
    if longer in race.legal_actions() and race.preview(longer).reason in _WELCOME:
        return longer
    return Accept() if plain is GpOutcome.MOVED or not race.car.rethrows else None


def _risk(ahead: Outlook) -> float:
    return round(ahead.odds.crash if ahead.odds else ahead.collision, 1)
