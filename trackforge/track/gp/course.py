"""The course that the engine races on, built from a GP lap."""

from trackforge.base.colours import Lane
from trackforge.course.gp.course import GpCorner, GpCourse
from trackforge.track.lap import Lap
from trackforge.track.marks import Field
from trackforge.track.model import Track


def gp_course(lap: Lap) -> GpCourse:
    corners = (
        GpCorner(
            first=lap.position_of[corner.fields[0]],
            last=lap.position_of[corner.fields[-1]],
            brake_zone=corner.brake_zone,
            return_lane=corner.return_lane,
            name=corner.name,
        )
        for corner in (lap.track.corners[index] for index in lap.corners)
    )
    return GpCourse(tuple(lanes_of(lap.track, field) for field in lap.fields), tuple(corners))


def lanes_of(track: Track, field: Field) -> tuple[Lane, ...]:
    """Return a field's lanes, from the driver's left."""
    lanes = track.road(field.leg).colours[field.place]
    return lanes if field.leg.forward else lanes[::-1]
