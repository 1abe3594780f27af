"""The outline and the picture that lie under a board while it is designed."""

from dataclasses import dataclass, field

from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between, require_name
from trackforge.geometry.point import XY

MAX_OUTLINE_POINTS = 2000
MAX_DISTANCE_MM = 100_000_000
OPACITY_RANGE = 10, 100


@dataclass(frozen=True, kw_only=True)
class MapPicture:
    """A picture of a map, and its place in millimetres at the default edge length."""

    jpeg: bytes = field(repr=False)
    centre: XY
    width: float
    degrees: float = 0
    """It is turned so far anticlockwise, after any mirroring."""
    mirrored: bool = False
    """Whether its left and right are swapped."""
    opacity: int = 70
    """This is a percentage."""

    def __post_init__(self) -> None:
        require_each_between(_("A coordinate"), self.centre, -MAX_DISTANCE_MM, MAX_DISTANCE_MM)
        require_between(_("The picture's width in mm"), self.width, 1, MAX_DISTANCE_MM)
        require_between(_("The picture's angle"), self.degrees, -360, 360)
        require_between(_("The picture's opacity"), self.opacity, *OPACITY_RANGE)


@dataclass(frozen=True, kw_only=True)
class Underlay:
    """What a designer traces from. It is false when empty, and is never printed or raced on."""

    outline: tuple[XY, ...] = ()
    """A loop in driving order, in millimetres at the default edge length."""
    outline_name: str = ""
    picture: MapPicture | None = None
    hidden: bool = False

    def __post_init__(self) -> None:
        require_name(_("The outline's name"), self.outline_name)
        if self.outline:
            points = len(self.outline)
            require_between(_("The number of the outline's points"), points, 3, MAX_OUTLINE_POINTS)
            xs, ys = zip(*self.outline, strict=True)
            require_each_between(_("A coordinate"), xs + ys, -MAX_DISTANCE_MM, MAX_DISTANCE_MM)

    def __bool__(self) -> bool:
        return bool(self.outline or self.picture)


NO_UNDERLAY = Underlay()
