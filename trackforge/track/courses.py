"""Hand a closed lap to the rules engine."""

from trackforge.base.colours import Lane
from trackforge.base.game import Game
from trackforge.course.course import Course
from trackforge.course.formule.course import FormuleCourse, Stretch
from trackforge.course.gp.course import GpCorner, GpCourse
from trackforge.track.lap import Lap
from trackforge.track.marks import Field, Leg
from trackforge.track.model import Track
from trackforge.track.segment import Road


def course_of(lap: Lap) -> Course:
    return gp_course(lap) if lap.track.game is Game.GP else formule_course(lap)


def formule_course(lap: Lap) -> FormuleCourse:
    return FormuleCourse(tuple(stretch(lap.track.road(leg), leg.forward) for leg in lap.legs))


def stretch(road: Road, forward: bool = True) -> Stretch:
    face = road.way.face
    marked, speeds = face.marked or (0, 0, 0), road.safe_speeds or (0, 0, 0)
    lanes = tuple(
        tuple(speeds[lane] if cell == marked[lane] else None for cell in range(1, cells + 1))
        for lane, cells in enumerate(face.cells)
    )
    if forward != road.way.right:
        return Stretch(lanes, 1 if face.turn else 0)
    return Stretch(tuple(lane[::-1] for lane in reversed(lanes)), -1 if face.turn else 0)


def cells_per_lane(lap: Lap) -> list[int]:
    """From the driver's left."""
    cells = (_cells(lap.track, leg) for leg in lap.legs)
    return [sum(lane) for lane in zip(*cells, strict=True)]


def _cells(track: Track, leg: Leg) -> tuple[int, ...]:
    way = track.road(leg).way
    return way.face.cells if leg.forward != way.right else way.face.cells[::-1]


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
    """From the driver's left."""
    lanes = track.road(field.leg).colours[field.place]
    return lanes if field.leg.forward else lanes[::-1]
