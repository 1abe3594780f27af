"""The ground of a segment that is cut out, which matches its neighbours in any arrangement.

At a joint there is only the landscape's base colour, the verge and its rail. All else stays inside.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.primitives import placed_at, rectangle
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.palette import SURFACES
from trackforge.drawing.scenery.kinds import draw_object
from trackforge.drawing.scenery.light import toned
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.scenery.sketch import Sketcher, circle, lines_in, points_in
from trackforge.drawing.scenery.trackside.bends import Bend
from trackforge.drawing.scenery.trackside.path import RoadPath
from trackforge.drawing.scenery.trackside.traps import TRAP_REACH, Trap, draw_trap, trap_ground
from trackforge.drawing.scenery.trackside.verge import corridor, paint_rail, verge_texture
from trackforge.drawing.shapes import Figure, Placed, Polygon
from trackforge.drawing.theme import Theme
from trackforge.geometry.outline import SegmentShape, outline
from trackforge.geometry.point import XY
from trackforge.geometry.pose import ORIGIN
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import Landscape, SceneryKind
from trackforge.track.ribbon import PlacedRoad, RoadSection, to_board
from trackforge.track.segment import Road, Segment

_TEXTURES = 3
_GROVE = rectangle(128, 38, 178, 88)
"""The far corner of a square whose road bends to the right."""
_GROVE_SPOTS = (154, 64, 28), (134, 72, 18), (162, 43, 19), (116, 77, 12), (168, 26, 12)
_TRAP_REACHES = {SegmentShape.SQUARE: TRAP_REACH, SegmentShape.TRIANGLE: 58.0}
_CHICANE_REACH = 46.0
_LEAST_TRAP = 12.0
_PLANTS = {
    Landscape.COAST: (SceneryKind.PALM, SceneryKind.TREE, SceneryKind.BUSH),
    Landscape.DESERT: (SceneryKind.ROCK, SceneryKind.CACTUS, SceneryKind.PALM),
}
_TREES = SceneryKind.TREE, SceneryKind.TREE, SceneryKind.CONIFER


@lru_cache(maxsize=32)
def tile_theme(theme: Theme, landscape: Landscape) -> Theme:
    """Returns the theme whose grass is a landscape's base colour."""
    return theme if theme.outlined else replace(theme, grass=PALETTES[landscape].ground)


def add_tile(builder: DrawingBuilder, segment: Segment) -> None:
    if builder.tiled:
        builder.add(LayerName.GROUND, *_tile(builder.analysis, segment, builder.theme))


def add_aprons(builder: DrawingBuilder) -> None:
    aprons = builder.analysis.aprons
    theme = tile_theme(builder.theme, builder.analysis.track.artwork.landscape)
    builder.add(LayerName.GROUND, *(_apron(border, theme) for border in aprons))
    builder.cover += aprons


def _tile(analysis: TrackAnalysis, segment: Segment, theme: Theme) -> list[Placed]:
    """Draws a segment's ground. A square with a bend has a grove, unless something lies there."""
    first = segment.roads[0]
    shape, turn = first.way.face.shape, first.way.turn
    if theme.outlined:
        return [placed_at(_bare(shape, turn, theme), first.entry)]
    home = first.entry.inverse()
    roads = tuple(
        PlacedRoad(home.then(road.entry), road.ribbon) for road in analysis.placed_roads(segment)
    )
    wooded = len(roads) == 1 and shape is SegmentShape.SQUARE and bool(turn)
    if wooded and (beside := analysis.roadside_on(segment)):
        grove = (to_board(first.entry, (x, -y if turn > 0 else y)) for x, y in _GROVE)
        wooded = LabelObstacles(beside).are_clear_of(grove)
    kerb = roads[0].ribbon.half + analysis.roadside_style.shoulder
    landscape = analysis.track.artwork.landscape
    figure = _painted(shape, roads, kerb, segment.id % _TEXTURES, landscape)
    plants = _grove(first, segment.id, landscape) if wooded else ()
    return [placed_at(figure, first.entry), *plants]


