"""The colours of each landscape, and of the things that look the same in all of them."""

from dataclasses import dataclass

from trackforge.track.artwork import Landscape

WHITE = "#f6f3ea"
SLATE = "#5d6773"
STEEL = "#aab2b8"
GLASS = "#2f4458"
TIMBER = "#a88358"
CLAY = "#c27a56"
COPPER = "#6fa595"
RUBBER = "#2a2d33"
CANVAS = "#e9dcc0"
STRAW = "#d9bd6c"
POOL = "#62c3d4"
SCARLET = "#cf4a3a"
AMBER = "#eeb73e"
ACCENTS = SCARLET, AMBER, "#3f7fbd", "#e8843a", "#3a9c92", "#c9577f"
"""Strong colours, for small things only: awnings, tents, sails and towels."""
ADOBE = "#d2a070", "#efe0c2", "#c48c62", "#e6cba2"
PAINTWORK = WHITE, SCARLET, "#39424e", "#c3c9cd", "#3a6ba5", WHITE, AMBER, "#4d7d62", "#7d2f35"


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of one landscape, each named for the part that it plays."""

    ground: str
    lawn: str
    path: str
    sand: str
    stone: str
    foliage: tuple[str, ...]
    roofs: tuple[str, ...]
    water: tuple[str, ...]
    """From the shallows to the deep."""
    rim: str
    """The band round the edge of the board."""


_PARKLAND = Palette(
    ground="#92b264",
    lawn="#9dbf6a",
    path="#dccfa6",
    sand="#d3c592",
    stone="#a5a59b",
    foliage=("#4f8440", "#3f7445", "#679440", "#588a4c", "#84a043", "#b0913c"),
    roofs=("#b0604a", "#6f7985", "#9c5644", "#bd7452", "#7b6f6a"),
    water=("#8fc0b4", "#72b0b2", "#5ba0ae", "#4c91a7", "#43859f"),
    rim="#27402c",
)
PALETTES = {
    Landscape.PARKLAND: _PARKLAND,
    Landscape.PLAIN: _PARKLAND,
    Landscape.CITY: Palette(
        ground="#d2cbbd",
        lawn="#8fb069",
        path="#e4dac2",
        sand="#dfd2b2",
        stone="#b7b1a5",
        foliage=("#578a48", "#487c4a", "#6c9848", "#5e8f52", "#83a24b", "#c58aa0"),
        roofs=("#bc7358", "#7c8896", "#c98c66", "#a96250", "#8f9aa3", "#c57f5c", "#7fa398"),
        water=("#6fb0b8", "#5ba3b2", "#4e97ab", "#458ca4", "#3f839d"),
        rim="#2b323d",
    ),
    Landscape.COAST: Palette(
        ground="#b0b873",
        lawn="#9db766",
        path="#e8dab4",
        sand="#efdfb2",
        stone="#b3a592",
        foliage=("#5c8646", "#487748", "#7d9a58", "#668c48", "#8fa56c", "#c26a94"),
        roofs=("#cb7048", "#d5855a", "#bd6242", "#dc9468", "#c47a55"),
        water=("#a9dccb", "#84d0c6", "#65c1c2", "#4fb0bc", "#419fb4", "#388fab", "#3382a2"),
        rim="#1d3d52",
    ),
    Landscape.DESERT: Palette(
        ground="#e6c694",
        lawn="#9aa85a",
        path="#efd9ac",
        sand="#ecd09c",
        stone="#bd7d54",
        foliage=("#66884a", "#557c4c", "#86944f", "#73894f", "#9a9c5e", "#a39058"),
        roofs=("#b9744e", "#c98a5e", "#a8694a", "#8c7f74"),
        water=("#8fd0b8", "#66c0b4", "#49adb0", "#3a9ba8", "#338da0"),
        rim="#55321f",
    ),
}
