"""The face of one hoarding: a name, a logo, or the wordless livery of an invented advertiser."""

import io
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from trackforge.base.wording import one_line
from trackforge.drawing.scenery.light import SHADOW
from trackforge.drawing.scenery.palette import PALETTES, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle, oblong
from trackforge.drawing.shapes import Figure, NameArea, Picture, Rect, Text
from trackforge.track.artwork import Bitmap, Hoarding, Landscape

BOARD_LENGTH, BOARD_HEIGHT = 58.5, 7.0

_RIGHT, _TOP = BOARD_LENGTH / 2, BOARD_HEIGHT / 2
_RED, _NAVY, _YELLOW, _BLACK = "#b92d27", "#1d2f52", "#f2c230", "#23272e"
_GREEN, _SKY, _ORANGE, _PLUM = "#17694c", "#8cc8e6", "#ec7a26", "#5b2a6b"
_PALE = 160
"""A logo that is brighter than this, out of 255, goes on a dark board."""
_NAME_COLOURS = (_RED, WHITE), (WHITE, _NAVY), (_NAVY, WHITE), (_YELLOW, _BLACK)
"""The colours of a board and of its lettering."""


@lru_cache(maxsize=128)
def advertiser_board(hoarding: Hoarding, number: int) -> Figure:
    """Draws a logo, or else a name in the colours that its number picks."""
    fill, ink = _NAME_COLOURS[number % len(_NAME_COLOURS)]
    sketch = _blank(_ground_for(hoarding.logo) if hoarding.logo else fill)
    if hoarding.logo:
        _paint_logos(sketch, hoarding.logo)
        return sketch.figure()
    _paint_slashes(sketch, [1.4 - _RIGHT, 3.4 - _RIGHT, _RIGHT - 6, _RIGHT - 4], 1, ink)
    name, area = one_line(hoarding.name), NameArea(hoarding.name, (0, 0), BOARD_HEIGHT - 1)
    room = BOARD_LENGTH - 15
    sketch.shapes.append(
        Text((0, 0), name, 4.8, ink, bold=True, fit=room, area=area, face="display")
    )
    return sketch.figure()


@lru_cache(maxsize=32)
def livery_board(number: int) -> Figure:
    paint, fill, ink, accent = LIVERIES[number]
    sketch = _blank(fill)
    paint(sketch, ink, accent)
    return sketch.figure()


def _blank(fill: str) -> Sketcher:
    sketch = Sketcher(PALETTES[Landscape.PLAIN])
    sketch.box(0.75 - 0.75j, BOARD_LENGTH + 0.3, BOARD_HEIGHT + 0.3, SHADOW)
    sketch.box(0, BOARD_LENGTH, BOARD_HEIGHT, fill)
    return sketch


def _ground_for(logo: Bitmap) -> str:
    """Continues a logo's own ground. If it has none, picks the one on which more of it shows."""
    from PIL import Image  # slow to load, and few boards have a logo

    with Image.open(io.BytesIO(logo.content)) as image:
        pixels = np.asarray(image.convert("RGBA").resize((64, 64), Image.Resampling.NEAREST))
    if pixels[[0, -1]][:, [0, -1], 3].min() == 255:
        return "#" + pixels[0, 0, :3].tobytes().hex()
    brightness, opacity = pixels[..., :3] @ (0.3, 0.59, 0.11), pixels[..., 3]
    return _BLACK if ((brightness - _PALE) * opacity).sum() > 0 else WHITE


def _paint_logos(sketch: Sketcher, logo: Bitmap) -> None:
    width = min((BOARD_HEIGHT - 1) / logo.aspect, BOARD_LENGTH - 4)
    count = max(int(BOARD_LENGTH / (width + 6)), 1)
    for copy in range(count):
        x, half = BOARD_LENGTH * (copy + 0.5) / count - _RIGHT, width * logo.aspect / 2
        sketch.shapes.append(Picture(logo.content, Rect(x - width / 2, -half, x + width / 2, half)))


def _paint_slashes(sketch: Sketcher, lefts: list[float], width: float, colour: str) -> None:
    slash = np.array([0, width, width + 1.6 + 2j * _TOP, 1.6 + 2j * _TOP]) - 1j * _TOP
    sketch.patches((slash + left for left in lefts), colour)