@lru_cache(maxsize=4096)
def _apron(border: tuple[XY, ...], theme: Theme) -> Placed:
    """Draws a run-off's ground, which shows only beyond the segments that lie on it."""
    seam = theme.seam if theme.outlined else None
    return Placed(Figure((Polygon(border, theme.grass, seam, 0.2),)))


def _border(shape: SegmentShape, turn: int) -> tuple[XY, ...]:
    return tuple(vertex.mm for vertex in outline(shape, turn))


@lru_cache(maxsize=64)
def _bare(shape: SegmentShape, turn: int, theme: Theme) -> Figure:
    return Figure((Polygon(_border(shape, turn), theme.grass, theme.seam, 0.2),))


@lru_cache(maxsize=512)
def _painted(
    shape: SegmentShape,
    roads: tuple[PlacedRoad, ...],
    kerb: float,
    variant: int,
    landscape: Landscape,
) -> Figure:
    sketch, ribbon = Sketcher(PALETTES[landscape]), roads[0].ribbon
    border = _border(shape, ribbon.turn)
    tile, base = shapely.Polygon(border), sketch.palette.ground
    sketch.shapes.append(Polygon(border, base, base, 0.3))
    _paint_texture(sketch, tile, variant)
    trap = _trap(shape, roads, kerb)
    enclosed = shapely.union_all([*map(corridor, roads), *([trap_ground(trap)] if trap else [])])
    enclosed = enclosed.buffer(8).buffer(-8).simplify(0.06)
    sketch.region(enclosed.intersection(tile), SURFACES[landscape].verge)
    if len(roads) == 1 and shape is not SegmentShape.HALF_SQUARE:
        sketch.shapes += verge_texture(roads[0], landscape).figure.shapes
    if trap:
        sketch.shapes += draw_trap(trap, frozenset(), landscape).figure.shapes
    for line in lines_in(shapely.line_merge(enclosed.boundary.intersection(tile))):
        paint_rail(sketch, points_in(line), landscape)
    return sketch.figure()


def _trap(shape: SegmentShape, roads: tuple[PlacedRoad, ...], kerb: float) -> Trap | None:
    ribbon = roads[0].ribbon
    reach = _CHICANE_REACH if ribbon.swing else _TRAP_REACHES.get(shape, 0)
    if roads[1:] or not ribbon.arcs or reach - kerb < _LEAST_TRAP:
        return None
    start, end, inner = ribbon.arcs[len(ribbon.arcs) // 2]
    path = RoadPath((RoadSection(ORIGIN, ribbon, 0, 1),))
    bend = Bend(path, start * path.length, end * path.length, -inner, ribbon.turn, False, False)
    return Trap(bend, kerb, reach)


def _paint_texture(sketch: Sketcher, tile: shapely.Polygon, variant: int) -> None:
    """Paints soft patches and small tufts, none of which touches an edge."""
    random = np.random.default_rng(chance("tile", variant).getrandbits(32))
    for radius, count, tone in (13, 36, -0.035), (7, 70, 0.06), (0.7, 420, -0.13), (0.5, 320, 0.25):
        centres = random.uniform(0, 180, count) + 1j * random.uniform(-90, 90, count)
        centres = centres[
            shapely.contains_xy(tile.buffer(-1.3 * radius), centres.real, centres.imag)
        ]
        rim = circle(20 if radius > 1 else 4)
        phases = np.exp(2j * np.pi * random.random((2, len(centres), 1)))
        wobble = 1 + 0.18 * (rim**2 * phases[0]).real + 0.12 * (rim**3 * phases[1]).real
        sketch.patches(centres[:, None] + radius * rim * wobble, toned(sketch.palette.ground, tone))


def _grove(road: Road, variant: int, landscape: Landscape) -> Iterator[Placed]:
    random, side = chance("grove", variant), -1 if road.way.turn > 0 else 1
    largest, *others = _GROVE_SPOTS
    for x, y, size in (*random.sample(others, random.randint(1, len(others))), largest):
        at = to_board(road.entry, (x + random.uniform(-2, 2), side * (y + random.uniform(-2, 2))))
        kind = random.choice(_PLANTS.get(landscape, _TREES))
        plant = SceneryObject(kind, at, road.entry.degrees, size, random.randrange(100))
        yield draw_object(plant, landscape)
