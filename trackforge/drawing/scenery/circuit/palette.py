"""The colours of the circuit's own surfaces and buildings."""

from typing import NamedTuple

from trackforge.track.artwork import Landscape

PIT_LANE = "#666b74"
"""It is paler than the road, so that nobody takes it for one of the lanes."""
APRON = "#b9b9b3"
PADDOCK = "#989ca0"
CONCRETE = "#d8d6ce"
RUBBER = "#2a2d33"
CHARCOAL = "#39404a"
OVERALLS = "#f07f28"
TEAM_COLOURS = (
    "#d23c32",
    "#2468b2",
    "#f0b62c",
    "#1f8a6c",
    "#ec7a26",
    "#39404a",
    "#35a7c4",
    "#7c4aa0",
)
SHIRTS = "#e5483c", "#3d86d6", "#f7c63a", "#35ab83", "#f58a33", "#f6f3ea", "#f6f3ea", "#f09ab4"
HEADS = "#4a3426", "#e2b48c", "#2b2524", "#c9985a"


class SurfacePalette(NamedTuple):
    """The colours of the ground between the road and the guard rail, in one landscape."""

    verge: str
    trap: str
    paint: str
    """The strip behind a kerb."""
    paved: bool = False
    """Whether there are pavements, walls and painted tarmac in place of grass, rails and gravel."""


_PARKLAND = SurfacePalette(verge="#9fc06b", trap="#e3d3a4", paint="#3f8a5a")
SURFACES = {
    Landscape.PARKLAND: _PARKLAND,
    Landscape.PLAIN: _PARKLAND,
    Landscape.COAST: SurfacePalette(verge="#a6bf72", trap="#ecdfb8", paint="#2f9a96"),
    Landscape.DESERT: SurfacePalette(verge="#ebd2a2", trap="#c6b294", paint="#2f8f86"),
    Landscape.CITY: SurfacePalette(verge="#bdbbb4", trap="#8d9299", paint="#3f9484", paved=True),
}
