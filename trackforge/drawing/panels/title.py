"""The block that names a board, credits its designer and shows a small map of the lap."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from trackforge.base.i18n import _
from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.panels.plate import (
    RIGHT,
    SLANT,
    TOP,
    fading_chequers,
    label_face,
    plate,
    slanted,
    soft_paint,
)
from trackforge.drawing.panels.wrapping import wrapped
from trackforge.drawing.shapes import Circle, Figure, Line, NameArea, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.lap import Lap
from trackforge.track.ribbon import Ribbon, evenly_spaced, to_board
from trackforge.track.segment import Road

_INSET = 1.6
_MAP_WIDTH, _MAP_HEIGHT = 31.0, 22.0
_MAP_CENTRE = 22.5 - RIGHT
_TEXT_RIGHT = RIGHT - 33
_NAME_HEIGHT = 15.5
_LETTER_WIDTH = 0.56
"""The usual width of a letter of the display face, as a share of its size."""


def title_block(builder: DrawingBuilder, facts: str) -> Figure:
    """Draws the title about the origin. The facts and the map hold only for a whole, fixed lap."""
    track, lap = builder.analysis.track, builder.analysis.lap
    designer, whole = track.artwork.designer, lap.closed and builder.numbered
    credit = _("Designed by {name}").format(name=designer) if designer else ""
    game = track.game.label.upper() if track.name else ""
    words = builder.title, game, credit, facts if whole else ""
    return _title_block(*words, _lap_points(lap) if whole else (), builder.theme)


@lru_cache(maxsize=64)
def _title_block(
    title: str, game: str, credit: str, facts: str, lap: tuple[complex, ...], theme: Theme
) -> Figure:
    shapes: list[Shape] = [plate(theme)]
    height, width = 2 * (TOP - _INSET), 39 if lap else 9
    left = _INSET - RIGHT + width + 11.5
    if not theme.outlined:
        flash = slanted(_INSET - RIGHT, _INSET - TOP, width, height)
        shapes += (
            Polygon((*flash[:3], (_INSET - RIGHT, TOP - _INSET)), theme.red),
            Polygon(slanted(flash[1][0] + 1.2, _INSET - TOP, 1.3, height), theme.paper),
            fading_chequers(RIGHT - _INSET, _INSET - TOP, height, theme.paper),
        )
    if lap:
        shapes += _map(lap, theme)
    room, soft, face = _TEXT_RIGHT - left, soft_paint(theme), label_face(theme)
    accent = theme.ink if theme.outlined else theme.yellow
    shapes += _name(title, left, room, theme)
    top = left + SLANT * 11, 11.4
    shapes.append(Text(top, game, 4.2, accent, 0, "start", bold=True, fit=22, face="display"))
    by, about = NameArea(credit, (_TEXT_RIGHT, 11.4), 5), NameArea(facts, (left - 2, -11.4), 6)
    shapes.append(Text(by.at, credit, 3.5, soft, anchor="end", fit=room - 28, area=by, face=face))
    shapes.append(Text(about.at, facts, 3.8, soft, anchor="start", fit=room, area=about, face=face))
    return Figure(tuple(shape for shape in shapes if not isinstance(shape, Text) or shape.text))


def _name(title: str, left: float, room: float, theme: Theme) -> Iterator[Text]:
    lines = wrapped(title, per_line=int(room / 4.2), max_lines=2, longest=int(room / 1.8))
    area = NameArea(title, (left, 0), _NAME_HEIGHT)
    size = min(14, _NAME_HEIGHT / max(len(lines), 1) / 1.1)
    # One size for all lines, where `fit` alone would shrink each by its own amount.
    size = min(size, room / (_LETTER_WIDTH * max(map(len, lines), default=1)))
    for row, line in enumerate(lines):
        at = left, ((len(lines) - 1) / 2 - row) * size * 1.1
        yield Text(at, line, size, theme.road_paint, 0, "start", True, room, area, face="display")


def _map(lap: tuple[complex, ...], theme: Theme) -> Iterator[Shape]:
    points = np.array([*lap, lap[0]])
    width, height = np.ptp(points.real), np.ptp(points.imag)
    points -= complex(points.real.min() + width / 2, points.imag.min() + height / 2)
    points = (points * min(_MAP_WIDTH / width, _MAP_HEIGHT / height) + _MAP_CENTRE).round(2)
    line: tuple[XY, ...] = tuple(zip(points.real.tolist(), points.imag.tolist(), strict=True))
    yield Line(line, theme.road_paint, theme.weight(1.2), round_caps=True)
    yield Circle(line[2], 1.3, theme.yellow, theme.ink, 0.4)


def _lap_points(lap: Lap) -> tuple[complex, ...]:
    roads = (_road_points(lap.track.road(leg), leg.forward) for leg in lap.legs)
    return tuple(point for points in roads for point in points)


@lru_cache(maxsize=4096)
def _road_points(road: Road, forward: bool) -> tuple[complex, ...]:
    ribbon = Ribbon.of(road.way, 0)
    shares = evenly_spaced(int(not forward), int(forward), 4)[:-1]
    return tuple(complex(*to_board(road.entry, ribbon.point(t))) for t in shares)
