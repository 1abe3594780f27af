"""The small things that serve a race along the road. Each faces the road on its -y side."""

import numpy as np

from trackforge.drawing.scenery.circuit.palette import CHARCOAL, CONCRETE, OVERALLS, RUBBER
from trackforge.drawing.scenery.circuit.people import paint_people
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import AMBER, GLASS, SCARLET, STEEL, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, oblong

GANTRY_LENGTH = 28.0
_GANTRY_HEIGHT = 12.0
_FLAGS = "#f7d02f", "#2f9e55", "#2f7fd0"


def marshal_post(sketch: Sketcher, variant: int) -> None:
    """Paints a hut with an orange roof, and two marshals of whom one waves a flag."""
    sketch.box(0, 19, 11, toned(CONCRETE, -0.05), 1.5)
    hut = oblong(-4.2, 8.4, 8.4)
    sketch.shadow(hut, 4)
    for one, other in zip(hut, np.roll(hut, -1), strict=True):
        sketch.polygon([-4.2, one, other], sketch.tone(OVERALLS, one + other + 8.4))
    sketch.box(-4.2, 2, 2, WHITE)
    marshals = np.array([3.2 - 2.6j, 5.6 + 2.2j])
    paint_people(sketch, marshals, np.array([-1j, -0.6 - 0.8j]), [OVERALLS] * 2, [WHITE] * 2)
    flag = np.array([4.6 - 3j, 6.4 - 2.3j, 8.8 - 2.9j, 9 - 5.8j, 6.8 - 5.2j, 5 - 5.9j])
    sketch.polygon(flag + sketch.throw(1.4), SHADOW)
    sketch.polygon(flag, _FLAGS[variant])
    sketch.disc(2 + 3.8j, 0.7, SCARLET)


def braking_board(sketch: Sketcher, variant: int) -> None:
    """Paints a board with one to three bars. A number could be taken for a speed or a field."""
    board = oblong(0, 9, 6, 0.6)
    sketch.shadow(board, 2)
    sketch.polygon(board, WHITE, CHARCOAL, 0.35)
    bars = 2.4 * (np.arange(variant + 1) - variant / 2)
    sketch.strokes([(x - 0.7 - 2.1j, x + 0.7 + 2.1j) for x in bars], SCARLET, 1.2)


def start_gantry(sketch: Sketcher, _variant: int) -> None:
    """Paints a tower whose arm holds the five start lights out towards the road."""
    tip, tower = -GANTRY_LENGTH / 2, oblong(9.6j, 13, 8.8, 1)
    # The arm's shadow lies apart from it, which shows its height, and stops at the asphalt.
    arm = oblong(1j * (tip + 7) / 2, 5.4, 7 - tip) + sketch.throw(_GANTRY_HEIGHT)
    arm = arm.real + 1j * np.maximum(arm.imag, tip)
    sketch.shadows([(tower, _GANTRY_HEIGHT), (arm, 0)])
    joints = np.linspace(tip + 0.5, 6, 8)
    sketch.line(3.6 * (-1.0) ** np.arange(8) + 1j * joints, toned(STEEL, 0.5), 0.6)
    sketch.strokes([(x + 1j * tip, x + 6j) for x in (-3.6, 3.6)], WHITE, 1)
    sketch.box(1j * (tip + 8.6), 4.4, 17.2, RUBBER, 0.8)
    for light in range(5):
        at = 1j * (tip + 2.2 + 3.2 * light)
        sketch.disc(at, 1.3, "#f2382c")
        sketch.disc(at + 0.35 * sketch.light, 0.45, "#ffc9b8")
    sketch.polygon(tower, WHITE, CHARCOAL, 0.4)
    squares = (complex(x, y) for x in range(6) for y in range(4) if (x + y) % 2)
    sketch.patches((oblong(9.6j + 1.9 * (at - 2.5 - 1.5j), 1.9, 1.9) for at in squares), RUBBER)


def recovery_crane(sketch: Sketcher, _variant: int) -> None:
    """Paints the lorry that lifts cars out of the gravel."""
    body, boom = oblong(0, 24, 9, 1), np.array([-7 + 0j, 15 - 3.5j])
    sketch.shadow(body, 3.5)
    sketch.strokes([(x - 5.2j, x + 5.2j) for x in (-8, -3.5, 7.5)], RUBBER, 3.2)
    sketch.polygon(body, toned(AMBER, -0.18))
    sketch.box(-3.5, 15, 7.4, CHARCOAL, 0.4)
    sketch.box(8, 6.6, 8, AMBER, 1)
    sketch.box(10.6, 1.5, 7, GLASS, 0.5)
    sketch.line(boom + sketch.throw(2.4), SHADOW, 2.2)
    sketch.disc(-7, 3, toned(AMBER, -0.1))
    sketch.line(boom, WHITE, 1.4)
    sketch.line([boom[0], boom.mean() + 2], toned(AMBER, 0.2), 2.6)
    sketch.disc(boom[1], 1, SCARLET)
