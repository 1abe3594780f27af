"""Roofs, and what stands on them."""

from random import Random

import numpy as np

from trackforge.drawing.scenery.light import toned, translucent
from trackforge.drawing.scenery.palette import GLASS, STEEL, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, oblong, polygon_of
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints

GABLE, HIP, VALLEY = 0, 1, -1
"""The ends that a pitched roof can have. A valley runs into the side of another roof."""

TILE_JOINTS = "#2a141426"


def pitched_roof(
    sketch: Sketcher, length: float, width: float, colour: str, ends: tuple[int, int] = (HIP, HIP)
) -> None:
    """Draws a tiled roof about the origin, with its ridge along the x axis."""
    eave, half = 0.5j * width, length / 2
    west, east = -half + ends[0] * width / 2, half - ends[1] * width / 2
    for side in 1, -1:
        face = [-half + side * eave, west, east, half + side * eave]
        sketch.polygon(face, sketch.tone(colour, side * 1j))
    for side, end, ridge in (-1, ends[0], west), (1, ends[1], east):
        if end == HIP:
            hip = [side * half + eave, ridge, side * half - eave]
            sketch.polygon(hip, sketch.tone(colour, side))
            _hip_tiles(sketch, ridge, side, width / 2)
            sketch.line(hip, toned(colour, 0.2), 0.45)
    # A dashed line as wide as the roof draws every joint between the tiles at once.
    sketch.line([max(west, -half), min(east, half)], TILE_JOINTS, width, (0.4, 1.3))
    sketch.line([west, east], toned(colour, 0.28), 0.8)


def faceted(
    sketch: Sketcher, foot: ComplexPoints, top: ComplexPoints, colour: str, steepness: float = 1
) -> None:
    """Draws the slopes between two anticlockwise outlines, each lit for the way that it faces."""
    faces: dict[str, list[ComplexPoints]] = {}
    quads = np.stack([foot, np.roll(foot, -1), np.roll(top, -1), top], axis=1)
    for quad in quads:
        tone = blend(colour, sketch.tone(colour, (quad[0] - quad[1]) * 1j), steepness)
        faces.setdefault(tone, []).append(quad)
    sketch.polygon(foot, colour)
    for tone, rings in faces.items():
        sketch.patches(rings, tone)


def flat_roof(sketch: Sketcher, outline: ComplexPoints, deck: ComplexPoints, colour: str) -> None:
    """Draws a deck inside a parapet, which shades the deck's edge."""
    sketch.polygon(outline, toned(colour, 0.42), translucent(toned(colour, -0.6), 0.5), 0.25)
    sketch.polygon(deck, toned(colour, -0.3))
    lit = polygon_of(deck).intersection(polygon_of(deck + sketch.throw(2)))
    sketch.region(lit, colour)


def block(sketch: Sketcher, at: complex, length: float, width: float, colour: str) -> None:
    """Draws something small and upright, such as a chimney or a stair head."""
    sketch.shadow(oblong(at, length, width), 3)
    sketch.box(at, length, width, colour)


def chimney(sketch: Sketcher, at: complex) -> None:
    block(sketch, at, 2.2, 3, toned(sketch.palette.stone, 0.4))
    sketch.box(at, 1, 1.8, toned(sketch.palette.stone, -0.6))


def skylights(sketch: Sketcher, places: list[complex]) -> None:
    sketch.patches((oblong(at, 2.4, 3.2) for at in places), toned(GLASS, 0.35), WHITE, 0.35)


def roof_plant(sketch: Sketcher, random: Random, at: complex) -> None:
    """Draws one of the things that clutter a flat roof. It fits a square of 9 mm."""
    choice = random.random()
    if choice < 0.35:
        block(sketch, at, 7, 3.8, toned(STEEL, 0.4))
        for fan in -1.7, 1.7:
            sketch.disc(at + fan, 1.25, toned(STEEL, -0.4))
    elif choice < 0.65:
        block(
            sketch, at, random.uniform(5, 8), random.uniform(5, 7), toned(sketch.palette.stone, 0.5)
        )
    else:
        sketch.polygon(oblong(at, 8, 5), toned(GLASS, 0.3), WHITE, 0.4)
        sketch.line([at - 4, at + 4], WHITE, 5, (0.25, 1.75))


def _hip_tiles(sketch: Sketcher, ridge: float, side: int, half: float) -> None:
    steps = np.arange(1.2, half, 1.7)
    joints = [
        (side * s + 1j * way * s, side * s + 1j * way * half) for s in steps for way in (1, -1)
    ]
    joints += [(side * abs(s) + 1j * s, side * half + 1j * s) for s in (*steps, *-steps)]
    sketch.strokes(np.add(joints, ridge), TILE_JOINTS, 0.4)
