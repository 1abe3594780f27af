"""The buildings and vehicles of the pits and the paddock. Each faces the road on its -y side."""

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.palette import (
    CHARCOAL,
    CONCRETE,
    HEADS,
    RUBBER,
    SHIRTS,
    TEAM_COLOURS,
)
from trackforge.drawing.scenery.circuit.people import paint_people
from trackforge.drawing.scenery.circuit.stands import parasol
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import AMBER, GLASS, SCARLET, SLATE, STEEL, TIMBER, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle, oblong

_SKY_IN_GLASS = "#7fb2cf"
_TRAILER_STRIPES = (
    ((-24, 15), (-6.5, 3.4), (-1, 1.6)),
    ((-27, 2), (-23, 2), (-19, 2)),
    ((-14, 17),),
    ((-28, 1.4), (-25, 6), (0, 3)),
)
"""Where each slanted stripe of a livery begins, and how wide it is."""


def garages(sketch: Sketcher, variant: int) -> None:
    """Paints three garages under one roof, with a terrace for guests above their doors."""
    random = chance("garages", variant)
    sketch.shadow(oblong(1.5j, 89, 18), 8)
    sketch.box(1.5j, 89, 18, toned(CONCRETE, -0.25))
    sketch.box(-4.4j, 88, 5.4, toned(TIMBER, 0.35))
    sketch.strokes([(x - 7j, x - 1.8j) for x in np.arange(-43, 44, 2)], toned(TIMBER, 0.1), 0.2)
    for door, x in enumerate((-29.7, 0, 29.7)):
        colour = TEAM_COLOURS[(3 * variant + door) % len(TEAM_COLOURS)]
        sketch.box(x - 8.9j, 27.6, 3.2, sketch.tone(colour, -1j), 0.4)
        sketch.strokes([(x + at - 10.5j, x + at - 7.3j) for at in (9, 11)], WHITE, 0.9)
    sketch.line([-44 - 7.1j, 44 - 7.1j], WHITE, 0.6)
    guests = np.array(
        [x + random.uniform(-6, -4.6) * 1j for x in random.sample(range(-42, 43, 3), 13)]
    )
    shirts, heads = (random.choices(colours, k=len(guests)) for colours in (SHIRTS, HEADS))
    paint_people(sketch, guests, np.full(len(guests), -1j), shirts, heads)
    sketch.shadow(oblong(4.3j, 88, 12.4), 1.6)
    sketch.box(4.3j, 89, 12.4, toned(WHITE, round(0.08 * sketch.light.imag - 0.08, 2)))
    sketch.box(1.1j, 89, 6, toned(WHITE, round(-0.08 * sketch.light.imag - 0.06, 2)))
    sketch.strokes([(x - 1.9j, x + 10.5j) for x in np.arange(-42, 43, 3)], SLATE + "30", 0.25)
    sketch.box(10j, 89, 1, SCARLET)
    for x in -29.7, 0, 29.7:
        sketch.box(x + 1.1j, 19, 3.2, GLASS)
        sketch.patches(
            (oblong(x + at + 1.1j, 4, 2.4) for at in (-6.9, -2.3, 2.3, 6.9)), _SKY_IN_GLASS
        )
        _air_conditioner(sketch, x + random.uniform(-9, 9) + 7.3j)


def _air_conditioner(sketch: Sketcher, at: complex) -> None:
    sketch.shadow(oblong(at, 5.4, 3), 1.4)
    sketch.box(at, 5.4, 3, STEEL, 0.3)
    sketch.patches((at + x + circle(10) for x in (-1.3, 1.3)), SLATE)


def control_tower(sketch: Sketcher, _variant: int) -> None:
    """Paints race control: a cab with sloping glass and a chequered roof, on a low block."""
    block, glass, roof = oblong(0, 34, 21, 1), oblong(5, 21, 18.6), oblong(5 + 1j, 15.4, 12.4)
    sketch.shadows([(block, 6), (glass, 14)])
    sketch.polygon(block, WHITE)
    sketch.box(0, 32.4, 19.4, toned(CONCRETE, -0.15))
    _air_conditioner(sketch, -11.5 + 6j)
    sketch.disc(-11.5 - 3j + sketch.throw(1.6), 3, SHADOW)
    sketch.disc(-11.5 - 3j, 3, WHITE, STEEL, 0.3)
    sketch.line([-11.5 - 3j, -9.6 - 5j], SLATE, 0.5)
    sketch.shadow(glass, 4)
    for side in range(4):
        foot, top = np.roll(glass, -side)[:2], np.roll(roof, -side)[:2]
        tone = sketch.tone(toned(_SKY_IN_GLASS, -0.25), foot.mean() - 5)
        sketch.polygon([*foot, *top[::-1]], tone, WHITE, 0.4)
        bars = zip(np.linspace(foot[0], foot[1], 6), np.linspace(top[0], top[1], 6), strict=True)
        sketch.strokes(bars, WHITE, 0.25)
    sketch.polygon(roof, WHITE)
    sketch.box(5 - 3.6j, 15.4, 3.2, SCARLET)
    squares = (complex(x, y) for x in range(7) for y in range(4) if (x + y) % 2)
    sketch.patches((oblong(5 + 2.6j + 2 * (at - 3 - 1.5j), 2, 2) for at in squares), CHARCOAL)


