"""A GP's log in a player's words."""

from collections.abc import Iterable

from trackforge.base.colours import colour_names
from trackforge.base.i18n import N_, _, ngettext
from trackforge.base.wording import corner_mention
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot, Zone
from trackforge.engine.game import CarNamer
from trackforge.engine.gp.actions import (
    DieFell,
    Exclude,
    JuryFix,
    OutOfTurn,
    PlaceCar,
    SetPenalty,
    SetRethrows,
    Skip,
    TakeLane,
)
from trackforge.engine.gp.race import GpRace, Phase
from trackforge.engine.gp.records import (
    GpEntry,
    GpMove,
    GpPosition,
    JuryRuling,
    LandingReason,
    Substitution,
    TrainingRun,
)
from trackforge.engine.gp.traffic import Landing
from trackforge.engine.race import throws_text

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
_FIELDS = {
    Zone.ROAD: N_("field {field}"),
    Zone.BRAKE: N_("field {field} of the brake zone at {corner}"),
    Zone.RETURN: N_("field {field} of the return lane at {corner}"),
}
_CALLS = {
    DieFell: N_("{car} drops a die off the table and must throw it again."),
    OutOfTurn: N_("{car} throws out of turn, and the throw is void."),
    Skip: N_("{car} will not throw, and the jury skips the turn."),
    Exclude: N_("{car} is excluded by the jury."),
}


def describe_entry(entry: GpEntry, course: GpCourse, name: CarNamer) -> str:
    car = name(entry.car)
    if isinstance(entry, GpMove):
        return " ".join(_move(entry, course, name))
    if isinstance(entry, JuryRuling):
        return " ".join(_ruling(entry, course, name))
    if isinstance(entry, Substitution):
        message = _("{car} starts last, in place of {other}.")
        return message.format(car=car, other=name(entry.replaces))
    return _training_run(entry, car)


def describe_grid(race: GpRace, index: int, name: CarNamer) -> str:
    """Say what training settled, if this entry of the log is the first after it."""
    trained = [
        isinstance(entry, TrainingRun | Substitution)
        for entry in race.log[max(index - 1, 0) : index + 1]
    ]
    if trained != [True, False]:
        return ""
    text = _("Training is over. The grid is: {cars}.").format(cars=", ".join(map(str, race.cars)))
    if out := [car.number for car in race.setup.entrants if car.number not in race.cars]:
        message = ngettext("{cars} does not start.", "{cars} do not start.", len(out))
        text += " " + message.format(cars=", ".join(map(name, out)))
        text += " " + _("No stable loses more than one car.")
    return text


def describe_need(race: GpRace) -> str:
    """Say what the move under way needs, and why a correction could not keep its lane."""
    own = (each.first for each in race.corrections if each.entry == len(race.log))
    lane = next((first.lane for first in own if first.lane), None)
    if race.phase is Phase.LANE and lane and TakeLane(lane) not in race.legal_actions():
        message = _("With {dice}, lane {lane} is taken or not allowed. Choose another.")
        return message.format(dice=throws_text([race.dice]), lane=lane)
    return race.awaited


def describe_landing(landing: Landing, start: Spot, course: GpCourse, name: CarNamer) -> str:
    """Say where a throw that is not yet accepted would end, and why."""
    spot = landing.spot
    return _landing(
        landing.reason, start.zone, spot.field, spot.corner, landing.victim, course, name
    )


def _move(move: GpMove, course: GpCourse, name: CarNamer) -> Iterable[str]:
    car = name(move.car)
    if move.taken_back:
        message = _("{car} takes back {earlier} and throws {dice}.")
    else:
        message = _("{car} throws {dice}.")
    yield message.format(
        car=car, earlier=throws_text(move.taken_back), dice=throws_text([move.dice])
    )
    if move.distance != sum(move.dice):
        yield _("Three equal dice make it {distance}.").format(distance=move.distance)
    if max(move.dice) == 1:
        yield _points(move.penalty)
    field = move.end.field if move.end else 0
    yield _landing(move.reason, move.start.zone, field, move.corner, move.victim, course, name)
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
    course: GpCourse,
    name: CarNamer,
) -> str:
    along = reason is LandingReason.BRAKE_ZONE and start is Zone.BRAKE
    return _(_ALONG_BRAKE_ZONE if along else _LANDINGS[reason]).format(
        field=field,
        corner=corner_mention(corner, course.corners[corner - 1].name) if corner else "",
        victim=name(victim) if victim else "",
    )


def field_name(zone: Zone, field: int, corner: int | None, course: GpCourse) -> str:
    mention = corner_mention(corner, course.corners[corner - 1].name) if corner else ""
    return _(_FIELDS[zone]).format(field=field, corner=mention)


def _fix(fix: JuryFix, course: GpCourse, car: str) -> str:
    if isinstance(fix, SetPenalty):
        message = _("{car}: the jury sets the penalty points to {count}.")
        return message.format(car=car, count=fix.points)
    if isinstance(fix, SetRethrows):
        message = _("{car}: the jury sets the re-throws left to {count}.")
        return message.format(car=car, count=fix.count)
    assert isinstance(fix, PlaceCar)
    text = _("{car}: the jury puts the car on {field}, lane {lane}.").format(
        car=car, field=field_name(fix.zone, fix.field, fix.corner, course), lane=fix.lane
    )
    if not fix.lap:
        return text
    if fix.pitted:
        return text + " " + _("It is on lap {lap}, after its pit stop.").format(lap=fix.lap)
    return text + " " + _("It is on lap {lap}, with no pit stop yet.").format(lap=fix.lap)


def _ruling(entry: JuryRuling, course: GpCourse, name: CarNamer) -> Iterable[str]:
    if isinstance(entry.call, JuryFix):
        yield _fix(entry.call, course, name(entry.car))
    else:
        yield _(_CALLS[type(entry.call)]).format(car=name(entry.car))
    if isinstance(entry.call, DieFell | OutOfTurn):
        yield _points(entry.penalty)
    if entry.out and not isinstance(entry.call, Exclude):
        yield _(_LANDINGS[LandingReason.PENALTY])
    for mate in entry.out:
        if mate != entry.car:
            yield _("{car} is excluded with the stable.").format(car=name(mate))


def _training_run(run: TrainingRun, car: str) -> str:
    if run.repeat:
        message = _("{car} pays to repeat the training run and throws {dice}: {distance} in all.")
    else:
        message = _("{car} trains and throws {dice}: {distance} in all.")
    return message.format(car=car, dice=throws_text(run.throws), distance=run.distance)


def _points(points: int) -> str:
    return ngettext(
        "The driver now has {count} penalty point.",
        "The driver now has {count} penalty points.",
        points,
    ).format(count=points)
