"""A city's streets, with their markings, their traffic and the barriers that close them."""

import numpy as np

from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import SCARLET, WHITE
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.sketch import degrees_of, points_in
from trackforge.drawing.scenery.surroundings import Thoroughfare
from trackforge.geometry.polyline import ComplexPoints, resampled
from trackforge.track.artwork import SceneryKind

_TARMAC = "#a3a4a5"
"""It is far paler than the circuit's asphalt, so that no player takes a street for the road."""
_PAINT = translucent(WHITE, 0.8)
_STEP = 3
_CROSSING = 7
"""A crossing lies this many steps from a junction."""


def draw_street(plot: Plot, street: Thoroughfare) -> None:
    course, half = points_in(street.course), street.width / 2
    for order, colour, kerb in (0, toned(plot.palette.ground, 0.55), 1), (1, _TARMAC, 0):
        sketch = plot.on(Level.PATHS, order)
        sketch.line(course, colour, street.width + 2 * kerb)
        for at, is_dead in zip(course[[0, -1]], street.dead_ends, strict=True):
            if not is_dead:
                sketch.disc(at, half + kerb, colour)
    steps = resampled(course, max(round(street.course.length / _STEP), 2))
    for line, is_dead in zip((steps, steps[::-1]), street.dead_ends, strict=True):
        if is_dead:
            _close(plot, line[0], np.exp(1j * np.angle(line[1] - line[0])), half)
        elif len(line) > 3 * _CROSSING and plot.random.random() < 0.5:
            across = 1j * (half - 1.4) * np.exp(1j * np.angle(np.diff(line)[_CROSSING]))
            plot.on(Level.PATHS, 2).line(
                line[_CROSSING] + across * np.array([1, -1]), _PAINT, 5, (1.3, 1.2)
            )
    middle = steps[_CROSSING + 3 : -_CROSSING - 3]
    if len(middle) > 6 and not any(street.dead_ends):
        plot.on(Level.PATHS, 2).line(middle[::2], _PAINT, 0.45, (4, 4))
        for lane in middle, middle[::-1]:
            _traffic(plot, lane, half / 2)


def _close(plot: Plot, at: complex, way: complex, half: float) -> None:
    """Bars the end of a street, where a crowd has gathered to watch."""
    sketch, random = plot.on(Level.PATHS, 3), plot.random
    barrier = at + way * np.array([1 + 1j * half + 1j, 1 - 1j * half - 1j])
    sketch.line(barrier + sketch.throw(2), SHADOW, 2)
    sketch.line(barrier, WHITE, 2)
    sketch.line(barrier, SCARLET, 2, (3, 3))
    crowd = [
        at + way * complex(4.5 + 3.4 * row + random.uniform(-0.7, 0.7), y + random.uniform(-1, 1))
        for row in range(4)
        for y in np.linspace(2 - half, half - 2, 5)
        if random.random() > 0.25 * row
    ]
    people(sketch, crowd, random.randrange(100))


def _traffic(plot: Plot, steps: ComplexPoints, offset: float) -> None:
    """Puts vehicles along the right of a line, more of them in the busy districts."""
    random = plot.random
    gap = 14 if plot.noise("traffic", steps[:1], 700)[0] > 0.5 else 60
    index = 2 + int(random.expovariate(1 / gap))
    while index < len(steps) - 3:
        way = np.exp(1j * np.angle(steps[index + 1] - steps[index - 1]))
        kind = SceneryKind.BUS if random.random() < 0.05 else SceneryKind.CAR
        plot.put(kind, steps[index] - 1j * offset * way, degrees_of(way), 0.85)
        index += 10 + int(random.expovariate(1 / gap))
