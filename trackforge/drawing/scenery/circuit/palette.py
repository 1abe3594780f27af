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
SHIRTS = "#d2574b", "#5b8cc4", "#e2b94f", "#4f9f80", "#dd8a4a", "#c9ccd0", "#8794a8", "#b99a8a"
HEADS = "#5a3f2c", "#d9ab84", "#7a5636", "#b98a56"


class SurfacePalette(NamedTuple):
    """The colours of the ground between the road and the guard rail, in one landscape."""

    verge: str
    trap: str
    paint: str
    """The strip behind a kerb."""
    paved: bool = False
    """Whether there are pavements, walls and bare tarmac in place of grass, rails and gravel."""


_PARKLAND = SurfacePalette(verge="#9fc06b", trap="#dccfa8", paint="#3f8a5a")
SURFACES = {
    Landscape.PARKLAND: _PARKLAND,
    Landscape.PLAIN: _PARKLAND,
    Landscape.COAST: SurfacePalette(verge="#a6bf72", trap="#d6ceb8", paint="#2f9a96"),
    Landscape.DESERT: SurfacePalette(verge="#ebd2a2", trap="#c6b294", paint="#2f8f86"),
    Landscape.CITY: SurfacePalette(verge="#bdbbb4", trap="#868b92", paint="#6d727a", paved=True),
}
