"""The part of a circuit code that describes a GP road: its fields, lanes and paint."""

import re

from trackforge.base.colours import lane_of
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.track.code_steps import (
    LETTERS,
    CodeStep,
    Details,
    FieldLanes,
    field_range,
    usual_row,
)
from trackforge.track.faces import MAX_FIELDS, Way
from trackforge.track.segment import Road, require_lanes

_ONLY_IN_GP = re.compile(r"\[|\b(?:LANES|RED|FIELDS|LINE|PAINT\S*|CORNER|PENALTIES|RETHROWS) ?=")


def has_gp_words(code: str) -> bool:
    return _ONLY_IN_GP.search(code) is not None


def step_of(road: Road, forward: bool) -> CodeStep:
    if forward:
        return CodeStep(road.way, road.colours)
    rows = tuple(row[::-1] for row in reversed(road.colours))
    return CodeStep(road.way.reversed(), rows, red_right=True)


def read_step(way: Way, details: Details) -> CodeStep:
    given = dict(details)
    lanes, red_right = int(given["LANES"]), given["RED"] == "RIGHT"
    fields = int(given.get("FIELDS", way.face.fields))
    require_lanes(lanes)
    require_between(_("The number of fields"), fields, way.face.min_fields, MAX_FIELDS)
    rows = [usual_row(lanes, red_right)] * fields
    for key, value in details:
        if key.startswith("PAINT"):
            for index in field_range(key.removeprefix("PAINT") or f"1-{fields}", fields):
                rows[index] = _row(value, lanes)
    return CodeStep(way, tuple(rows), red_right)


def _row(text: str, lanes: int) -> FieldLanes:
    row = tuple(
        lane_of(*(colour for colour, letter in LETTERS.items() if letter in letters))
        for letters in text.split("/")
    )
    if len(row) != lanes:
        message = _("The paint must give a colour for each of the {lanes} lanes.")
        raise InputError(message.format(lanes=lanes))
    return row
