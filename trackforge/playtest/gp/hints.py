"""The GP driver's choice, explained to a player."""

from collections.abc import Iterator

from trackforge.base.colours import colour_names
from trackforge.base.i18n import _, ngettext
from trackforge.base.style import Style
from trackforge.engine import GpRace, words
from trackforge.engine.gp.actions import Accept, GpAction, Repeat, Rethrow, TakeDice, TakeLane
from trackforge.engine.gp.outlook import Outlook, lane_choices, outlook
from trackforge.engine.gp.records import GpOutcome
from trackforge.playtest.estimates import percent
from trackforge.playtest.game import Hint
from trackforge.playtest.gp.corners import gp_corners
from trackforge.playtest.gp.driver import gp_driver


def gp_hint(race: GpRace, style: Style) -> Hint:
    action = gp_driver(race, style).decide(race)
    return Hint(action, " ".join(_advice(race, action)))


def _advice(race: GpRace, action: GpAction) -> Iterator[str]:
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
            corner=gp_corners(race.setup.course)[ahead.corner - 1].name,
            stop=percent(odds.corner),
            crash=percent(odds.crash),
        )
    if ahead.collision:
        message = _("As the cars stand now, the chance of a wreck at a full field is {chance}.")
        yield message.format(chance=percent(ahead.collision))
