"""A loose piece of the game, to be cut out of a sheet."""

from typing import NamedTuple

from trackforge.drawing.shapes import XY, Placed


class Cutout(NamedTuple):
    """At true scale, anywhere in the plane and at any angle."""

    label: str
    """Printed beside it, on the offcut."""
    outline: tuple[XY, ...]
    """Where to cut. It is convex."""
    items: tuple[Placed, ...]
    """The artwork, from the bottom up. What lies past the outline is the bleed."""
    inner_cuts: tuple[tuple[XY, ...], ...] = ()
    """Further lines to cut along, such as those between the tokens of a strip."""
