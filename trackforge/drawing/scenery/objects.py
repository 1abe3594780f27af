"""The objects that stand in a landscape."""

from typing import NamedTuple

from trackforge.geometry.point import XY
from trackforge.track.artwork import SceneryKind


class SceneryObject(NamedTuple):
    """One tree, house or boat in its place. The editor can pick it up."""

    kind: SceneryKind
    at: XY
    angle: float
    size: float
    """About how long it is, in mm."""
    variant: int = 0
