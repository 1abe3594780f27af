"""The course that the engine races on, built from a Formule lap."""

from trackforge.course.formule.course import FormuleCourse, Stretch
from trackforge.track.lap import Lap
from trackforge.track.marks import Leg
from trackforge.track.model import Track
from trackforge.track.segment import Road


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
    """Count the cells in each lane, from the driver's left."""
    cells = (_cells(lap.track, leg) for leg in lap.legs)
    return [sum(lane) for lane in zip(*cells, strict=True)]


def _cells(track: Track, leg: Leg) -> tuple[int, ...]:
    way = track.road(leg).way
    return way.face.cells if leg.forward != way.right else way.face.cells[::-1]
