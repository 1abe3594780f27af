"""A Formule move in a player's words, with the reason for every tyre that it cost."""

from collections.abc import Iterator

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import N_, _, ngettext
from trackforge.engine.formule.actions import CourseArea, FormuleMove, FormuleOutcome

_OUTCOMES = {
    FormuleOutcome.MOVED: N_("{car} drives at {speed} km/h."),
    FormuleOutcome.RETURNED: N_("{car} spends the turn getting back on the track."),
    FormuleOutcome.OFF: N_("{car} goes off the track at {speed} km/h."),
    FormuleOutcome.BLOCKED: N_("{car} is blocked, cannot brake enough and goes off the track."),
    FormuleOutcome.WAITED: N_("{car} waits, because the way is blocked."),
    FormuleOutcome.PITTED: N_("{car} turns into the pits."),
    FormuleOutcome.FINISHED: N_("{car} crosses the finish line at {speed} km/h."),
}


def describe_move(move: FormuleMove, car: str, rules: FormuleRules) -> str:
    """Say what happened, and then each payment in the order that it was made."""
    sentences = [_outcome(move).format(car=car, speed=move.speed)]
    unexplained = move.tyres_spent - sum(tyres for _cell, tyres in move.dice_tyres)
    blocked = move.outcome is FormuleOutcome.BLOCKED
    if not blocked and (cost := rules.change_cost(move.speed_before, move.speed)):
        sentences.append(_change_of_speed(move, cost))
        unexplained -= cost
    sentences += _dice(move, rules)
    if unexplained:
        sentences.append(_stop_on_verge(move, unexplained, rules))
    if move.outcome is FormuleOutcome.PITTED:
        message = ngettext("It now has {count} tyre.", "It now has {count} tyres.", move.tyres)
        sentences.append(message.format(count=move.tyres))
    elif move.tyres_spent:
        message = ngettext("{count} tyre is left.", "{count} tyres are left.", move.tyres)
        sentences.append(message.format(count=move.tyres))
    return " ".join(sentences)


def _outcome(move: FormuleMove) -> str:
    if move.outcome is FormuleOutcome.WAITED and move.start.area is CourseArea.VERGE:
        return _("{car} waits on the verge, because another car is in the way.")
    if move.outcome is FormuleOutcome.MOVED and not move.speed:
        return _("{car} brakes to a stop.")
    if move.outcome is FormuleOutcome.MOVED and move.start.area is CourseArea.VERGE:
        return _("{car} leaves the verge at {speed} km/h.")
    if move.outcome is FormuleOutcome.MOVED and move.start.area is CourseArea.PITS:
        return _("{car} leaves the pits at {speed} km/h.")
    return _(_OUTCOMES[move.outcome])


def _change_of_speed(move: FormuleMove, cost: int) -> str:
    if move.speed > move.speed_before:
        message = ngettext(
            "Speeding up from {speed} km/h costs {count} tyre.",
            "Speeding up from {speed} km/h costs {count} tyres.",
            cost,
        )
    else:
        message = ngettext(
            "Braking from {speed} km/h costs {count} tyre.",
            "Braking from {speed} km/h costs {count} tyres.",
            cost,
        )
    return message.format(speed=move.speed_before, count=cost)


def _dice(move: FormuleMove, rules: FormuleRules) -> Iterator[str]:
    if not move.dice:
        return
    message = ngettext(
        "The die for speeding shows {dice}.", "The dice for speeding show {dice}.", len(move.dice)
    )
    yield message.format(dice=", ".join(map(str, move.dice)))
    if taken := sum(tyres for _cell, tyres in move.dice_tyres):
        message = ngettext("Speeding wears {count} tyre.", "Speeding wears {count} tyres.", taken)
        yield message.format(count=taken)
    if move.outcome is FormuleOutcome.OFF:
        if move.dice[-1] in rules.off_faces:
            yield _("A {face} puts the car off.").format(face=move.dice[-1])
        else:
            yield _("The car has too few tyres to pay for the {face}.").format(face=move.dice[-1])


def _stop_on_verge(move: FormuleMove, paid: int, rules: FormuleRules) -> str:
    """A car that goes off pays for braking to 0, or all that it has (F10, F11)."""
    speed = move.speed or move.speed_before
    if paid < rules.change_cost(speed, 0):
        message = _("Stopping on the verge from {speed} km/h takes all its remaining tyres.")
    else:
        message = ngettext(
            "Stopping on the verge from {speed} km/h costs {count} tyre.",
            "Stopping on the verge from {speed} km/h costs {count} tyres.",
            paid,
        )
    return message.format(speed=speed, count=paid)
