"""The small plate that names a piece once it is cut out, and points the way that it is driven."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from trackforge.drawing.primitives import chevron, rounded_rect
from trackforge.drawing.shapes import Figure, Placed, Polygon, Text
from trackforge.drawing.theme import Theme, blend
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import Leg
from trackforge.track.ribbon import RoadSection

_HEIGHT = 4.2
_FONT_SIZE = 2.7
_FROM_THE_JOINT = 4.0
_FROM_THE_ROAD = 9.0, 4.0, 22.0, 40.0


@lru_cache(maxsize=256)
def tag(name: str, theme: Theme) -> Figure:
    """Draws a tag about the origin, pointing along +x. Its first shape is its plate."""
    room = min(0.64 * _FONT_SIZE * len(name), 28)
    plate = rounded_rect(room + 6, _HEIGHT, 1.2)
    return Figure(
        (
            Polygon(plate, blend(theme.grass, theme.paper, 0.6), theme.seam, 0.15),
            Text((-1.4, 0), name, _FONT_SIZE, theme.grass_ink, bold=True, fit=room),
            chevron((room / 2 + 0.8, 0), 0, 2, theme.grass_ink),
        )
    )


def tag_places(analysis: TrackAnalysis, leg: Leg, figure: Figure) -> Iterator[Placed]:
    """Yields places on the verges, best first: close to the road, where cars enter the piece."""
    ribbon = analysis.ribbon(leg)
    section = RoadSection(
        analysis.track.road(leg).entry, ribbon, *((0, 1) if leg.forward else (1, 0))
    )
    enlarged = min(max(1, 0.7 / analysis.track.scale), 2.5)  # so that a small piece's can be read
    for size, far_end, out, side in product((enlarged, 1), (False, True), _FROM_THE_ROAD, (1, -1)):
        along = _FROM_THE_JOINT + size * figure.bounds.width / 2
        offset = side * (ribbon.half + out + (size - 1) * _HEIGHT / 2)
        first = ribbon.arcs[0].end if ribbon.arcs else 1  # both ends of a road bend alike
        share = along / max(ribbon.length_at(section.sense * offset, 0, first) / first, along)
        t = share if far_end != leg.forward else 1 - share
        yield Placed(figure, section.point(t, offset), section.degrees(t), size)
