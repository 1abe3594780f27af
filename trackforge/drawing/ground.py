"""What lies under and over the road: grass, trees, bridge decks and barriers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import shapely

from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.primitives import moved, placed_at, points_of, rectangle, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry import outline as outlines
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.analysis import RoadsideObject
from trackforge.track.ribbon import DECK_HALF_WIDTH, WING_WALL, RoadSection, evenly_spaced, to_board
from trackforge.track.segment import Segment

_TREES = (163, 72, 11), (143, 78, 7.5), (168, 52, 7)
_TREE_AREA = rectangle(134, 44, 176, 87)


@lru_cache(maxsize=4096)
def grass(segment: Segment, roadside: frozenset[RoadsideObject], theme: Theme) -> Placed:
    """Draws a segment's grass.

    A square with a bend has trees in its far corner, unless something else lies there.
    """
    road = segment.roads[0]
    wooded = len(segment.roads) == 1 and road.way.face.shape is outlines.SegmentShape.SQUARE
    if wooded and roadside:
        hand = -1 if road.way.turn > 0 else 1
        wood = (to_board(road.entry, (x, hand * y)) for x, y in _TREE_AREA)
        wooded = LabelObstacles(roadside).are_clear_of(wood)
    return placed_at(_grass(road.way.face.shape, road.way.turn, wooded, theme), road.entry)


@lru_cache(maxsize=256)
def _grass(shape: outlines.SegmentShape, turn: int, wooded: bool, theme: Theme) -> Figure:
    border = tuple(vertex.mm for vertex in outlines.outline(shape, turn))
    if theme.outlined:
        return Figure((Polygon(border, theme.grass, theme.seam, 0.2),))
    shapes: list[Shape] = [Polygon(border, theme.grass)]
    for left, right in list(pairwise(evenly_spaced(0, EDGE_MM, 10)))[::2]:
        stripe = shapely.clip_by_rect(shapely.Polygon(border), left, -EDGE_MM, right, EDGE_MM)
        if points := points_of(stripe):
            shapes.append(Polygon(points, theme.mown))
    shapes.append(Polygon(border, stroke=theme.seam, width=0.4))
    if wooded and turn:
        for x, y, radius in _TREES:
            shapes.extend(_tree(x, -y if turn > 0 else y, radius, theme))
    return Figure(tuple(shapes))


@lru_cache(maxsize=4096)
def apron(outline: tuple[XY, ...], theme: Theme) -> Placed:
    """Draws a run-off's grass.

    It goes beneath the segments, so only what lies beyond them shows.
    """
    border = 0.2 if theme.outlined else 0.4
    return Placed(Figure((Polygon(outline, theme.grass, theme.seam, border),)))


def _tree(x: float, y: float, radius: float, theme: Theme) -> Iterator[Shape]:
    for colour, size in (theme.tree, radius), (theme.leaf, 0.58 * radius):
        yield Circle((x, y), 0.7 * size, colour)
        for tuft in range(7):
            (centre,) = moved([(0.62 * size, 0)], (x, y), tuft * 360 / 7 + 40 * size)
            yield Circle(centre, 0.38 * size, colour)


@lru_cache(maxsize=16)
def deck(theme: Theme) -> Figure:
    """Draws a bridge's deck, to lie between its two roads. Run-offs can pass its ends."""
    near, out = WING_WALL
    far = EDGE_MM - near
    shapes: list[Shape] = [
        Polygon(rectangle(near, -DECK_HALF_WIDTH, far, DECK_HALF_WIDTH), theme.concrete)
    ]
    for side in 1, -1:
        edge = side * DECK_HALF_WIDTH
        wall = (
            (near, edge + side * out),
            (48, edge - side * 2),
            (132, edge - side * 2),
            (far, edge + side * out),
        )
        if not theme.outlined:
            for foot, ramp in (near, wall[:2]), (far, wall[:1:-1]):
                shapes.append(Polygon(((foot, edge), *ramp), theme.shade))
            shapes.append(Polygon(rectangle(48, edge, 132, edge + side * 2.6), theme.ink))
        shapes += Line(wall, theme.ink, 4.6), Line(wall, theme.concrete, 3.4)
        shapes += [
            Polygon(rounded_rect(5.4, 5.4, 1, at), theme.paper, theme.ink, 0.6) for at in wall
        ]
    return Figure(tuple(shapes))


def barrier(section: RoadSection, t: float, theme: Theme) -> Placed:
    """Draws a bar across a road that is closed for this race."""
    return Placed(striped_bar(section.ribbon.half + 3, theme), section.point(t), section.degrees(t))


@lru_cache(maxsize=16)
def striped_bar(half: float, theme: Theme) -> Figure:
    bar = rectangle(-3.5, -half, 3.5, half)
    stripes = (
        Polygon(((-3.5, y), (3.5, y + 4), (3.5, y + 10), (-3.5, y + 6)), theme.red)
        for y in evenly_spaced(-half, half - 10, 5)
    )
    return Figure((Polygon(bar, theme.paper), *stripes, Polygon(bar, None, theme.ink, 0.7)))
