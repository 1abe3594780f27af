"""The edits of the outline and the picture under a board."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import replace

from trackforge.geometry.point import XY
from trackforge.track.model import Track
from trackforge.track.underlay import NO_UNDERLAY, MapPicture, Underlay


def set_outline(track: Track, points: Iterable[XY], name: str = "") -> Track:
    """Lay an outline under the board and show it. With no points, remove the outline."""
    outline = tuple(_rounded(complex(x, y)) for x, y in points)
    picture = track.underlay.picture
    return replace(track, underlay=Underlay(outline=outline, outline_name=name, picture=picture))


def reverse_outline(track: Track) -> Track:
    """Drive the outline the other way from the same first point."""
    outline = track.underlay.outline
    return replace(track, underlay=replace(track.underlay, outline=outline[:1] + outline[:0:-1]))


def set_picture(track: Track, picture: MapPicture | None) -> Track:
    """Lay a picture under the board and show it. With None, remove the picture."""
    return replace(track, underlay=replace(track.underlay, picture=picture, hidden=False))


def hide_underlay(track: Track, hidden: bool) -> Track:
    return replace(track, underlay=replace(track.underlay, hidden=hidden))


def without_underlay(track: Track) -> Track:
    """Return the track as it goes into a race or onto the clipboard."""
    return replace(track, underlay=NO_UNDERLAY) if track.underlay else track


def moved_underlay(underlay: Underlay, factor: complex, offset: complex) -> Underlay:
    """Turn and scale an underlay about the origin by `factor`, and then move it by `offset`."""

    def moved(point: XY) -> XY:
        return _rounded(complex(*point) * factor + offset)

    if picture := underlay.picture:
        picture = replace(
            picture,
            centre=moved(picture.centre),
            width=picture.width * abs(factor),
            degrees=(picture.degrees + math.degrees(cmath.phase(factor))) % 360,
        )
    return replace(underlay, outline=tuple(map(moved, underlay.outline)), picture=picture)


def mirrored_underlay(underlay: Underlay, axis_x: float) -> Underlay:
    """Swap an underlay's left and right about an upright line."""

    def mirrored(point: XY) -> XY:
        return _rounded(complex(2 * axis_x - point[0], point[1]))

    if picture := underlay.picture:
        picture = replace(
            picture,
            centre=mirrored(picture.centre),
            degrees=-picture.degrees % 360,
            mirrored=not picture.mirrored,
        )
    return replace(underlay, outline=tuple(map(mirrored, underlay.outline)), picture=picture)


def _rounded(point: complex) -> XY:
    """Drop the digits that would only make the track file longer."""
    return round(point.real, 2), round(point.imag, 2)