def _chequers(sketch: Sketcher, ink: str, _accent: str) -> None:
    length, height = BOARD_LENGTH / 24, BOARD_HEIGHT / 3
    cells = ((column - 11.5, row - 1) for column in range(24) for row in range(column % 2, 3, 2))
    sketch.patches((oblong(complex(x * length, y * height), length, height) for x, y in cells), ink)


def _wings(sketch: Sketcher, ink: str, accent: str) -> None:
    feathers = (
        np.array([4, reach - 1.6, reach + 1.1j, 4 + 1.1j]) + 1j * y
        for y, reach in ((1.1, 25), (-0.55, 20), (-2.2, 15))
    )
    sketch.patches((each for right in feathers for each in (right, -right.conj())), ink)
    sketch.disc(0, 2.5, accent, ink, 0.8)


def _stripes(sketch: Sketcher, ink: str, accent: str) -> None:
    for row, colour in enumerate((ink, accent, ink)):
        y, x = 1.7 * (1 - row), 4 + 1.2 * row
        sketch.line([complex(-_RIGHT, y), complex(x + 6, y)], colour, 1.3)
    for radius, colour in (2.9, ink), (1.9, accent), (0.9, WHITE):
        sketch.disc(19.5, radius, colour)


def _chevrons(sketch: Sketcher, ink: str, accent: str) -> None:
    for index, x in enumerate(np.linspace(-25, 21, 9).tolist()):
        width = 0.7 + 0.36 * index
        back = np.array([-2.6j, 2.2, 2.6j]) + x
        sketch.polygon(np.append(back + width, back[::-1]), accent if index > 6 else ink)


def _bolts(sketch: Sketcher, ink: str, accent: str) -> None:
    half = np.array([-9 - 1.9j, -0.6 - 0.4j, -1.6 - 2.5j])
    sketch.polygon(1.15 * np.append(half, -half), accent)
    sketch.strokes([(s * 13 + y, s * 26 + y) for s in (1, -1) for y in (1j, -1j)], ink, 0.9)


def _waves(sketch: Sketcher, ink: str, accent: str) -> None:
    along = np.linspace(-_RIGHT, _RIGHT, 49)
    for level, colour in (0.7, accent), (-1.4, ink):
        crest = along + 1j * (level + 0.9 * np.sin(along * 0.44 + level))
        sketch.polygon([*crest, _RIGHT - 1j * _TOP, -_RIGHT - 1j * _TOP], colour)


def _diamonds(sketch: Sketcher, ink: str, accent: str) -> None:
    diamond = np.array([3.6, 2.8j, -3.6, -2.8j])
    for first, colour in enumerate((ink, accent)):
        sketch.patches((diamond + 7.6 * (x - 3) for x in range(first, 7, 2)), colour)


def _stars(sketch: Sketcher, ink: str, accent: str) -> None:
    star = 1j * circle(10) * np.tile([1, 0.42], 5)
    sketch.patches((7 * x + (2.9 - 0.5 * abs(x)) * star - 0.2j for x in range(-2, 3)), ink)
    _paint_slashes(sketch, [1.5 - _RIGHT, _RIGHT - 7.1], 4, accent)


def _dots(sketch: Sketcher, ink: str, accent: str) -> None:
    spots = (complex(x, y) for x in range(14) for y in ((-1, 1), (0,))[x % 2])
    dots = (2.9 * at.real - 14 + 1.8j * at.imag + (1.4 - at.real / 13) * circle(10) for at in spots)
    sketch.patches(dots, ink)
    sketch.disc(-22, 2.2, None, accent, 1.3)


LIVERIES: tuple[tuple[Callable[[Sketcher, str, str], None], str, str, str], ...] = (
    (_chequers, WHITE, _BLACK, _BLACK),
    (_wings, _GREEN, WHITE, _RED),
    (_stripes, _SKY, _NAVY, _ORANGE),
    (_chevrons, _RED, WHITE, _YELLOW),
    (_bolts, _BLACK, WHITE, _YELLOW),
    (_waves, WHITE, _NAVY, _SKY),
    (_diamonds, _PLUM, _YELLOW, WHITE),
    (_stars, _NAVY, WHITE, _RED),
    (_dots, _ORANGE, WHITE, _NAVY),
    (_wings, _YELLOW, _NAVY, _RED),
    (_stripes, WHITE, _RED, _YELLOW),
    (_chevrons, _NAVY, _SKY, WHITE),
    (_bolts, _RED, _YELLOW, WHITE),
)
"""Each design, with the colours of its board, its pattern and its accent."""
