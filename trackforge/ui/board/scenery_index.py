"""An index of drawn scenery, which says what lies in a tile and whether that has changed."""

import shapely

from trackforge.base.progress import Progress
from trackforge.drawing.builder import LayerName
from trackforge.drawing.shapes import Area, Drawing, Placed, Rect

_EDGE_REACH = 6.0
"""How far inwards from the ground's edge its rim is drawn, at most, in mm."""


class SceneryIndex:
    """The figures of a scenery's drawing, and the places where they differ from an earlier one's.

    It is slow to make, so any thread may do that.
    """

    def __init__(self, drawing: Drawing, before: "SceneryIndex | None", progress: Progress) -> None:
        self.bounds = drawing.bounds
        self._ground = shapely.union_all([shapely.Polygon(points) for points in drawing.cover])
        self._items: list[Placed] = []
        self._boxes: dict[object, shapely.Polygon] = {}
        known, boxes = before._boxes if before else {}, []
        for done, (name, items) in enumerate(drawing.layers):
            for item in items:
                progress(done, len(drawing.layers))
                key: object = item[:4]
                box = known.get(key) or shapely.box(*item.bounds)
                if name in (LayerName.GROUND, LayerName.RIM) and self._follows_edge(item):
                    key = tuple(shape[1:] for shape in item.figure.shapes)
                self._items.append(item)
                self._boxes[key] = box
                boxes.append(box)
        self._tree = shapely.STRtree(boxes)
        changes = [
            (self._boxes.get(key) or known[key]) for key in known.keys() ^ self._boxes.keys()
        ]
        if before and before._ground != self._ground:
            moved = shapely.symmetric_difference(before._ground, self._ground, grid_size=0.01)
            changes += shapely.get_parts(moved.buffer(_EDGE_REACH, quad_segs=2)).tolist()
        self._changes = shapely.STRtree(changes)

    def items_in(self, box: Rect) -> list[Placed]:
        return [self._items[index] for index in sorted(self._tree.query(shapely.box(*box)))]

    def changed_in(self, box: Rect) -> bool:
        return bool(self._changes.query(shapely.box(*box), "intersects").size)

    def _follows_edge(self, item: Placed) -> bool:
        """The bare ground and its rim span the board, but change only where its edge moves."""
        if not all(isinstance(shape, Area) for shape in item.figure.shapes):
            return False
        return all(abs(a - b) < 1 for a, b in zip(item.bounds, self.bounds, strict=True))
