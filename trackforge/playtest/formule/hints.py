"""The Formule driver's choice, explained to a player."""

from collections.abc import Iterator
from dataclasses import dataclass

from trackforge.base.i18n import _, ngettext
from trackforge.base.style import Style
from trackforge.engine import FormuleRace
from trackforge.engine.formule.paths import CellPath, PathEnding
from trackforge.playtest.estimates import percent
from trackforge.playtest.formule.driver import FormuleDriver, RatedMove, formule_driver
from trackforge.playtest.game import Hint

_MIN_SHOWN_LOSS = 0.05
"""A smaller loss in turns would read as 0.0."""


@dataclass(frozen=True)
class FormuleHint(Hint):
    """A hint that may point at a path on the board."""

    path: CellPath | None = None
    """The path that is meant, even while the speed is still to be set."""


def formule_hint(race: FormuleRace, style: Style) -> FormuleHint:
    driver = formule_driver(race, style)
    action = driver.decide(race)
    if race.returning and race.stuck:
        return FormuleHint(action, _("Wait: another car stands on the cell beside this one."))
    if race.returning:
        return FormuleHint(action, _("Return to the track: the car can do nothing else this turn."))
    choice = driver.best_move(race)
    if choice is None:
        return FormuleHint(action, _("No path is free at any speed that the car can pay for."))
    if (path := choice.path) is None:
        return FormuleHint(action, _("Brake to a stop: no free path is worth as much."))
    advice = [_("Take the path shown.")] if race.speed else [_set_speed(race, choice.speed)]
    advice += _about_path(race, choice.speed, path)
    if race.speed is None:
        advice += _next_best(race, driver, choice)
    return FormuleHint(action, " ".join(advice), path)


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
            "It takes {count} die for speeding, and the chance of going off is {chance}.",
            "It takes {count} dice for speeding, and the chance of going off is {chance}.",
            dice,
        ).format(count=dice, chance=percent(race.risk(speed, path).off))
    else:
        yield _("It takes no dice for speeding.")


def _next_best(race: FormuleRace, driver: FormuleDriver, choice: RatedMove) -> Iterator[str]:
    other = driver.best_move(race, excluded=choice.speed)
    if other is None:
        yield _("No other speed is open.")
    elif (loss := other.turns - choice.turns) < _MIN_SHOWN_LOSS:
        yield _("{speed} km/h is about as good.").format(speed=other.speed)
    else:
        message = _("The next best speed, {speed} km/h, loses about {turns:.1f} turns on average.")
        yield message.format(speed=other.speed, turns=loss)
