"""Where a field lies, told by what a neutral board has: its corners and the line laid on it."""

from typing import NamedTuple

from trackforge.base.i18n import _, pgettext
from trackforge.base.wording import corner_title
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot, Zone


class _Bearing(NamedTuple):
    corner: int | None
    """None for the line."""
    fields: int
    """Fields after the landmark's end, or before its beginning if negative."""


def landmark(spot: Spot, course: GpCourse) -> str:
    """Return a field's place in short, such as "Hairpin −3"."""
    if spot.corner:
        short = {
            Zone.ROAD: "{corner} {field}",
            Zone.BRAKE: pgettext("B for brake zone", "{corner} B{field}"),
            Zone.RETURN: pgettext("R for return lane", "{corner} R{field}"),
        }[spot.zone]
        mark = _title(spot.corner, course)
        if spot.zone is Zone.ROAD:
            mark += ":"
        return short.format(corner=mark, field=_field_within(spot, course))
    corner, fields = _bearing(spot, course)
    return f"{_title(corner, course)} {'+' if fields > 0 else '−'}{abs(fields)}"


def landmark_sentence(spot: Spot, course: GpCourse) -> str:
    if spot.corner:
        message = {
            Zone.ROAD: _("{landmark}: field {field} of the corner."),
            Zone.BRAKE: _("{landmark}: field {field} of the brake zone."),
            Zone.RETURN: _("{landmark}: field {field} of the return lane."),
        }[spot.zone]
        field = _field_within(spot, course)
        return message.format(landmark=_title(spot.corner, course), field=field)
    corner, fields = _bearing(spot, course)
    if fields > 0:
        message = _("{landmark}: field {field} after it.")
    else:
        message = _("{landmark}: field {field} before it.")
    return message.format(landmark=_title(corner, course), field=abs(fields))


def _title(corner: int | None, course: GpCourse) -> str:
    if corner is None:
        return pgettext("the start and finish line", "Line")
    return corner_title(corner, course.corners[corner - 1].name)


def _field_within(spot: Spot, course: GpCourse) -> int:
    assert spot.corner
    return spot.field - (course.corners[spot.corner - 1].first if spot.zone is Zone.ROAD else 0)


def _bearing(spot: Spot, course: GpCourse) -> _Bearing:
    """Count from the nearest landmark. Of two as near, the one ahead matters more to a driver."""
    index = spot.field - 1
    bearings = [
        _Bearing(number, index - (corner.first if index < corner.first else corner.last))
        for number, corner in enumerate(course.corners, 1)
    ]
    bearings += _Bearing(None, spot.field), _Bearing(None, index - course.lap_length)
    return min(bearings, key=lambda bearing: (abs(bearing.fields), bearing.fields))
