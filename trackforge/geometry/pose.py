"""Exact poses, each of which is a point and a heading."""

from functools import lru_cache
from typing import NamedTuple

from trackforge.geometry.point import FULL_TURN, STEP_DEGREES, Point


class Pose(NamedTuple):
    """A point and a heading, which is also the rigid motion that carries the origin onto it."""

    point: Point = Point()
    heading: int = 0

    def place(self, local: Point) -> Point:
        return self.point.plus(local.turned(self.heading))

    def then(self, local: "Pose") -> "Pose":
        return Pose(self.place(local.point), (self.heading + local.heading) % FULL_TURN)

    def inverse(self) -> "Pose":
        return Pose(Point().minus(self.point).turned(-self.heading), -self.heading % FULL_TURN)

    def onto(self, target: "Pose") -> "Pose":
        """Return the motion that carries this pose onto `target`."""
        return target.then(self.inverse())

    def ahead(self, units: int) -> "Pose":
        return Pose(self.place(Point(units)), self.heading)

    def turned(self, steps: int) -> "Pose":
        return Pose(self.point, (self.heading + steps) % FULL_TURN)

    def about_face(self) -> "Pose":
        return _about_face(self)

    def reflect(self, other: "Pose") -> "Pose":
        """Return the mirror image of `other` in the line that this pose heads along."""
        local = self.inverse().then(other)
        return self.then(Pose(local.point.mirrored(), -local.heading))

    @property
    def degrees(self) -> int:
        return self.heading * STEP_DEGREES


ORIGIN = Pose()


@lru_cache(maxsize=16384)
def _about_face(pose: Pose) -> Pose:
    """Turn a pose round. It is cached, because every edit looks across every joint again."""
    return pose.turned(FULL_TURN // 2)
