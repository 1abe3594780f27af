"""A loose piece of the game, to be cut out of a sheet."""

from typing import NamedTuple

import shapely

from trackforge.base.limits import WIDEST_BLEED
from trackforge.drawing.shapes import XY, Box, Figure, Move, Placed, Polygon
from trackforge.drawing.strokes import points_of
from trackforge.geometry.point import EDGE_MM
from trackforge.track.model import SHORTEST_EDGE_MM


class Cutout(NamedTuple):
    """At true scale, anywhere in the plane and at any angle."""

    label: str
    """Printed beside it, on the offcut."""
    outline: tuple[XY, ...]
    """Where to cut. No other piece is put in its hollows."""
    items: tuple[Placed, ...]
    """The artwork, from the bottom up. What lies past the outline is the bleed."""
    inner_cuts: tuple[tuple[XY, ...], ...] = ()
    """Further lines to cut along, such as those between the tokens of a strip."""
    back: tuple[Placed, ...] = ()
    """The other side's artwork, as seen with the piece turned over, so that each x is negated."""

    def scaled(self, factor: float) -> "Cutout":
        return self.placed((0, 0), 0, factor)

    def placed(self, at: XY, angle: float, scale: float = 1.0) -> "Cutout":
        """Scaled, then turned, then moved."""
        front = Move(at, angle, scale)
        back = Move((-at[0], at[1]), -angle, scale)
        return Cutout(
            self.label,
            tuple(front.map(self.outline)),
            front.carry(self.items),
            tuple(tuple(front.map(cut)) for cut in self.inner_cuts),
            back.carry(self.back),
        )


def backing(outline: tuple[XY, ...], colour: str) -> Placed:
    """Fills a piece and its bleed, however far a short edge length shrinks it."""
    box = Box.around(outline).grown(2 * WIDEST_BLEED * EDGE_MM / SHORTEST_EDGE_MM)
    return Placed(Figure((Polygon(box.corners, colour),)))


def corners_of(polygon: shapely.Geometry) -> tuple[XY, ...]:
    return points_of(polygon)[:-1]
