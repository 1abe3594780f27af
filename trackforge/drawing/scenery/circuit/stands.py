"""Grandstands and their crowds. Each faces the road on its -y side."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

import numpy as np
import shapely

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.palette import CONCRETE, HEADS, SHIRTS
from trackforge.drawing.scenery.circuit.people import paint_people
from trackforge.drawing.scenery.light import SHADOW, shadow_of, toned
from trackforge.drawing.scenery.palette import ACCENTS, SLATE, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle, polygon_of
from trackforge.geometry.polyline import ComplexPoints, Floats

STAND_LENGTH, STAND_DEPTH = 84.0, 26.0
CURVE_RADIUS = 163.0
"""The middle of a curved stand lies on a circle of this radius, round the centre of its bend."""

_END, _FRONT, _BACK = STAND_LENGTH / 2, -STAND_DEPTH / 2, STAND_DEPTH / 2
_ROW, _ROWS = 2.7, 5
_EAVES = 1.9
_AISLES = -14.0, 14.0
_SEAT = 2.5
_ROOF_BAYS = 6

_Warp = Callable[[ComplexPoints], ComplexPoints]


def grandstand(sketch: Sketcher, variant: int) -> None:
    _stand(sketch, variant, lambda points: points)


def curved_stand(sketch: Sketcher, variant: int) -> None:
    def bent(points: ComplexPoints) -> ComplexPoints:
        turned = np.exp(-1j * points.real / CURVE_RADIUS)
        return np.asarray(1j * ((CURVE_RADIUS + points.imag) * turned - CURVE_RADIUS))

    _stand(sketch, variant + 100, bent)


def _stand(sketch: Sketcher, variant: int, warp: _Warp) -> None:
    def strip(near: float, far: float, left: float = -_END, right: float = _END) -> ComplexPoints:
        along = np.linspace(left, right, int((right - left) / 7) + 2)
        return warp(np.append(along + 1j * near, along[::-1] + 1j * far))

    terrace, roof = polygon_of(strip(_FRONT, _BACK)), polygon_of(strip(_EAVES, _BACK))
    bodies = (terrace, 1), (polygon_of(strip(-5, _BACK)), 5), (roof, 9)
    shade = shapely.union_all([shadow_of(body, tall, sketch.light) for body, tall in bodies])
    sketch.region(shade.simplify(0.05), SHADOW)
    sketch.region(terrace, toned(CONCRETE, -0.12))
    rows = _FRONT + 2.5 + _ROW * np.arange(_ROWS + 1)
    sketch.patches(
        (strip(y - 0.7, y + 1.3, 0.8 - _END, _END - 0.8) for y in rows), toned(SLATE, -0.1)
    )
    sketch.patches((strip(_FRONT, _BACK, x - 1.5, x + 1.5) for x in _AISLES), CONCRETE)
    treads = np.arange(_FRONT + 1.6, _EAVES + 2, _ROW / 2)
    stairs = (strip(y, y + 0.35, x - 1.5, x + 1.5) for x in _AISLES for y in treads)
    sketch.patches(stairs, toned(CONCRETE, -0.3))
    sketch.polygon(strip(_FRONT, _FRONT + 1), WHITE)
    _crowd(sketch, chance("stand", variant), rows[:-1], warp)
    sketch.region(shadow_of(roof, 7, sketch.light).intersection(terrace), SHADOW)
    _roof(sketch, warp, toned(sketch.palette.rim, 0.14))


def _crowd(sketch: Sketcher, random: Random, rows: Floats, warp: _Warp) -> None:
    """Fills the seats. Each block leans to one team's colour, and waves its flags."""
    seats: list[complex] = []
    shirts: list[str] = []
    flags = []
    for left, right in pairwise((0.5 - _END - 1.5, *_AISLES, _END + 1)):
        team = random.choice(SHIRTS[:5])
        across = np.linspace(left + 2.9, right - 2.9, int((right - left - 3.3) / _SEAT) + 1)
        block = [complex(x, y) for y in rows for x in across if random.random() < 0.8 - y / 70]
        seats += (
            seat + complex(random.uniform(-0.25, 0.25), random.uniform(-0.2, 0.2)) for seat in block
        )
        shirts += (team if random.random() < 0.42 else random.choice(SHIRTS) for _seat in block)
        flags.append((complex(random.uniform(left + 6, right - 9), random.uniform(-9, -3)), team))
    flat = np.array(seats)
    facing = (warp(flat - 1j) - warp(flat)) * np.exp([1j * random.gauss(0, 0.25) for _ in seats])
    heads = random.choices(HEADS, k=len(seats))
    paint_people(sketch, warp(flat), facing, shirts, heads, standing=False)
    for at, colour in flags:
        _flag(sketch.moved(complex(warp(np.array(at))), random.uniform(-30, 30)), colour)


