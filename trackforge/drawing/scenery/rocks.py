"""Boulders."""

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import toned
from trackforge.drawing.scenery.roofs import faceted
from trackforge.drawing.scenery.sketch import Sketcher, circle, heading


def rock(sketch: Sketcher, variant: int) -> None:
    """Draws a boulder with one or two smaller ones at its foot."""
    random = chance("rock", variant)
    colour = toned(sketch.palette.stone, random.uniform(-0.12, 0.12))
    stones = [(4.6 * heading(random.uniform(0, 360)), random.uniform(1.6, 3)) for _ in range(2)]
    for at, radius in *stones[: 1 + variant % 2], (0j, 5):
        ways = circle(7) * [heading(random.uniform(-16, 16)) for _ in range(7)]
        foot = radius * ways * [random.uniform(0.75, 1.1) for _ in ways]
        top = at + 0.5 * foot + 0.15 * radius * heading(random.uniform(0, 360))
        sketch.shadow(at + foot, 0.7 * radius)
        faceted(sketch, at + foot, top, colour)
        sketch.polygon(top, toned(colour, 0.14))
