"""The face of one hoarding: a name, a logo, or an invented advertiser's emblem and name."""

import io
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from trackforge.base.wording import one_line
from trackforge.drawing.scenery.light import SHADOW
from trackforge.drawing.scenery.palette import PALETTES, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle
from trackforge.drawing.shapes import Figure, NameArea, Picture, Rect, Text
from trackforge.track.artwork import Bitmap, Hoarding, Landscape

BOARD_LENGTH, BOARD_HEIGHT = 58.5, 7.0

_RIGHT, _TOP = BOARD_LENGTH / 2, BOARD_HEIGHT / 2
_RED, _NAVY, _YELLOW, _BLACK = "#b92d27", "#1d2f52", "#f2c230", "#23272e"
_GREEN = "#17694c"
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
    name, emblem, fill, ink, accent = LIVERIES[number]
    sketch = _blank(fill)
    emblem(sketch.moved(8 - _RIGHT), accent)
    sketch.shapes.append(Text((5, 0), name, 4.9, ink, bold=True, fit=40, face="display"))
    return sketch.figure()


def _blank(fill: str) -> Sketcher:
    sketch = Sketcher(PALETTES[Landscape.PLAIN])
    sketch.box(0.75 - 0.75j, BOARD_LENGTH + 0.3, BOARD_HEIGHT + 0.3, SHADOW)
    sketch.strokes([(x, x - 1j * (_TOP + 0.9)) for x in (-22, 0, 22)], _BLACK, 1.1)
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


def _roundel(sketch: Sketcher, colour: str) -> None:
    sketch.disc(0, 2.2, None, colour, 0.9)
    sketch.disc(0, 0.9, colour)


def _bolt(sketch: Sketcher, colour: str) -> None:
    half = np.array([-5 - 1.9j, -0.4 - 0.5j, -1.2 - 2.6j])
    sketch.polygon(np.append(half, -half), colour)


def _wing(sketch: Sketcher, colour: str) -> None:
    feathers = (1.1, 4.5), (-0.55, 2), (-2.2, -0.5)
    sketch.patches(
        (np.array([3.5, 4 + 1.1j, 1.1j - reach, 1 - reach]) + 1j * y for y, reach in feathers),
        colour,
    )


def _diamond(sketch: Sketcher, colour: str) -> None:
    sketch.polygon([3.2, 2.3j, -3.2, -2.3j], None, colour, 0.9)


def _star(sketch: Sketcher, colour: str) -> None:
    sketch.polygon(2.9j * circle(10) * np.tile([1, 0.42], 5) - 0.2j, colour)


LIVERIES: tuple[tuple[str, Callable[[Sketcher, str], None], str, str, str], ...] = (
    ("OKTAVOL", _roundel, WHITE, _NAVY, _RED),
    ("PNEUVIK", _wing, _NAVY, WHITE, _YELLOW),
    ("BRZDEX", _diamond, WHITE, _RED, _NAVY),
    ("ZAPALUX", _bolt, _GREEN, WHITE, _YELLOW),
    ("KLAXONIQ", _star, WHITE, _GREEN, _RED),
    ("TLUMEX", _roundel, _RED, WHITE, WHITE),
    ("VOLANTOR", _wing, WHITE, _NAVY, _RED),
    ("KARDANOL", _diamond, _NAVY, _YELLOW, WHITE),
)
"""Each invented name, with its emblem and the colours of its board, lettering and emblem."""
