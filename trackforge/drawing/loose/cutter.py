"""The cutting of a drawn board into its segments. Lengths are mm at the default edge length."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import shapely

from trackforge.base.limits import MAX_BLEED_MM
from trackforge.drawing.board import draw_road
from trackforge.drawing.builder import LayerName
from trackforge.drawing.cutout import Cutout, bleed_fill, vertices_of
from trackforge.drawing.loose.tags import tag, tag_places
from trackforge.drawing.shapes import Circle, Drawing, Figure, Placed, Polygon, Transform
from trackforge.drawing.shoulders import draw_shoulders
from trackforge.drawing.theme import Theme
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import Leg, RoadId
from trackforge.track.segment import Segment


class BoardCutter:
    """An index of a drawn board, which gives each segment's share of it as a cut-out."""

    def __init__(self, analysis: TrackAnalysis, board: Drawing, theme: Theme) -> None:
        self._analysis, self._theme = analysis, theme
        self._items = [
            (
                name,
                item._replace(figure=_without_border(item.figure))
                if name == LayerName.GROUND
                else item,
            )
            for name, items in board.layers
            for item in items
            if item.figure.shapes
        ]
        self._index = shapely.STRtree([covered_area(item) for _name, item in self._items])

    def piece(self, leg: Leg, name: str, label: str) -> Cutout:
        """Cuts out the leg's segment, tagged with `name` and moved to be laid from the origin."""
        track = self._analysis.track
        segment = track.by_id[leg.segment]
        bled = shapely.Polygon(segment.outline_mm).buffer(MAX_BLEED_MM / track.scale)
        found = self._index.query(bled, "intersects")
        near = [self._items[index] for index in sorted(found)]
        marks = [item for layer, item in near if layer != LayerName.GROUND]
        items = (
            bleed_fill(segment.outline_mm, self._theme.grass),
            *self._roads_running_on(segment),
            *(item for _layer, item in near),
            self._tag(leg, name, marks),
        )
        home = segment.roads[0].entry.inverse()
        return Cutout(label, segment.outline_mm, items).placed(home.point.mm, home.degrees)

    def _roads_running_on(self, segment: Segment) -> Iterator[Placed]:
        """Repeats each road beyond its open ends, where no neighbour gives the bleed."""
        for index, road in enumerate(segment.roads):
            surface = [draw_road(self._analysis, RoadId(segment.id, index), self._theme)]
            if not self._theme.outlined:
                edged = not segment.kind.roads_meet
                shoulders = draw_shoulders(self._analysis, segment, index, self._theme, edged=edged)
                surface.insert(0, shoulders)
            onward = road.entry.onto(road.exit)
            for forward, step in (True, onward), (False, onward.inverse()):
                if not self._analysis.network.after(Leg(segment.id, index, forward)):
                    yield from Transform(step.point.mm, step.degrees).map_items(surface)

    def _tag(self, leg: Leg, name: str, marks: list[Placed]) -> Placed:
        """Puts the tag in the first place where it hides nothing, or else the first that fits."""
        track = self._analysis.track
        ground = shapely.Polygon(track.by_id[leg.segment].outline_mm)
        places = tag_places(self._analysis, leg, tag(name, self._theme))
        within = (place for place in places if ground.contains(_plate(place)))
        first = next(within)
        free = (p for p in chain([first], within) if not any(_hides(p, mark) for mark in marks))
        return next(free, first)


def covered_area(item: Placed) -> shapely.Polygon:
    return shapely.Polygon(item.map(item.figure.bounds.corners))


@lru_cache(maxsize=256)
def _without_border(ground: Figure) -> Figure:
    """Drops the grass's border, which would show up a crooked cut or a back that has drifted."""
    first, *others = ground.shapes
    return Figure((first._replace(stroke=None), *others)) if isinstance(first, Polygon) else ground


def _plate(place: Placed) -> shapely.Polygon:
    plate = place.figure.shapes[0]
    assert isinstance(plate, Polygon)
    return shapely.Polygon(place.map(plate.points))


def _hides(place: Placed, mark: Placed) -> bool:
    shifted = ((x - mark.at[0], y - mark.at[1]) for x, y in vertices_of(_plate(place)))
    local = shapely.Polygon(Transform(angle=-mark.angle).map(shifted))
    return bool(shapely.intersects(_areas(mark.figure), local).any())


@lru_cache(maxsize=256)
def _areas(figure: Figure) -> list[shapely.Geometry]:
    areas: list[shapely.Geometry] = []
    for shape in figure.shapes:
        if isinstance(shape, Polygon) and len(shape.points) > 2:
            areas.append(shapely.Polygon(shape.points))
        elif isinstance(shape, Circle):
            areas.append(shapely.Point(shape.centre).buffer(shape.radius, quad_segs=2))
    return areas
