"""Playing a recorded GP turn again, in a race that a correction has changed."""

from collections.abc import Iterator
from dataclasses import replace

from trackforge.base.errors import RuleError
from trackforge.base.i18n import _
from trackforge.course.gp.spots import Zone
from trackforge.engine.gp.actions import DieFell, TakeDice, TakeLane
from trackforge.engine.gp.race import GpRace, Phase
from trackforge.engine.gp.records import GpMove
from trackforge.engine.race import Action, LogEntry, RecordedTurn, Throw


def with_lane(turn: RecordedTurn, entry: LogEntry) -> RecordedTurn:
    if not isinstance(entry, GpMove) or not entry.end or entry.end.zone is not Zone.ROAD:
        return turn
    return replace(turn, lane=entry.end.lane, chose_lane=isinstance(turn.actions[-1], TakeLane))


def actions_again(race: GpRace, turn: RecordedTurn) -> Iterator[Action]:
    """Yield a turn's actions, each of which must be applied before the next is asked for.

    A step that offers no choice leaves no action, so the number of dice and the lane are named
    wherever the race now asks for them.
    """
    take = next((action for action in turn.actions if isinstance(action, TakeDice)), None)
    count = len(turn.throws[0]) if turn.throws else take.count if take else None
    entries = len(race.log)
    for action in turn.actions:
        needs_dice = isinstance(action, TakeDice | Throw | DieFell)
        if needs_dice and race.phase is Phase.TAKE_DICE and not race.over:
            choices = [choice for choice in race.legal_actions() if isinstance(choice, TakeDice)]
            pit = bool(take and take.pit) and any(choice.pit for choice in choices)
            yield TakeDice(count or choices[0].count, pit)
        if not isinstance(action, TakeDice | TakeLane):
            yield action
    move = next((entry for entry in race.log[entries:] if isinstance(entry, GpMove)), None)
    if move is None:
        if race.phase is Phase.LANE and turn.lane:
            yield TakeLane(turn.lane)
    elif turn.chose_lane and move.end and move.end.zone is Zone.ROAD and move.end.lane != turn.lane:
        raise RuleError(_("That lane is taken, or the throw does not allow it."))
