"""Correcting an earlier turn of a race, and playing the later turns again as far as they hold.

A correction can change the order of play, so later turns are kept by car and round, and each is
played when its car's turn comes.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trackforge.base.errors import RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.engine import words
from trackforge.engine.games import GAME_ENGINES
from trackforge.engine.race import Action, Correction, Race, RecordedTurn, Throw


class Resumed(NamedTuple):
    """A race that has taken all the kept turns that it could, and the turns that are left."""

    race: Race
    kept: tuple[RecordedTurn, ...]


class Obstacle(NamedTuple):
    """The reason why a race cannot take its next kept turn."""

    turn: RecordedTurn | None
    """The turn that does not hold, or None if the car that must move needs one entered."""
    reason: str


class _Located(NamedTuple):
    """A turn with its place in the race's actions and log."""

    turn: RecordedTurn
    start: int
    entry: int | None
    """The log entry that completes it, if one does."""
    is_complete: bool


def turn_at(race: Race, entry: int) -> RecordedTurn | None:
    """Return the turn that this entry of the log tells of, or None if it is a jury's call."""
    turns = (found.turn for found in _split(race) if found.entry == entry)
    return next((turn for turn in turns if not turn.is_call), None)


def reopen(race: Race, entry: int, kept: Sequence[RecordedTurn] = ()) -> Resumed:
    """Go back to the start of a log entry's turn, note the correction, and keep the later turns."""
    found = _split(race)
    located = next(each for each in found if each.entry == entry)
    turn = located.turn
    later = [each.turn for each in found if each.start > located.start]
    earlier = [action for action in turn.actions if isinstance(action, Correction)]
    notes = [*earlier, Correction(turn.throws, turn.lane)]
    past = race.replay(race.setup, [*race.actions[: located.start], *notes])
    begun = {each.key for each in later}
    return Resumed(past, (*later, *(t for t in waiting(race, kept) if t.key not in begun)))


def correct(
    race: Race,
    entry: int,
    throws: Sequence[tuple[int, ...]],
    lane: int | None,
    kept: Sequence[RecordedTurn] = (),
) -> Resumed:
    """Give a log entry's turn other dice or another lane, and play on while the later turns hold.

    `throws` replace those of the turn, one for one. A `RuleError` says why they cannot.
    """
    turn = turn_at(race, entry)
    if turn is None:
        raise RuleError(_("Only a move or a training run can be corrected."))
    dice = iter(throws)
    actions = tuple(
        Throw(next(dice)) if isinstance(action, Throw) else action
        for action in turn.actions
        if not isinstance(action, Correction)
    )
    past, later = reopen(race, entry, kept)
    lane_is_new = lane != turn.lane
    mended = replace(turn, actions=actions, lane=lane, chose_lane=lane_is_new)
    known = len(past.actions)
    try:
        _play(past, mended)
    except RuleError as error:
        # Once the new dice are in, they may well need another choice, which the race asks for.
        thrown = sum(isinstance(action, Throw) for action in past.actions[known:])
        is_short = past.turn == turn.car and past.round == turn.round and past.dice_due
        if is_short and thrown < len(throws) and len(throws[thrown]) != past.dice_due:
            raise RuleError(_dice_needed(past.dice_due, thrown, len(throws))) from error
        if lane_is_new or is_short or mended.throws[thrown:] != turn.throws[thrown:]:
            raise
    return resume(past, later)


def _dice_needed(dice: int, index: int, throws: int) -> str:
    if throws == 1:
        message = ngettext("The throw needs {count} die.", "The throw needs {count} dice.", dice)
    else:
        message = ngettext(
            "Throw {number} needs {count} die.", "Throw {number} needs {count} dice.", dice
        )
    return message.format(number=index + 1, count=dice)


def is_unfinished(race: Race) -> bool:
    """Tell whether a turn has been begun and not completed."""
    return any(not each.is_complete and each.turn.is_begun for each in _split(race)[-1:])