def _flag(sketch: Sketcher, colour: str) -> None:
    along = np.linspace(0, 5, 7)
    wave = along + 0.35j * np.sin(along * 1.5)
    cloth = np.append(wave - 1.6j, wave[::-1] + 1.6j)
    sketch.polygon(cloth + sketch.throw(1.4), SHADOW)
    sketch.polygon(cloth, colour)
    sketch.line(wave, WHITE, 0.9)


def _roof(sketch: Sketcher, warp: _Warp, trim: str) -> None:
    """Paints a row of fabric vaults with scalloped eaves."""
    ribs = np.linspace(-_END, _END, _ROOF_BAYS + 1)
    for left, right in pairwise(ribs):
        cuts = np.linspace(left, right, 5)
        for (start, end), slope in zip(pairwise(cuts), (-1, -0.35, 0.35, 1), strict=True):
            # Each facet runs on under the next, which leaves no hairline between them.
            along = np.linspace(start, min(end + 0.3, right), 3)
            eaves = along + 1j * (
                _EAVES - 0.6 + 1.5 * np.sin(np.pi * (along - left) / (right - left))
            )
            facet = warp(np.append(eaves, along[::-1] + 1j * _BACK))
            lit = slope * sketch.light.real
            sketch.polygon(facet, toned(WHITE, round(min(0.2 * lit - 0.1, 0), 2)))
    back = np.linspace(-_END, _END, 13, dtype=np.complex128) + 1j * (_BACK - 0.9)
    sketch.line(warp(back), trim, 1.8)
    masts = np.stack([ribs + 1j * (_EAVES - 1), ribs + 1j * _BACK], axis=1)
    sketch.strokes(warp(masts), trim, 0.7)


def spectators(sketch: Sketcher, variant: int) -> None:
    """Paints a loose crowd that presses up to a fence, with a few parasols behind it."""
    random = chance("spectators", variant)
    spots = np.array(
        [
            complex(x + random.uniform(-0.6, 0.6), 2.3 * row - 5 + random.uniform(-0.5, 0.5))
            for row in range(4)
            for x in np.arange(-19 + row % 2 * 1.4, 19, 2.8)
            if random.random() < (1.05 - 0.24 * row) * (1.15 - (x / 21) ** 2)
        ]
    )
    facing = -1j * np.exp([1j * random.gauss(0, 0.4) for _ in spots])
    shirts, heads = (random.choices(colours, k=len(spots)) for colours in (SHIRTS, HEADS))
    paint_people(sketch, spots, facing, shirts, heads)
    for x in random.sample([-13, -4, 5, 13], 2):
        parasol(sketch, complex(x, random.uniform(2.5, 4)), 3.2, random.choice(ACCENTS))


def parasol(sketch: Sketcher, at: complex, radius: float, colour: str) -> None:
    rim = at + radius * circle(8)
    sketch.polygon(rim + sketch.throw(2.6), SHADOW)
    sketch.polygon(rim, WHITE)
    sketch.patches(([at, rim[panel], rim[panel + 1]] for panel in range(0, 8, 2)), colour)
