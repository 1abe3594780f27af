"""What a computer driver would do in a player's place, and why."""

from trackforge.base.style import Style
from trackforge.engine.race import Race
from trackforge.playtest.game import Hint
from trackforge.playtest.games import GAME_PLAYTESTS


def hint(race: Race, style: Style = Style.BALANCED) -> Hint | None:
    """Return advice for the car whose turn it is, or None if no driver has to decide.

    The first hint on a course solves it, which takes a while.
    """
    if race.over or race.dice_due:
        return None
    return GAME_PLAYTESTS[race.game].hint(race, style)
