"""What makes a road look like asphalt that has been raced on. It shows on any colour."""

from functools import lru_cache
from itertools import starmap

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.shapes import Area
from trackforge.track.ribbon import Ribbon

TYRE_MARK = "#0a0c120e"
_GRAINS = "#ffffff22", "#0a0c1222"


@lru_cache(maxsize=256)
def grain(ribbon: Ribbon, count: int) -> tuple[Area, ...]:
    """Draws so many light stones in the asphalt, and as many dark ones."""
    random = chance("asphalt", ribbon.turn, ribbon.swing)
    reach = min(ribbon.half_at(0), ribbon.half, ribbon.half_at(1)) - 2

    def stones(colour: str) -> Area:
        spots = ((random.uniform(0.01, 0.99), random.uniform(-reach, reach)) for _ in range(count))
        corners = ((round(x, 1), round(y, 1)) for x, y in starmap(ribbon.point, spots))
        return Area(
            tuple(((x, y), (x + 0.6, y + 0.1), (x + 0.2, y + 0.6)) for x, y in corners), colour
        )

    return tuple(map(stones, _GRAINS))
