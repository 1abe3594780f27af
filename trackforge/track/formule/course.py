"""The course that the engine races on, built from a Formule lap."""

from trackforge.course.formule.course import FormuleCourse, Stretch
from trackforge.track.lap import Lap
from trackforge.track.segment import Road


def formule_course(lap: Lap) -> FormuleCourse:
    track, names = lap.track, dict(lap.track.artwork.corner_names)
    return FormuleCourse(
        tuple(stretch(track.road(leg), leg.forward, names.get(leg.segment, "")) for leg in lap.legs)
    )


def stretch(road: Road, forward: bool = True, name: str = "") -> Stretch:
    face = road.way.face
    marked, speeds = face.marked or (0, 0, 0), road.safe_speeds or (0, 0, 0)
    lanes = tuple(
        tuple(speeds[lane] if cell == marked[lane] else None for cell in range(1, cells + 1))
        for lane, cells in enumerate(face.cells)
    )
    if forward == road.way.right:
        lanes = tuple(lane[::-1] for lane in reversed(lanes))
    way = road.way if forward else road.way.reversed()
    # A chicane's inner lane, which its face lists first, is on the right as the face is described.
    return Stretch(lanes[::-1] if face.chicane else lanes, way.inner_side, face.chicane, name)


def cells_per_lane(lap: Lap) -> list[int]:
    """Count the cells in each lane, from the driver's left."""
    stretches = (stretch(lap.track.road(leg), leg.forward).lanes for leg in lap.legs)
    return [sum(map(len, lane)) for lane in zip(*stretches, strict=True)]