def team_lorry(sketch: Sketcher, variant: int) -> None:
    """Paints an articulated lorry in a team's colour, with an awning along one side."""
    random, colour = chance("lorry", variant), TEAM_COLOURS[variant]
    trailer, cab = oblong(-5.5 + 7j, 49, 11.5, 0.6), oblong(25.3 + 7j, 9.4, 10.8, 1.8)
    length = random.choice([30, 36, 42])
    awning = oblong(-29 + length / 2 - 5.4j, length, 13.4)
    sketch.shadows([(trailer, 6), (cab, 5), (awning, 4)])
    sketch.box(20 + 7j, 5, 7, RUBBER)
    sketch.strokes([(28 + 0.5j, 28 + 13.5j)], RUBBER, 0.8)
    sketch.polygon(cab, toned(colour, -0.15))
    sketch.box(28.2 + 7j, 2, 9.2, GLASS, 0.7)
    sketch.box(24.2 + 7j, 6, 8.8, toned(colour, 0.15), 1.2)
    body, stripe = (colour, WHITE) if variant % 3 else (WHITE, colour)
    sketch.polygon(trailer, toned(body, -0.22))
    sketch.box(-5.5 + 7j + 0.3 * sketch.light, 48, 10.5, body, 0.4)
    for x, width in random.choice(_TRAILER_STRIPES):
        sketch.polygon(np.array([2j, width + 2j, width + 5 + 12j, 5 + 12j]) + x, stripe)
    _air_conditioner(sketch, 13.5 + 7j)
    if variant % 3 == 1:
        _marquees(sketch, length, colour)
    else:
        for panel, x in enumerate(range(-29, length - 29, 3)):
            cloth = WHITE if panel % 2 and variant % 3 else colour
            sketch.box(x + 1.5 - 4.4j, 3.1, 11.4, toned(cloth, 0.12 * (panel % 2)))
            sketch.box(x + 1.5 - 11.1j, 3.1, 2, toned(cloth, -0.25))
    tyres = length - 25 + np.array([-1.5j, 2.9 - 1.5j, -4.4j])
    sketch.patches(tyres[:, None] + 1.4 * circle(10), RUBBER)
    sketch.patches(tyres[:, None] + 0.6 * circle(8), STEEL)
    parasol(sketch, 24 - 7.5j, 3.8, colour)
    crew = np.array([length - 25 - 9j, length - 22 - 10.4j])
    paint_people(sketch, crew, np.array([1, -1 + 0j]), [colour] * 2, random.sample(HEADS, 2))


def _marquees(sketch: Sketcher, length: int, trim: str) -> None:
    for peak in np.linspace(-29, length - 29, 7)[1::2] - 5.4j:
        eaves = oblong(peak, length / 3, 13.4)
        for one, other in zip(eaves, np.roll(eaves, -1), strict=True):
            sketch.polygon([peak, one, other], sketch.tone(WHITE, one + other - 2 * peak))
        sketch.polygon(eaves, None, trim, 0.6)


def helipad(sketch: Sketcher, variant: int) -> None:
    """Paints a landing circle, with the doctor's helicopter on it in all variants but the first."""
    sketch.disc(0, 20, CONCRETE)
    sketch.disc(0, 18.6, "#7d938b", WHITE, 0.6)
    if variant:  # markings under its rotor would make a compass of it
        _helicopter(sketch.moved(4 + 2j, 25), (AMBER, SCARLET)[variant % 2])
    else:
        sketch.disc(0, 15, None, AMBER, 1.2)
        sketch.strokes([(-5 - 8j, -5 + 8j), (5 - 8j, 5 + 8j), (-5, 5)], WHITE, 2.4)


def _helicopter(sketch: Sketcher, colour: str) -> None:
    half = np.array([9.6, 8.8 + 2j, 6 + 3.7j, 2 + 4.3j, -3 + 3.8j, -7 + 1.3j, -19 + 0.6j])
    body = np.append(half, half[::-1].conj())
    blades = [(0, tip) for tip in 13 * circle(3) * np.exp(0.35j)]
    sketch.polygon(body + sketch.throw(4), SHADOW)
    sketch.strokes(np.array(blades) + sketch.throw(5), SHADOW, 1)
    sketch.strokes([(-4 + y, 6 + y) for y in (5.2j, -5.2j)], RUBBER, 0.6)
    sketch.box(-16, 1.8, 6.4, WHITE, 0.5)
    sketch.polygon(body, sketch.tone(colour, -1j))
    sketch.polygon(np.append(half, -19), sketch.tone(colour, 1j))
    sketch.polygon([8.5, 7.8 + 1.6j, 5 + 2.7j, 4.4, 5 - 2.7j, 7.8 - 1.6j], GLASS)
    sketch.box(-1.5, 7, 3, WHITE, 1.2)
    sketch.strokes(blades, CHARCOAL, 0.8)
    sketch.disc(0, 1.1, STEEL, CHARCOAL, 0.3)
