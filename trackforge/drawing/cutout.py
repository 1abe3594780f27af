"""A loose piece of the game, to be cut out of a sheet."""

from typing import NamedTuple

import shapely

from trackforge.base.limits import MAX_BLEED_MM
from trackforge.drawing.primitives import points_of
from trackforge.drawing.shapes import Figure, Placed, Polygon, Rect, Transform
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.model import MIN_EDGE_MM


class Cutout(NamedTuple):
    """A piece to cut out of a sheet, at true scale, lying anywhere and at any angle."""

    label: str
    """The words that are printed beside it, on the offcut."""
    outline: tuple[XY, ...]
    """The line to cut along. No other piece is put in its hollows."""
    items: tuple[Placed, ...]
    """The artwork, from the bottom up. What lies past the outline is the bleed."""
    inner_cuts: tuple[tuple[XY, ...], ...] = ()
    """Further lines to cut along, such as those between the tokens of a strip."""
    back: tuple[Placed, ...] = ()
    """The other side's artwork, as seen with the piece turned over, so that each x is negated."""

    def scaled(self, factor: float) -> "Cutout":
        return self.placed((0, 0), 0, factor)

    def placed(self, at: XY, angle: float, scale: float = 1.0) -> "Cutout":
        """Returns the piece scaled, then turned, then moved."""
        front = Transform(at, angle, scale)
        back = Transform((-at[0], at[1]), -angle, scale)
        return Cutout(
            self.label,
            tuple(front.map(self.outline)),
            front.map_items(self.items),
            tuple(tuple(front.map(cut)) for cut in self.inner_cuts),
            back.map_items(self.back),
        )


def bleed_fill(outline: tuple[XY, ...], colour: str) -> Placed:
    """Fills a piece and its bleed, however far a short edge length shrinks it."""
    box = Rect.around(outline).grown(2 * MAX_BLEED_MM * EDGE_MM / MIN_EDGE_MM)
    return Placed(Figure((Polygon(box.corners, colour),)))


def vertices_of(polygon: shapely.Geometry) -> tuple[XY, ...]:
    return points_of(polygon)[:-1]
