"""The roofs of a city's buildings. Each covers a lot of four corners, whose front comes first."""

from collections.abc import Callable
from random import Random

import numpy as np

from trackforge.drawing.scenery import buildings, leisure, roofs
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import ACCENTS, COPPER, GLASS, STEEL, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, degrees_of, oblong
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints

Roof = Callable[[Sketcher, Random, ComplexPoints], None]
"""It covers a lot that lies about the origin, with its front along the x axis and towards -y."""

_TILES = "#c4714e", "#cf8359", "#b86547", "#d6936a", "#c97a55", "#ab5f48", "#d9a57c"
_SLATES = "#74818f", "#8793a0", "#687583", "#929ca5", "#7d8a93"
_DECKS = "#a9a49b", "#98a1a8", "#c4aa84", "#8c9498", "#ece7dc", "#b59a8a"


def build(sketch: Sketcher, random: Random, lot: ComplexPoints, roof: Roof, height: float) -> None:
    """Draws a building and its shadow. Some have a shop's awning."""
    middle, front = complex(lot.mean()), lot[1] - lot[0]
    local, outline = sketch.moved(middle, degrees_of(front)), (lot - middle) * abs(front) / front
    throw, ends = local.throw(height), np.roll(outline, -1)
    walls = np.stack([outline, outline + throw, ends + throw, ends], axis=1)
    if random.random() < 0.25:
        shop = local.moved(outline[:2].mean() - 1.4j)
        buildings.awning(shop, 0.6 * abs(front), 3, random.choice(ACCENTS))
    local.patches(walls[((ends - outline) / throw).imag > 0], SHADOW)
    roof(local, random, outline)


def tiled(sketch: Sketcher, random: Random, lot: ComplexPoints) -> None:
    """Draws two pitches along the street or across it, with gables or hips."""
    colour, (width, depth) = random.choice(_TILES), _size(lot)
    if width < 0.8 * depth and random.random() < 0.6:
        lot, width, depth = np.roll(lot, 1), depth, width
    west, east = (lot[0] + lot[3]) / 2, (lot[1] + lot[2]) / 2
    way = (east - west) / abs(east - west)
    hip = way * min(depth / 2, 0.42 * width) * (random.random() < 0.35)
    ridge = [west + hip, east - hip]
    sketch.polygon(lot, sketch.tone(colour, 1j * way), toned(colour, -0.45), 0.3)
    sketch.polygon([*lot[:2], east, west], sketch.tone(colour, -1j * way))
    _joints(sketch, lot)
    if hip:
        sketch.polygon([lot[3], lot[0], ridge[0]], sketch.tone(colour, -way))
        sketch.polygon([lot[1], lot[2], ridge[1]], sketch.tone(colour, way))
    sketch.line(ridge, toned(colour, 0.3), 0.7)
    extra, count = random.random(), int(abs(ridge[1] - ridge[0]) // 10)
    places = [way * (9 * (index - (count - 1) / 2) - 0.28j * depth) for index in range(count)]
    if extra < 0.25:
        for at in places:
            dormer = sketch.moved(at, degrees_of(way) - 90)
            roofs.pitched_roof(dormer, 3.5, 4.5, colour, (roofs.VALLEY, roofs.GABLE))
    elif extra < 0.45:
        roofs.skylights(sketch.moved(0, degrees_of(way)), [at / way for at in places[:2]])
    if extra > 0.15:
        roofs.chimney(sketch, way * (random.uniform(-0.3, 0.3) * width + 2.5j))


def mansard(sketch: Sketcher, random: Random, lot: ComplexPoints) -> None:
    """Draws steep slates with attic windows round a flat top of zinc, or a grand one's dome."""
    is_grand = min(_size(lot)) > 27 and random.random() < 0.14
    colour, top = COPPER if is_grand else random.choice(_SLATES), _inset(lot, 5)
    roofs.faceted(sketch, lot, top, colour)
    for side in np.s_[:2], np.s_[2:]:
        sketch.line((_inset(lot, 4)[side] + _inset(lot, 1.5)[side]) / 2, WHITE, 1.8, (0, 2, 2, 2))
    sketch.polygon(top, blend(colour, STEEL, 0.6), toned(colour, 0.4), 0.5)
    _joints(sketch, top, 3)
    if is_grand:
        buildings.dome(sketch, 0, 7, COPPER)
    else:
        roofs.chimney(sketch, 0.8 * (top[0] + top[3]) / 2)


def flat(sketch: Sketcher, random: Random, lot: ComplexPoints) -> None:
    """Draws a deck with a pool, a garden, a penthouse or plant on it."""
    colour, deck, (width, depth) = random.choice(_DECKS), _inset(lot, 1.3), _size(lot)
    extra, is_roomy = random.random(), width > 31 and depth > 24
    roofs.flat_roof(sketch, lot, deck, colour)
    if is_roomy and extra < 0.22:
        leisure.swimming_pool(sketch, random.randrange(2))
    elif extra < 0.4:
        sketch.polygon(_inset(lot, 4), sketch.palette.lawn, toned(sketch.palette.lawn, -0.3), 1)
        roofs.block(sketch, 0.15 * width, 0.25 * width, 0.35 * depth, WHITE)
    elif is_roomy and extra < 0.7:
        upper = oblong(2j, 0.68 * width, 0.5 * depth)
        sketch.shadow(upper, 6)
        sketch.polygon(upper, toned(GLASS, 0.38), WHITE, 0.8)
        sketch.line([2j - 0.34 * width, 2j + 0.34 * width], WHITE, 0.5 * depth, (0.3, 2.7))
    else:
        for x in (-0.22, 0.22) if width > 26 else (0,):
            roofs.roof_plant(
                sketch, random, complex(x * width, random.uniform(-0.15, 0.15) * depth)
            )


def _size(lot: ComplexPoints) -> tuple[float, float]:
    """Returns the least width and the least depth."""
    sides = np.abs(np.roll(lot, -1) - lot)
    return sides[::2].min(), sides[1::2].min()


def _joints(sketch: Sketcher, lot: ComplexPoints, gap: float = 1.3) -> None:
    """Draws the joints of a roof as one dashed line, which is as long as its shorter side."""
    west, east = (lot[0] + lot[3]) / 2, (lot[1] + lot[2]) / 2
    way, middle = (east - west) / abs(east - west), (east + west) / 2
    local = (lot - middle) / way
    ends = np.array([local.real[[0, 3]].max(), local.real[1:3].min()])
    sketch.line(middle + way * ends, roofs.TILE_JOINTS, 2 * np.abs(local.imag).min(), (0.4, gap))


def _inset(outline: ComplexPoints, distance: float) -> ComplexPoints:
    """Moves each corner of an anticlockwise outline inwards, so that its sides stay parallel."""
    after = np.exp(1j * np.angle(np.roll(outline, -1) - outline))
    before = np.roll(after, 1)
    spread = (1 + (after / before).real).clip(0.1)
    return np.asarray(outline + 1j * distance * (before + after) / spread)
