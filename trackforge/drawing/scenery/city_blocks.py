"""The buildings of a city block, which line its streets and are cut to fit the circuit."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import buildings, leisure, roofs
from trackforge.drawing.scenery.countryside import stripes
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import ACCENTS, STEEL
from trackforge.drawing.scenery.plot import Level, Plot, inside
from trackforge.drawing.scenery.sketch import (
    Sketcher,
    heading,
    line_of,
    lines_in,
    oblong,
    points_in,
    polygon_of,
    polygons_in,
    rings_of,
)
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints

_SETBACK = 8.0
"""Buildings keep this far from obstacles, which is further than their shadows reach."""
_MAX_HEIGHT = 13.0
_DECKS = "#a59f96", "#8f979e", "#b9a88e", "#868b8e"


class _Lot(NamedTuple):
    """A rectangle whose front, at -y before it is turned, is on a street."""

    at: complex
    degrees: float
    frontage: float
    depth: float


def build_block(plot: Plot, block: shapely.Polygon) -> None:
    """Draws buildings round a rectangular block, from the lowest up, and reserves their ground."""
    random, sketch = plot.random, plot.on(Level.BUILT)
    closed = plot.blocked.simplify(1.5).buffer(_SETBACK + 1.5, join_style="mitre", mitre_limit=1.5)
    # Tiles prevail in the old town, and flat roofs in the newer districts.
    newness = 0.22 * plot.noise("district", points_in(block.centroid), 900)[0]
    lots = [(random.uniform(5, _MAX_HEIGHT), lot) for lot in _lots(plot, block)]
    for height, lot in sorted(lots, key=lambda each: each[0]):
        turn = heading(lot.degrees)
        whole = polygon_of(lot.at + oblong(0, lot.frontage, lot.depth) * turn)
        cut = whole.intersects(closed)
        for ground in _buildable(whole.difference(closed)) if cut else [whole]:
            local = sketch.moved(lot.at, lot.degrees)
            outline = (rings_of(ground)[0] - lot.at) / turn
            _shadow(local, outline, height)
            style = random.random() + newness
            if style < 0.56 and cut:
                _tiled_remnant(local, random, outline)
            elif style < 0.56:
                _tiled(local, random, lot)
            elif style < 0.8:
                _mansard(local, random, outline)
            else:
                _flat(local, random, outline)
            plot.reserve(ground)


def _lots(plot: Plot, block: shapely.Polygon) -> Iterator[_Lot]:
    """Yields a row of lots along each long side, and one between them at each end."""
    random, degrees = plot.random, plot.parcel.degrees
    corners = points_in(block) / heading(degrees)
    length, width = np.ptp(corners.real), np.ptp(corners.imag)
    centre, end_depth = points_in(block.centroid)[0], 36
    for turn, front, back in (
        (0, length, width),
        (180, length, width),
        (90, width - 2 * end_depth, length),
        (270, width - 2 * end_depth, length),
    ):
        count = max(round(front / random.uniform(32, 44)), 1)
        shares = np.cumsum([0, *(random.uniform(0.7, 1.3) for _ in range(count))])
        for index, (start, end) in enumerate(pairwise(front * (shares / shares[-1] - 0.5))):
            is_corner = turn % 180 == 0 and index in (0, count - 1)
            depth = end_depth if is_corner else random.uniform(27, 40)
            at = complex((start + end) / 2, (depth - back) / 2) * heading(degrees + turn)
            yield _Lot(centre + at, degrees + turn, end - start - 0.5, depth)


def _buildable(ground: BaseGeometry) -> list[BaseGeometry]:
    """Squares off what is left of a lot, and drops the slivers."""
    core = ground.buffer(-5.5, join_style="mitre").simplify(1.2)
    pieces = polygons_in(core.buffer(5.5, join_style="mitre", mitre_limit=1.3).intersection(ground))
    return [piece.simplify(0.8) for piece in pieces if piece.area > 200]


def _tiled(sketch: Sketcher, random: Random, lot: _Lot) -> None:
    colour = toned(random.choice(sketch.palette.roofs[:6]), random.choice((-0.06, 0, 0.08)))
    if random.random() < 0.4:
        shop = sketch.moved(-0.5j * lot.depth - 1.6j)
        buildings.awning(shop, 0.6 * lot.frontage, 3.4, random.choice(ACCENTS))
    end = roofs.HIP if lot.frontage > lot.depth and random.random() < 0.6 else roofs.GABLE
    roofs.pitched_roof(sketch, lot.frontage, lot.depth, colour, (end, end))
    count = int(lot.frontage // 12) - end
    windows = [(index - (count - 1) / 2) * 9.5 for index in range(count)]
    if random.random() < 0.5:
        for x in windows:
            dormer = sketch.moved(x - 0.33j * lot.depth, -90)
            dormer.shadow(oblong(0, 4, 5), 2)
            roofs.pitched_roof(dormer, 4, 5, colour, (roofs.VALLEY, roofs.GABLE))
    else:
        roofs.skylights(sketch, [x + random.choice((0.24j, -0.24j)) * lot.depth for x in windows])
    roofs.chimney(sketch, random.uniform(-0.35, 0.35) * lot.frontage + 3j)


def _tiled_remnant(sketch: Sketcher, random: Random, outline: ComplexPoints) -> None:
    """Draws two pitches over what the circuit has left of a lot."""
    colour, ground = random.choice(sketch.palette.roofs[:6]), polygon_of(outline)
    middle = points_in(ground.centroid)[0]
    for side in 1j, -1j:
        pitch = ground.intersection(polygon_of(oblong(middle + 50 * side, 200, 100)))
        sketch.region(pitch, sketch.tone(colour, side))
    sketch.strokes(stripes(ground, 90, 1.7), roofs.TILE_JOINTS, 0.4)
    for ridge in lines_in(ground.intersection(line_of([middle - 100, middle + 100]))):
        sketch.line(points_in(ridge), toned(colour, 0.28), 0.8)
    if ground.contains(polygon_of(oblong(middle, 14, 14))):
        roofs.chimney(sketch, middle + 3 + 2j)
        roofs.skylights(sketch, [middle - 3 - 4j])


def _shadow(sketch: Sketcher, outline: ComplexPoints, height: float) -> None:
    """Paints what each wall that faces away from the light shades, so any outline will do."""
    throw, ends = sketch.throw(height), np.roll(outline, -1)
    walls = np.stack([outline, outline + throw, ends + throw, ends], axis=1)
    sketch.patches(walls[((ends - outline) / throw).imag > 0], SHADOW)


def _mansard(sketch: Sketcher, random: Random, outline: ComplexPoints) -> None:
    colour, top = random.choice(sketch.palette.roofs), _inset(outline, 7)
    if not _is_sound(top, outline):
        _flat(sketch, random, outline)
        return
    roofs.faceted(sketch, outline, top, colour)
    sketch.patches(
        [outline + share * (top - outline) for share in (0.33, 0.66)], None, roofs.TILE_JOINTS, 0.3
    )
    sketch.polygon(top, blend(colour, STEEL, 0.8), toned(colour, 0.35), 0.6)
    _clutter(sketch, random, top, 2)


def _flat(sketch: Sketcher, random: Random, outline: ComplexPoints) -> None:
    deck = rings_of(polygon_of(outline).buffer(-1.4, join_style="mitre"))[0]
    ground = polygon_of(deck)
    middle = points_in(ground.centroid)[0]
    if random.random() < 0.12 and ground.contains(polygon_of(oblong(middle, 28, 22))):
        roofs.flat_roof(sketch, outline, deck, sketch.palette.lawn)
        leisure.swimming_pool(sketch.moved(middle), random.randrange(2))
    else:
        roofs.flat_roof(sketch, outline, deck, random.choice(_DECKS))
        _clutter(sketch, random, deck, 4)


def _clutter(sketch: Sketcher, random: Random, deck: ComplexPoints, most: int) -> None:
    places = deck.mean() + np.array([complex(x, y) for x in (-10, 0, 10) for y in (-9, 0, 9)])
    room = list(places[inside(polygon_of(deck).buffer(-5), places)])
    for at in random.sample(room, min(len(room), most)):
        roofs.roof_plant(sketch, random, at)


def _inset(outline: ComplexPoints, distance: float) -> ComplexPoints:
    """Moves each corner of an anticlockwise outline inwards, so that its sides stay parallel."""
    after = np.exp(1j * np.angle(np.roll(outline, -1) - outline))
    before = np.roll(after, 1)
    spread = (1 + (after / before).real).clip(0.1)
    return np.asarray(outline + 1j * distance * (before + after) / spread)


def _is_sound(top: ComplexPoints, outline: ComplexPoints) -> bool:
    """Tells whether an inset outline has kept its shape, with no side turned back to front."""
    sides = (np.roll(top, -1) - top) / (np.roll(outline, -1) - outline)
    return bool((sides.real > 0).all()) and polygon_of(top).is_valid