def waiting(race: Race, kept: Sequence[RecordedTurn]) -> tuple[RecordedTurn, ...]:
    """Return the kept turns, without those that have been entered afresh."""
    if not kept:
        return ()
    played = {each.turn.key for each in _split(race) if each.is_complete and not each.turn.is_call}
    return tuple(turn for turn in kept if turn.key not in played)


def resume(race: Race, kept: Sequence[RecordedTurn]) -> Resumed:
    """Play kept turns on a copy of the race, up to the first that does not hold."""
    return _resume(race, kept)[0]


def obstacle(race: Race, kept: Sequence[RecordedTurn]) -> Obstacle | None:
    """Say why not even one kept turn can be played now, or return None if one can."""
    resumed, found = _resume(race, kept, most=1)
    return found if len(resumed.race.actions) == len(race.actions) else None


def _resume(
    race: Race, kept: Sequence[RecordedTurn], most: int | None = None
) -> tuple[Resumed, Obstacle | None]:
    left, found = list(waiting(race, kept)), None
    begun = is_unfinished(race)
    race = race.replay(race.setup, race.actions)
    for _count in range(most or len(left)):
        if not left:
            break
        turn = _next_turn(race, left)
        if turn is None or (begun and not turn.is_call):
            found = Obstacle(None, words.describe_unfinished(race) if begun else "")
            break
        known = len(race.actions)
        try:
            _require_holds(race, turn)
        except RuleError as error:
            race, found = race.replay(race.setup, race.actions[:known]), Obstacle(turn, str(error))
            break
        left.remove(turn)
    return Resumed(race, tuple(left)), found


def _next_turn(race: Race, left: list[RecordedTurn]) -> RecordedTurn | None:
    """Return the oldest turn if it waits for no other car, or else the next of the car on turn."""
    oldest = left[0]
    if oldest.is_call or _is_past(race, oldest):
        return oldest
    own = next((turn for turn in left if turn.car == race.turn), None)
    return own if own and own.round <= race.round else None


def _is_past(race: Race, turn: RecordedTurn) -> bool:
    car = race.cars.get(turn.car)
    is_gone = bool(race.cars) and (car is None or car.position is None)
    return race.over or is_gone or turn.round < race.round


def _require_holds(race: Race, turn: RecordedTurn) -> None:
    if not turn.is_call and _is_past(race, turn):
        raise RuleError(_("The car no longer has that turn."))
    entries = len(race.log)
    _play(race, turn)
    engine = GAME_ENGINES[race.game]
    if not turn.wrecked and any(map(engine.is_wreck, race.log[entries:])):
        raise RuleError(_("It would now put the car out."))


def _play(race: Race, turn: RecordedTurn) -> None:
    engine, entries = GAME_ENGINES[race.game], len(race.log)
    for action in engine.actions_again(race, turn):
        if not turn.is_call and any(map(engine.ends_turn, race.log[entries:])):
            raise RuleError(_("The move now ends before all its dice are thrown."))
        race.apply(action)


def _split(race: Race) -> list[_Located]:
    """Divide a race's actions into turns. A call that names another car stands by itself."""
    engine, again = GAME_ENGINES[race.game], race.replay(race.setup, ())
    found: list[_Located] = []
    counts: Counter[tuple[int, int]] = Counter()
    actions: list[Action] = []
    start = 0
    for index, action in enumerate(race.actions):
        car, number, named = again.turn, again.round, getattr(action, "car", None)
        entry = again.apply(action)
        if named is not None and not (actions and named == car):
            found.append(_Located(RecordedTurn(named, number, None, (action,)), index, None, True))
            if (again.turn, again.round) != (car, number):
                actions = []
            continue
        start = start if actions else index
        actions.append(action)
        told = entry is not None and engine.ends_turn(entry)
        if told or again.over or (again.turn, again.round) != (car, number):
            turn = RecordedTurn(car, number, counts[car, number], tuple(actions))
            if entry is not None:
                turn = engine.with_ending(turn, entry)
            found.append(_Located(turn, start, len(again.log) - 1 if told else None, True))
            counts[car, number] += 1
            actions = []
    if actions:
        turn = RecordedTurn(again.turn, again.round, counts[again.turn, again.round], (*actions,))
        found.append(_Located(turn, start, None, False))
    return found
