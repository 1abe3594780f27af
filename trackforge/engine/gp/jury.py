"""The effects of the jury's calls at a real table (G20, G24)."""

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.engine.gp.actions import Exclude, JuryCall, OutOfTurn, Skip
from trackforge.engine.gp.traffic import GpCar, GpTraffic
from trackforge.engine.race import Status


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
