"""The race log in a player's words. Everything returned is plain text."""

from collections.abc import Callable, Iterable

from trackforge.base.colours import colour_names
from trackforge.base.i18n import N_, _, ngettext
from trackforge.base.wording import corner_mention
from trackforge.course.gp.spots import Spot, Zone
from trackforge.engine.formule.actions import FormuleMove, FormuleSetup
from trackforge.engine.formule.words import describe_move
from trackforge.engine.gp.actions import DieFell, Exclude, GpSetup, OutOfTurn, Skip
from trackforge.engine.gp.race import GpRace
from trackforge.engine.gp.records import (
    GpMove,
    GpPosition,
    JuryRuling,
    LandingReason,
    Substitution,
    TrainingRun,
)
from trackforge.engine.gp.traffic import Landing
from trackforge.engine.race import LogEntry, Race, Result, Setup, Status

_LANDINGS = {
    LandingReason.ROAD: N_("The car reaches field {field}."),
    LandingReason.CORNER: N_("The car stops on field {field}, in {corner}."),
    LandingReason.BRAKE_ZONE: N_("The car runs past {corner}, to field {field} of its brake zone."),
    LandingReason.RETURN_LANE: N_("The car reaches field {field} of the return lane at {corner}."),
    LandingReason.QUEUE: N_("The car queues behind a full field of the return lane at {corner}."),
    LandingReason.FINISH: N_("The car crosses the finish line."),
    LandingReason.OVERSHOOT: N_("The car runs past the brake zone at {corner} and crashes out."),
    LandingReason.COLLISION: N_("The car meets a full field and hits {victim}; both are out."),
    LandingReason.PAST_FULL_FIELD: N_("The car meets a full field too fast and crashes out alone."),
    LandingReason.PENALTY: N_("The car reaches the penalty limit and retires."),
}
_ALONG_BRAKE_ZONE = N_("The car reaches field {field} of the brake zone at {corner}.")
_CALLS = {
    DieFell: N_("{car} drops a die off the table and must throw it again."),
    OutOfTurn: N_("{car} throws out of turn, and the throw is void."),
    Skip: N_("{car} will not throw, and the jury skips the turn."),
    Exclude: N_("{car} is excluded by the jury."),
}
_STATUSES = {
    Status.RACING: N_("racing"),
    Status.FINISHED: N_("finished"),
    Status.CRASHED: N_("crashed"),
    Status.COLLIDED: N_("collided"),
    Status.RETIRED: N_("retired"),
    Status.EXCLUDED: N_("excluded"),
}


def describe(entry: LogEntry, setup: Setup) -> str:
    """One entry of a race's log, in a sentence or a few."""
    car = car_name(entry.car, setup)
    if isinstance(entry, FormuleMove):
        assert isinstance(setup, FormuleSetup)
        return describe_move(entry, car, setup.rules)
    assert isinstance(setup, GpSetup)
    if isinstance(entry, GpMove):
        return " ".join(_gp_move(entry, car, setup))
    if isinstance(entry, JuryRuling):
        return " ".join(_call(entry, car, setup))
    if isinstance(entry, Substitution):
        message = _("{car} starts last, in place of {other}.")
        return message.format(car=car, other=car_name(entry.replaces, setup))
    assert isinstance(entry, TrainingRun)
    return _training_run(entry, car)


def describe_grid(race: Race, index: int) -> str:
    """What training settled, if this entry of the log is the first after it."""
    trained = [
        isinstance(entry, TrainingRun | Substitution)
        for entry in race.log[max(index - 1, 0) : index + 1]
    ]
    if not isinstance(race, GpRace) or trained != [True, False]:
        return ""
    text = _("Training is over. The grid is: {cars}.").format(cars=", ".join(map(str, race.cars)))
    # A car that gave way to a stand-in did qualify, and has had its own sentence.
    qualified = {*race.cars, *(e.replaces for e in race.log if isinstance(e, Substitution))}
    if out := [car.number for car in race.setup.entrants if car.number not in qualified]:
        message = _("Not starting, as no stable loses more than its slowest car: {cars}.")
        text += " " + message.format(cars=", ".join(car_name(car, race.setup) for car in out))
    return text


