"""What a computer driver would do in a player's place, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from trackforge.base.colours import colour_names
from trackforge.base.i18n import _, ngettext
from trackforge.base.style import Style
from trackforge.engine import FormuleRace, GpRace, words
from trackforge.engine.formule.actions import FormuleAction
from trackforge.engine.formule.paths import CellPath, PathEnding
from trackforge.engine.gp.actions import Accept, GpAction, Repeat, Rethrow, TakeDice, TakeLane
from trackforge.engine.gp.outlook import Outlook, lane_choices, outlook
from trackforge.engine.gp.records import GpOutcome
from trackforge.engine.race import Race
from trackforge.playtest.corners import corners_of
from trackforge.playtest.estimates import percent
from trackforge.playtest.formule.driver import RatedMove, best_move, drive_formule
from trackforge.playtest.gp.driver import drive_gp

_MIN_SHOWN_LOSS = 0.05
"""A smaller loss in turns would read as 0.0."""


class Hint(NamedTuple):
    action: FormuleAction | GpAction
    text: str
    """The advice, then its reason."""
    path: CellPath | None = None
    """In Formule, the path that is meant, even while the speed is still to be set."""


def hint(race: Race, style: Style = Style.BALANCED) -> Hint | None:
    """None when no driver has to decide. The first on a course solves it, which takes a while."""
    if race.over or race.dice_due:
        return None
    if isinstance(race, FormuleRace):
        return _formule_hint(race, style)
    action = drive_gp(race, style)  # type: ignore
    return Hint(action, " ".join(_gp_advice(race, action)))  # type: ignore


def _formule_hint(race: FormuleRace, style: Style) -> Hint:
    action = drive_formule(race, style)
    if race.returning and race.stuck:
        return Hint(action, _("Wait: another car stands on the cell beside this one."))
    if race.returning:
        return Hint(action, _("Return to the track: the car can do nothing else this turn."))
    choice = best_move(race, style)
    if choice is None:
        return Hint(action, _("No path is free at any speed that the car can pay for."))
    if choice.offer is None:
        return Hint(action, _("Brake to a stop: no free path is worth as much."))
    path = race.finder.around(choice.offer, choice.speed, race.others)
    advice = [_("Take the path shown.")] if race.speed else [_set_speed(race, choice.speed)]
    advice += _about_path(race, choice.speed, path)
    if race.speed is None:
        advice += _next_best(race, style, choice)
    return Hint(action, " ".join(advice), path)


def _set_speed(race: FormuleRace, speed: int) -> str:
    cost = race.rules.change_cost(race.car.speed, speed)
    if not cost:
        return _("Drive at {speed} km/h.").format(speed=speed)
    return ngettext(
        "Drive at {speed} km/h, for {count} tyre.",
        "Drive at {speed} km/h, for {count} tyres.",
        cost,
    ).format(speed=speed, count=cost)


def _about_path(race: FormuleRace, speed: int, path: CellPath) -> Iterator[str]:
    if path.ending is PathEnding.PITS:
        yield _("Turn into the pits: new tyres are worth the stop.")
    elif path.ending is PathEnding.FINISH:
        yield _("That reaches the finish.")
    if dice := len(path.throws):
        yield ngettext(
            "It takes {count} die for speeding, with a {chance} chance of going off.",
            "It takes {count} dice for speeding, with a {chance} chance of going off.",
            dice,
        ).format(count=dice, chance=percent(race.risk(speed, path).off))
    else:
        yield _("It takes no dice for speeding.")


def _next_best(race: FormuleRace, style: Style, choice: RatedMove) -> Iterator[str]:
    other = best_move(race, style, excluded=choice.speed)
    if other is None:
        yield _("No other speed is open.")
    elif (loss := other.turns - choice.turns) < _MIN_SHOWN_LOSS:
        yield _("{speed} km/h is about as good.").format(speed=other.speed)
    else:
        message = _("The next best speed, {speed} km/h, loses about {turns:.1f} turns on average.")
        yield message.format(speed=other.speed, turns=loss)


def _gp_advice(race: GpRace, action: GpAction) -> Iterator[str]:
    match action:
        case Accept() | Rethrow():
            yield from _about_throw(race, action)
        case TakeLane():
            lane = next(choice for choice in lane_choices(race) if choice.action == action)
            message = _("Take lane {number} from the left ({colours}).")
            yield message.format(number=action.lane, colours=colour_names(lane.colours))
            for ahead in lane.outlooks:
                yield from _about_outlook(race, ahead)
        case TakeDice(count, pit):
            yield ngettext("Throw {count} die.", "Throw {count} dice.", count).format(count=count)
            if pit:
                yield _("Announce the pit stop, to have it over with.")
            yield from _about_outlook(race, outlook(race, count))
        case Repeat(True):
            yield _("Repeat the run: it ranks in the slower half.")
        case Repeat(False):
            yield _("Keep the run: it ranks in the faster half, and a repeat would stand.")
        case _:
            yield _("Keep the cars that qualified: a stand-in starts last.")


def _about_throw(race: GpRace, action: Accept | Rethrow) -> Iterator[str]:
    landing = race.preview(action) if isinstance(action, Accept) else race.preview()
    where = words.describe_landing(landing, race.car.spot, race.setup)
    fatal = landing.reason.outcome not in (GpOutcome.MOVED, GpOutcome.FINISHED)
    if isinstance(action, Rethrow):
        yield _("Take the throw back. If it stands: {outcome}").format(outcome=where)
        if not fatal:
            yield _("A new throw is likely to gain more than the re-throw is worth later.")
        return
    if action.fourfold:
        yield _("Move four times the number, {count} in all.").format(count=landing.distance)
    else:
        yield _("Accept the throw.")
    yield where
    if not race.car.rethrows:
        yield _("No re-throw is left.")
    elif landing.reason.outcome is not GpOutcome.FINISHED:
        yield _("A re-throw would gain too little here.")


def _about_outlook(race: GpRace, ahead: Outlook) -> Iterator[str]:
    # A full field stops every throw that would overshoot, and has a sentence of its own.
    odds = ahead.odds._replace(crash=0) if ahead.odds and ahead.collision else ahead.odds
    if ahead.corner is None or odds is None or not any(odds[1:]):
        yield ngettext(
            "With {count} die, no corner is within reach.",
            "With {count} dice, no corner is within reach.",
            ahead.dice,
        ).format(count=ahead.dice)
    else:
        yield ngettext(
            "With {count} die, the chance of stopping in {corner} is {stop}, "
            "and of crashing there {crash}.",
            "With {count} dice, the chance of stopping in {corner} is {stop}, "
            "and of crashing there {crash}.",
            ahead.dice,
        ).format(
            count=ahead.dice,
            corner=corners_of(race.setup.course)[ahead.corner - 1].name,
            stop=percent(odds.corner),
            crash=percent(odds.crash),
        )
    if ahead.collision:
        message = _("As the cars stand now, the chance of a wreck at a full field is {chance}.")
        yield message.format(chance=percent(ahead.collision))
