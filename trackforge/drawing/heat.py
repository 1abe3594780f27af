"""A playtest's heat maps, as layers over the board."""

from trackforge.base.i18n import _
from trackforge.drawing.course_map import course_map
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Figure, Layer, Polygon, Shape, Text
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.drawing.theme import blend
from trackforge.playtest.estimates import format_figure
from trackforge.playtest.report import HeatMap
from trackforge.playtest.tally import HeatKind
from trackforge.track.analysis import TrackAnalysis

# Each grows darker all the way, so that it reads in grey and to colour-blind eyes.
_RAMPS = {
    HeatKind.CRASHES: ("#fff0c2", "#fdb04e", "#e8482b", "#7a0420"),
    HeatKind.TRAFFIC: ("#e6f0fa", "#93c2e3", "#3579bd", "#0a2a66"),
    HeatKind.SPEED: ("#fbf7c0", "#8fd08d", "#238f8d", "#2c2a6b"),
    HeatKind.OVERTAKING: ("#f6ebf5", "#d3a2d6", "#9a4bb0", "#46085c"),
}
_KEY_STEPS = 32
KEY_HEIGHT = 11.0


def heat_layer(analysis: TrackAnalysis, heat: HeatMap) -> Layer:
    """Colours each place by its value. The analysis must be of the track that was tested."""
    least, most = _range(heat)
    fills = {
        place: _colour(heat.kind, (value - least) / (most - least or 1))
        for place, value in heat.values.items()
    }
    return course_map(analysis).road(f"heat-{heat.kind}", fills)


def heat_key(heat: HeatMap, width: float, ink: str = THEME.ink) -> Figure:
    """Draws what the colours mean, with its upper left corner at (0, 0)."""
    shapes: list[Shape] = [Text((0, -1.8), heat.caption, 2.8, ink, anchor="start", fit=width)]
    if not heat.values:
        nothing = _("It never happened in these races.")
        return Figure((*shapes, Text((0, -6), nothing, 2.8, ink, anchor="start", fit=width)))
    for step in range(_KEY_STEPS):
        colour = _colour(heat.kind, step / (_KEY_STEPS - 1))
        shapes.append(Polygon(rectangle(width * step / _KEY_STEPS, -7, width, -4), colour))
    least, most = _range(heat)
    shapes += (
        Text((0, -9.2), format_figure(least, most) if least else "0", 2.6, ink, anchor="start"),
        Text((width / 2, -9.2), format_figure((least + most) / 2, most), 2.6, ink),
        Text((width, -9.2), format_figure(most), 2.6, ink, anchor="end"),
    )
    return Figure(tuple(shapes))


def _colour(kind: HeatKind, share: float) -> str:
    ramp = _RAMPS[kind]
    along = share * (len(ramp) - 1)
    step = min(int(along), len(ramp) - 2)
    return blend(ramp[step], ramp[step + 1], along - step)


def _range(heat: HeatMap) -> tuple[float, float]:
    values = heat.values.values()
    return min(values, default=0) if heat.kind is HeatKind.SPEED else 0, max(values, default=0)
