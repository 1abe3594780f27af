"""The layers of a board's drawing, and the builder that collects figures in them."""

from enum import StrEnum

from trackforge.drawing.shapes import Drawing, Layer, Placed
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import BoardPanel


class LayerName(StrEnum):
    """The layers of a board's drawing, from the bottom up."""

    GROUND = "ground"
    BACKGROUND = "background"
    LANDSCAPE = "landscape"
    TRACKSIDE = "trackside"
    RIM = "rim"
    DECORATIONS = "decorations"
    UNUSED = "unused-road"
    VERGES = "verges"
    RUNOFFS = "run-offs"
    ROAD = "road"
    BRIDGES = "bridges"
    MARKS = "marks"
    LABELS = "labels"
    OVERLAYS = "overlays"


SCENERY_LAYERS = frozenset(
    {LayerName.BACKGROUND, LayerName.LANDSCAPE, LayerName.TRACKSIDE, LayerName.RIM}
)
"""The layers that only adorn the ground, and that a small map of the board leaves out."""


class DrawingBuilder:
    """A board's drawing while its figures are being added, in any order, to their layers."""

    def __init__(
        self,
        analysis: TrackAnalysis,
        theme: Theme,
        neutral: bool,
        numbered: bool = True,
        tiled: bool = True,
    ) -> None:
        self.analysis = analysis
        self.theme = theme
        self.neutral = neutral
        """Whether to leave out everything that depends on the route."""
        self.numbered = numbered and not neutral
        """Whether to count the lap's fields and corners, which holds only in this one order."""
        self.loose = not numbered
        """Whether the segments are to be cut apart, which is why nothing is counted."""
        self.tiled = tiled
        """Whether each segment lies on its own ground. If not, the ground layer is left out."""
        self.title = analysis.track.name or analysis.track.game.label
        self.cover: list[tuple[XY, ...]] = [s.outline_mm for s in analysis.track.segments]
        """The outlines that hold all the ink. Whatever is drawn off the segments adds its own."""
        self.panels: dict[BoardPanel, Placed] = {}
        """The title and the game's key, each in the place that it was given."""
        self._layers: dict[LayerName, list[Placed]] = {name: [] for name in LayerName}

    def add(self, layer: LayerName, *items: Placed | None) -> None:
        if self.tiled or layer is not LayerName.GROUND:
            self._layers[layer].extend(item for item in items if item is not None)

    def finish(self) -> Drawing:
        layers = (Layer(name.value, tuple(items)) for name, items in self._layers.items() if items)
        return Drawing(self.title, tuple(layers), tuple(self.cover))


def stacked(roads: Drawing, scenery: Drawing) -> Drawing:
    """Joins a board's two drawings. The scenery's ground is the cover of both."""
    order = list[str](LayerName)
    layers = sorted((*scenery.layers, *roads.layers), key=lambda layer: order.index(layer.name))
    return Drawing(roads.title, tuple(each for each in layers if each.items), scenery.cover)