def describe_landing(landing: Landing, start: Spot, setup: GpSetup) -> str:
    """Where a throw that is not yet accepted would end, and why."""
    spot = landing.spot
    return _landing(landing.reason, start.zone, spot.field, spot.corner, landing.victim, setup)


def describe_result(result: Result, setup: Setup) -> str:
    message = ngettext("{car}: {status}, {laps} lap", "{car}: {status}, {laps} laps", result.laps)
    car, status = car_name(result.car, setup), status_name(result.status)
    return f"{result.place or '–'}. " + message.format(car=car, status=status, laps=result.laps)


def car_name(number: int, setup: Setup, shorten: Callable[[str], str] = str) -> str:
    """`shorten` is given the driver's name alone, so it cannot cut into the number."""
    name = next(entrant.name for entrant in setup.entrants if entrant.number == number)
    return (_("{name} (car {number})") if name else _("Car {number}")).format(
        name=shorten(name), number=number
    )


def status_name(status: Status) -> str:
    return _(_STATUSES[status])


def _gp_move(move: GpMove, car: str, setup: GpSetup) -> Iterable[str]:
    if move.taken_back:
        message = _("{car} takes back {earlier} and throws {dice}.")
    else:
        message = _("{car} throws {dice}.")
    yield message.format(car=car, earlier=_throws(move.taken_back), dice=_throws([move.dice]))
    if move.distance != sum(move.dice):
        yield _("Three equal dice make it {distance}.").format(distance=move.distance)
    if max(move.dice) == 1:
        yield _points(move.penalty)
    field = move.end.field if move.end else 0
    yield _landing(move.reason, move.start.zone, field, move.corner, move.victim, setup)
    if move.end:
        yield from _pit_stop_and_lane(move, move.end)


def _pit_stop_and_lane(move: GpMove, end: GpPosition) -> Iterable[str]:
    if move.pit_die:
        yield _("It makes its pit stop, and the die shows {die}.").format(die=move.pit_die)
    elif move.pitted and end.zone is Zone.ROAD:
        yield _("It makes its pit stop, and the die falls off the table.")
    elif move.pitted:
        yield _("That counts as its pit stop.")
    if end.zone is Zone.ROAD:
        yield _("Its lane is {colours}.").format(colours=colour_names(end.colours))


def _landing(
    reason: LandingReason,
    start: Zone,
    field: int,
    corner: int | None,
    victim: int | None,
    setup: GpSetup,
) -> str:
    along = reason is LandingReason.BRAKE_ZONE and start is Zone.BRAKE
    return _(_ALONG_BRAKE_ZONE if along else _LANDINGS[reason]).format(
        field=field,
        corner=corner_mention(corner, setup.course.corners[corner - 1].name) if corner else "",
        victim=car_name(victim, setup) if victim else "",
    )


def _call(entry: JuryRuling, car: str, setup: GpSetup) -> Iterable[str]:
    yield _(_CALLS[type(entry.call)]).format(car=car)
    if isinstance(entry.call, DieFell | OutOfTurn):
        yield _points(entry.penalty)
        if entry.out:
            yield _(_LANDINGS[LandingReason.PENALTY])
    for mate in entry.out:
        if mate != entry.car:
            yield _("{car} is excluded with the stable.").format(car=car_name(mate, setup))


def _training_run(run: TrainingRun, car: str) -> str:
    if run.repeat:
        message = _("{car} pays to repeat the training run and throws {dice}: {distance} in all.")
    else:
        message = _("{car} trains and throws {dice}: {distance} in all.")
    return message.format(car=car, dice=_throws(run.throws), distance=run.distance)


def _points(points: int) -> str:
    return ngettext(
        "The driver now has {count} penalty point.",
        "The driver now has {count} penalty points.",
        points,
    ).format(count=points)


def _throws(throws: Iterable[tuple[int, ...]]) -> str:
    return ", ".join("+".join(map(str, dice)) for dice in throws)
