"""The effects of the jury's calls at a real table (G20, G24)."""

from trackforge.base.errors import RuleError
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.gp.spots import Spot, SpotTable, Zone
from trackforge.engine.gp.actions import (
    Exclude,
    JuryCall,
    JuryFix,
    OutOfTurn,
    PlaceCar,
    SetPenalty,
    SetRethrows,
    Skip,
)
from trackforge.engine.gp.traffic import GpCar, GpTraffic
from trackforge.engine.race import Status

MAX_RETHROWS = 2 * MAX_TERM_VALUE


def refusal(
    call: OutOfTurn | Exclude, cars: dict[int, GpCar], turn: GpCar, rules: GpRules
) -> str | None:
    """Say why a call that names a car cannot be made, or return None if it can."""
    car = cars.get(call.car)
    if car is None or car.status is not Status.RACING:
        return _("Car {car} is not racing.").format(car=call.car)
    if isinstance(call, OutOfTurn):
        return _("It is this driver's turn.") if car is turn else None
    if car.skips < rules.skips_to_exclude:
        return ngettext(
            "A driver can be excluded only after {count} skipped throw.",
            "A driver can be excluded only after {count} skipped throws.",
            rules.skips_to_exclude,
        ).format(count=rules.skips_to_exclude)
    return None


def enforce(call: JuryCall, car: GpCar, traffic: GpTraffic, limit: int) -> tuple[int, ...]:
    """Carry out a call against a car, and return the numbers of the cars that it puts out."""
    if isinstance(call, Skip):
        car.skips += 1
        return ()
    if isinstance(call, Exclude):
        mates = [mate for mate in traffic.order() if mate.stable is car.stable]
        out, status = mates if call.stable else [car], Status.EXCLUDED
    else:
        car.penalty += 1
        out, status = [car] if car.penalty >= limit else [], Status.RETIRED
    for loser in out:
        traffic.remove(loser, status, loser.spot)
    return tuple(loser.number for loser in out)


def put_right(fix: JuryFix, traffic: GpTraffic, spots: SpotTable, terms: Terms) -> tuple[int, ...]:
    """Make a car's record agree with the table, and return the cars that this puts out."""
    car = traffic.cars.get(fix.car)
    if car is None:
        raise RuleError(_("Car {car} is not racing.").format(car=fix.car))
    if isinstance(fix, PlaceCar):
        _place(fix, car, _spot_of(fix, spots), traffic, terms)
    elif isinstance(fix, SetRethrows):
        _require_count(fix.count, MAX_RETHROWS)
        car.set_rethrows(fix.count)
    else:
        assert isinstance(fix, SetPenalty)
        _require_count(fix.points, terms.penalty_limit)
        car.penalty = fix.points
        if car.position and car.penalty == terms.penalty_limit:
            traffic.remove(car, Status.RETIRED, car.spot)
            return (car.number,)
    return ()


def _require_count(count: int, most: int) -> None:
    if not 0 <= count <= most:
        raise RuleError(_("The number must be from 0 to {most}.").format(most=most))


def _spot_of(place: PlaceCar, spots: SpotTable) -> Spot:
    for spot in spots.every:
        corner = None if spot.zone is Zone.ROAD else spot.corner
        is_named = (spot.zone, spot.field, corner) == (place.zone, place.field, place.corner)
        if is_named and 1 <= place.lane <= len(spot.lanes):
            return spot
    raise RuleError(_("The course has no such field or lane."))


def _place(place: PlaceCar, car: GpCar, spot: Spot, traffic: GpTraffic, terms: Terms) -> None:
    if not 0 <= place.lap <= terms.laps:
        raise RuleError(_("The race has no such lap."))
    if (other := traffic.on(spot).get(place.lane - 1, car)) is not car:
        raise RuleError(_("Car {car} stands in that lane.").format(car=other.number))
    if car.penalty >= terms.penalty_limit:
        raise RuleError(_("The driver is at the penalty limit. Lower the points first."))
    if car.position is None:
        traffic.bring_back(car)
    traffic.put(car, spot, place.lane - 1)
    car.crossings, car.pitted = place.lap, place.pitted
    car.started |= place.lap > 0
