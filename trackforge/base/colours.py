"""The colours that lanes are painted in, and the dice that each gives."""

from enum import StrEnum
from functools import cached_property

from trackforge.base.i18n import _


class LaneColour(StrEnum):
    """A colour of a lane, which sets how many dice a car throws from it."""

    RED = "red"
    WHITE = "white"
    BLUE = "blue"

    @cached_property
    def dice(self) -> int:
        """How many dice a car throws from this colour (G2)."""
        return _DICE[self]


_DICE = {LaneColour.RED: 3, LaneColour.WHITE: 2, LaneColour.BLUE: 1}

Lane = tuple[LaneColour, ...]
"""The colours of one lane of one field, fastest first."""


def lane_of(*colours: LaneColour) -> Lane:
    return tuple(colour for colour in LaneColour if colour in colours)


def colour_names(lane: Lane) -> str:
    names = {LaneColour.RED: _("red"), LaneColour.WHITE: _("white"), LaneColour.BLUE: _("blue")}
    return "/".join(names[colour] for colour in lane)


def fastest_first(lanes: tuple[Lane, ...]) -> list[int]:
    """Order a field's lane indices by fastest colour, then slowest, then from the left (G2)."""
    return sorted(range(len(lanes)), key=lambda i: (-lanes[i][0].dice, -lanes[i][-1].dice))
