"""The roofs of a city's buildings."""

from collections.abc import Callable
from random import Random

from trackforge.drawing.scenery import buildings, leisure, roofs
from trackforge.drawing.scenery.city_blocks import WING, Lot
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import ACCENTS, COPPER, GLASS, STEEL, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, degrees_of, oblong
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints

Roof = Callable[[Sketcher, Random, Lot], None]
"""It covers a lot, on a sketch in the lot's own frame."""

_TILES = "#c4714e", "#cf8359", "#b86547", "#d6936a", "#c97a55", "#ab5f48", "#d9a57c"
_SLATES = "#74818f", "#8793a0", "#687583", "#929ca5", "#7d8a93"
_DECKS = "#a9a49b", "#98a1a8", "#c4aa84", "#8c9498", "#ece7dc", "#b59a8a"


def build(sketch: Sketcher, random: Random, lot: Lot, roof: Roof) -> None:
    """Draws a building, and the short shadow that it throws on a lower one. Some have a shop."""
    local = sketch.moved(lot.middle, degrees_of(lot.way))
    if random.random() < 0.3:
        shop = local.moved(-1j * (lot.depth / 2 + 1.4))
        buildings.awning(shop, 0.6 * lot.width, 3, random.choice(ACCENTS))
    local.polygon(_inset(lot, 0) + local.throw(2.5), SHADOW)
    roof(local, random, lot)


def tiled(sketch: Sketcher, random: Random, lot: Lot) -> None:
    """Draws two pitches along the street, with a hip at the end of a row."""
    colour, width, depth = random.choice(_TILES), lot.width, lot.depth
    _wing(sketch, lot, colour)
    sketch.polygon(_inset(lot, 0), sketch.tone(colour, 1j), toned(colour, -0.45), 0.4)
    sketch.box(-0.25j * depth, width, depth / 2, sketch.tone(colour, -1j))
    _joints(sketch, width, depth, 1.3)
    ridge = []
    for side, is_hipped in zip((-1, 1), lot.ends_row, strict=True):
        eave = side * width / 2
        ridge.append(eave - side * min(0.42 * depth, 0.3 * width) * is_hipped)
        if is_hipped:
            hip = [eave + 0.5j * depth, ridge[-1], eave - 0.5j * depth]
            sketch.polygon(hip, sketch.tone(colour, side))
            sketch.line(hip, toned(colour, 0.25), 0.5)
    sketch.line(ridge, toned(colour, 0.3), 0.8)
    extra, count, middle = random.random(), int((ridge[1] - ridge[0]) // 10), sum(ridge) / 2
    places = [middle + 9 * (index - (count - 1) / 2) - 0.28j * depth for index in range(count)]
    if extra < 0.3:
        for at in places:
            roofs.pitched_roof(sketch.moved(at, -90), 3.5, 4.5, colour, (roofs.VALLEY, roofs.GABLE))
    elif extra < 0.55:
        roofs.skylights(sketch, places)
    if extra > 0.15:
        roofs.chimney(sketch, random.uniform(*ridge) * 0.7 + 2.5j)


def mansard(sketch: Sketcher, random: Random, lot: Lot) -> None:
    """Draws steep slates with attic windows round a flat top of zinc, or a grand one's dome."""
    is_grand = min(lot.width, lot.depth) > 25 and random.random() < 0.14
    colour, top = COPPER if is_grand else random.choice(_SLATES), _inset(lot, 5)
    _wing(sketch, lot, colour)
    roofs.faceted(sketch, _inset(lot, 0), top, colour)
    for windows in _inset(lot, 2.75).reshape(2, 2):
        sketch.line(windows, WHITE, 1.8, (0, 2, 2, 2))
    sketch.polygon(top, blend(colour, STEEL, 0.6), toned(colour, 0.4), 0.5)
    _joints(sketch, lot.width - 10, lot.depth - 10, 3)
    if is_grand:
        buildings.dome(sketch, 0, 7, COPPER)
    else:
        roofs.chimney(sketch, 0.8 * top[0].real)


def flat(sketch: Sketcher, random: Random, lot: Lot) -> None:
    """Draws a deck with a pool, a garden, a penthouse or plant on it."""
    colour, width, depth = random.choice(_DECKS), lot.width, lot.depth
    extra, is_roomy = random.random(), width > 31 and depth > 23
    if lot.wing:
        sketch.polygon(oblong(lot.wing, WING - 1, WING), colour, toned(colour, 0.42), 1)
    roofs.flat_roof(sketch, _inset(lot, 0), _inset(lot, 1.3), colour)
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


def _wing(sketch: Sketcher, lot: Lot, colour: str) -> None:
    if lot.wing:
        gables = roofs.GABLE, roofs.GABLE
        roofs.pitched_roof(sketch.moved(lot.wing, 90), WING, WING, colour, gables)


def _joints(sketch: Sketcher, width: float, depth: float, gap: float) -> None:
    """Draws the joints of a roof as one dashed line."""
    sketch.line([-width / 2, width / 2], roofs.TILE_JOINTS, depth, (0.4, gap))


def _inset(lot: Lot, distance: float) -> ComplexPoints:
    return oblong(0, lot.width - 2 * distance, lot.depth - 2 * distance)
