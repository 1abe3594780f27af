"""The changes of shape after which a circuit is still closed, and has no new error."""

from trackforge.assist.reshaping.actions import (
    add_chicane,
    add_hairpin,
    can_shorten,
    insert_closed,
    is_on_bend,
    is_on_chicane,
    is_on_straight,
    lengthen,
    shorten,
    take_bend_out,
    take_chicane_out,
)
from trackforge.assist.reshaping.dragging import RoadDrag
from trackforge.assist.reshaping.redrawing import redraw
from trackforge.assist.reshaping.refusals import RefusalReason, ReshapeError

__all__ = [
    "RefusalReason",
    "ReshapeError",
    "RoadDrag",
    "add_chicane",
    "add_hairpin",
    "can_shorten",
    "insert_closed",
    "is_on_bend",
    "is_on_chicane",
    "is_on_straight",
    "lengthen",
    "redraw",
    "shorten",
    "take_bend_out",
    "take_chicane_out",
]
