"""The colours that a board is drawn in."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

from trackforge.base.colours import Colour


@dataclass(frozen=True, eq=False)
class Theme:
    grass: str = "#a8cf85"
    mown: str = "#b2d691"
    seam: str = "#82ab5f"
    shade: str = "#7fa662"
    tree: str = "#558f47"
    leaf: str = "#6faa58"
    gravel: str = "#e8d8a8"
    concrete: str = "#d5d4cd"
    asphalt: str = "#484d57"
    ink: str = "#23272e"
    grass_ink: str = "#22401a"
    paper: str = "#fbfaf5"
    red: str = "#d63a32"
    blue: str = "#2a72c0"
    pale_blue: str = "#b3d1f2"
    yellow: str = "#f7c62f"

    def lane(self, colour: Colour) -> tuple[str, str]:
        """A lane colour's fill, and the colour of its pips."""
        return {
            Colour.RED: (self.red, self.paper),
            Colour.WHITE: (self.paper, self.ink),
            Colour.BLUE: (self.blue, self.paper),
        }[colour]

    @cached_property
    def dimmed(self) -> "Theme":
        """For road that the route does not use."""
        faded = {f.name: blend(getattr(self, f.name), self.concrete, 0.72) for f in fields(self)}
        return replace(self, **faded)


def blend(colour: str, towards: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


FULL_COLOUR = Theme()
