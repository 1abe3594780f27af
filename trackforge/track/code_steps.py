"""One step of a circuit code, which is the part that each game reads in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from trackforge.base.colours import Lane, LaneColour
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.track.faces import PerLane, Way
from trackforge.track.segment import DEFAULT_LANE_COLOURS

Details = Sequence[tuple[str, str]]
"""A token's details, such as `FIELDS=6`, as keys and values in the order written."""
LETTERS = {LaneColour.RED: "R", LaneColour.WHITE: "W", LaneColour.BLUE: "B"}
FieldLanes = tuple[Lane, ...]
"""The lanes of one field, from the driver's left."""


class CodeStep(NamedTuple):
    """One token with its details: what is printed on one road."""

    way: Way
    rows: tuple[FieldLanes, ...] = ()
    """The fields in driving order, in a game that has fields."""
    red_right: bool = False
    """Whether a road with fields is driven against the way that it was laid."""
    speeds: PerLane | None = None
    """The safe speeds, where they are not the face's."""

    @property
    def lanes(self) -> int:
        return len(self.rows[0])

    @property
    def painted(self) -> list[tuple[int, FieldLanes]]:
        """Return the index and the lanes of each field that is not in the usual colours."""
        usual = usual_row(self.lanes, self.red_right) if self.rows else ()
        return [(index, row) for index, row in enumerate(self.rows) if row != usual]


def usual_row(lanes: int, red_right: bool) -> FieldLanes:
    return DEFAULT_LANE_COLOURS[lanes][:: -1 if red_right else 1]


def field_range(text: str, fields: int) -> range:
    """Return the indices of the fields that “3” or “2-5” names."""
    numbers = [int(number) for number in text.split("-")]
    require_between(_("A field's number"), numbers[0], 1, fields)
    require_between(_("A field's number"), numbers[-1], numbers[0], fields)
    return range(numbers[0] - 1, numbers[-1])
