"""The edits of a board's artwork, and those that carry it along when the road moves.

Whatever lies free on the board goes with the nearest segment, if that is within `_REACH_MM`, and
always goes with a board that moves as a whole.
"""

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import shapely

from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.artwork import (
    NO_ARTWORK,
    PANEL_SCALE_RANGE,
    SIZE_RANGE_MM,
    Artwork,
    Background,
    Decoration,
    PanelPlace,
    SceneryKind,
)
from trackforge.track.model import Track

_REACH_MM = 1.5 * EDGE_MM
"""This is measured from a segment's centre."""


class BoardMotion(NamedTuple):
    """A turn and scaling about the origin and then a move, after any mirroring of y."""

    factor: complex = 1
    offset: complex = 0
    mirrors: bool = False

    @classmethod
    def of(cls, motion: Pose) -> "BoardMotion":
        return cls(cmath.rect(1, math.radians(motion.degrees)), complex(*motion.point.mm))

    @classmethod
    def about(cls, pivot: XY, factor: complex) -> "BoardMotion":
        return cls(factor, complex(*pivot) * (1 - factor))

    @classmethod
    def mirror(cls, axis: Pose) -> "BoardMotion":
        factor, on_axis = cmath.rect(1, math.radians(2 * axis.degrees)), complex(*axis.point.mm)
        return cls(factor, on_axis - on_axis.conjugate() * factor, mirrors=True)

    def place(self, at: XY) -> XY:
        point = complex(at[0], -at[1] if self.mirrors else at[1]) * self.factor + self.offset
        return round(point.real, 2), round(point.imag, 2)

    def angle(self, degrees: float, *, is_read: bool = False) -> float:
        """Return an object's new angle. No object is itself mirrored, so it only faces anew.

        A mirror never stands what is read on its head.
        """
        turned = math.degrees(cmath.phase(self.factor)) + (
            180 - degrees if self.mirrors else degrees
        )
        if self.mirrors and is_read and _is_upright(turned) != _is_upright(degrees):
            turned += 180
        return round(180 - (180 - turned) % 360, 2)

    def decoration(self, old: Decoration) -> Decoration:
        """Move, turn and scale a decoration. It stops growing or shrinking at its limit."""
        size = self._scaled(old.size, SIZE_RANGE_MM)
        return replace(old, at=self.place(old.at), degrees=self.angle(old.degrees), size=size)

    def panel(self, old: PanelPlace) -> PanelPlace:
        scale = self._scaled(old.scale, PANEL_SCALE_RANGE)
        return PanelPlace(old.panel, self.place(old.at), self.angle(old.degrees), scale)

    def _scaled(self, size: float, limits: tuple[float, float]) -> float:
        return round(max(limits[0], min(size * abs(self.factor), limits[1])), 2)


def _is_upright(degrees: float) -> bool:
    return math.cos(math.radians(degrees)) > -1e-6


def with_artwork(track: Track, **changes: Any) -> Track:
    return replace(track, artwork=replace(track.artwork, **changes))


def with_panel(track: Track, place: PanelPlace) -> Track:
    panels = {each.panel: each for each in track.artwork.panels} | {place.panel: place}
    return with_artwork(track, panels=tuple(panels.values()))


def carried_artwork(track: Track, motions: Mapping[int, BoardMotion]) -> Artwork:
    """Return the track's artwork as it lies once the segments with these ids have so moved."""
    artwork = track.artwork
    if not motions or not (artwork.background or artwork.places):
        return artwork
    if len(motions) == len(track.segments) and len(set(motions.values())) == 1:
        return moved_artwork(artwork, next(iter(motions.values())))
    owners = _nearest_segments(track, artwork.places)
    return _moved(artwork, {at: motions[owner] for at, owner in owners.items() if owner in motions})


def moved_artwork(artwork: Artwork, motion: BoardMotion) -> Artwork:
    """Move all of the artwork. Its objects keep their sizes."""
    moved = _moved(artwork, dict.fromkeys(artwork.places, motion))
    return replace(moved, background=moved.background and _turned(moved.background, motion))


def artwork_beside(track: Track, ids: Collection[int]) -> Artwork:
    """Return the decorations and the corners' names that go with these segments."""
    decorations = track.artwork.decorations
    owners = _nearest_segments(track, [each.at for each in decorations])
    return Artwork(
        decorations=tuple(each for each in decorations if owners.get(each.at) in ids),
        corner_names=tuple(each for each in track.artwork.corner_names if each.segment in ids),
    )


def merged_artwork(own: Artwork, pasted: Artwork, *, whole: bool) -> Artwork:
    """Add what was pasted. A whole board brings its style too, unless one has been chosen."""
    if whole and own == NO_ARTWORK:
        return pasted
    return replace(
        own,
        decorations=tuple(dict.fromkeys(own.decorations + pasted.decorations)),
        corner_names=own.corner_names + pasted.corner_names,
    )


def _nearest_segments(track: Track, places: Sequence[XY]) -> dict[XY, int]:
    if not (places and track.segments):
        return {}
    centres = shapely.STRtree(shapely.points([segment.centre.mm for segment in track.segments]))
    found = centres.query_nearest(shapely.points(places), _REACH_MM, all_matches=False)
    return {places[place]: track.segments[segment].id for place, segment in found.T.tolist()}


def _moved(artwork: Artwork, motions: Mapping[XY, BoardMotion]) -> Artwork:
    decorations = (
        replace(
            each,
            at=motion.place(each.at),
            degrees=motion.angle(each.degrees, is_read=not isinstance(each.subject, SceneryKind)),
        )
        if (motion := motions.get(each.at))
        else each
        for each in artwork.decorations
    )
    panels = (
        replace(each, at=motion.place(each.at), degrees=motion.angle(each.degrees, is_read=True))
        if (motion := motions.get(each.at))
        else each
        for each in artwork.panels
    )
    cleared = (motions[at].place(at) if at in motions else at for at in artwork.cleared)
    return replace(
        artwork, decorations=tuple(decorations), panels=tuple(panels), cleared=tuple(cleared)
    )


def _turned(background: Background, motion: BoardMotion) -> Background:
    turn = BoardMotion(motion.factor / abs(motion.factor), mirrors=motion.mirrors)
    x, y = (max(-100.0, min(share, 100.0)) for share in turn.place(background.shift))
    return replace(background, shift=(x, y), degrees=turn.angle(background.degrees, is_read=True))
