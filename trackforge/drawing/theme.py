"""The three looks of a board: its colours, and the part that each colour plays."""

import re
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache

from trackforge.base.colours import Lane, LaneColour
from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.base.limits import excerpt

_BLACK, _WHITE = "#000000", "#ffffff"
_IVORY = "#e9e3d1"


@dataclass(frozen=True, eq=False)
class Theme:
    """The colours that a board is drawn in, each named for the part that it plays."""

    name: str = "colour"
    tint: float = 1.0
    """How much of its colour a large area gets: all, a wash, or none."""
    dash: tuple[float, ...] = ()
    """The dash pattern of the lines on the road."""
    worn: bool = False
    """Whether the paint has gone from large areas, and left bare asphalt."""

    grass: str = "#a8cf85"
    seam: str = "#82ab5f"
    gravel: str = "#e8d8a8"
    concrete: str = "#d5d4cd"
    asphalt: str = "#434852"
    ink: str = "#23272e"
    soft_ink: str = "#484d57"
    grass_ink: str = "#22401a"
    paper: str = "#fbfaf5"
    red: str = "#d63a32"
    blue: str = "#2a72c0"
    yellow: str = "#f7c62f"
    """Ink reads on it, and it reads on ink."""

    @property
    def label(self) -> str:
        return _(_LABELS[self.name])

    @property
    def outlined(self) -> bool:
        """Whether grass and asphalt are bare paper, so lines do their work, with no scenery."""
        return self.tint < 1

    @property
    def painted(self) -> bool:
        """Whether lanes and their dice have their full colours."""
        return not (self.outlined or self.worn)

    @property
    def monochrome(self) -> bool:
        """Whether patterns and lettering must say all that colour would."""
        return self.tint == 0

    @property
    def road_paint(self) -> str:
        """The colour of lines, arrows and words on asphalt."""
        return self.ink if self.outlined else self.paper

    def weight(self, width: float) -> float:
        """Returns the width for a line on the road. On bare paper a finer one shows as well."""
        return 0.6 * width if self.outlined else width

    def area(self, colour: str) -> tuple[str, str]:
        """Returns the fill for a large area of a strong colour, and the colour to draw on it."""
        if self.outlined:
            return blend(self.paper, colour, self.tint), blend(colour, self.ink, 0.2)
        return self.asphalt if self.worn else colour, self.paper

    def lane(self, colour: LaneColour) -> tuple[str, str]:
        """Returns the fill of a lane colour's die, and the colour of its pips."""
        if colour is LaneColour.WHITE:
            return (self.asphalt, self.paper) if self.worn else (self.paper, self.ink)
        paint = self.red if colour is LaneColour.RED else self.blue
        return (self.asphalt, paint) if self.worn else self.area(paint)

    def lane_ground(self, lane: Lane) -> str:
        """Returns the fill of a lane: its paints mixed, with the asphalt showing through.

        White paint covers the asphalt, as it would otherwise pass for grey.
        """
        if lane == (LaneColour.WHITE,) and self.painted:
            return _IVORY
        mixed, *others = (self.lane(colour)[0] for colour in lane)
        for count, paint in enumerate(others, 2):
            mixed = blend(mixed, paint, 1 / count)
        return mixed if self.outlined else blend(mixed, self.asphalt, 0.44)

    @property
    def cell_paint(self) -> str:
        """The colour of the lines between cells, which is quieter than that of the road's edge."""
        return self.ink if self.outlined else blend(self.paper, self.asphalt, 0.28)

    @cached_property
    def dimmed(self) -> "Theme":
        """The theme for road that the route does not use. Its dashes outlast a photocopier."""
        if not self.outlined:
            return _WORN
        colours = (f.name for f in fields(self) if str(f.default).startswith("#"))
        faded = {name: blend(getattr(self, name), self.concrete, 0.55) for name in colours}
        return replace(self, name=self.name, tint=self.tint, dash=(3.0, 2.0), worn=False, **faded)


@lru_cache(maxsize=4096)
def blend(colour: str, towards: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


FULL_COLOUR = Theme()
_WORN = Theme(
    worn=True,
    asphalt="#666a71",
    ink="#52565e",
    paper="#a4a7aa",
    red="#a87873",
    blue="#7d98b8",
    gravel="#8d8c84",
    yellow="#8d8870",
)
INK_SAVING = Theme(
    name="ink-saving",
    tint=0.14,
    grass=_WHITE,
    seam="#9a9a9a",
    concrete=_WHITE,
    asphalt=_WHITE,
    ink="#262626",
    soft_ink="#4d4d4d",
    grass_ink="#262626",
    paper=_WHITE,
)
BLACK_AND_WHITE = replace(
    INK_SAVING,
    name="black-and-white",
    tint=0,
    seam=_BLACK,
    ink=_BLACK,
    soft_ink=_BLACK,
    grass_ink=_BLACK,
    red=_BLACK,
    blue=_BLACK,
    yellow=_WHITE,
)
THEMES = FULL_COLOUR, INK_SAVING, BLACK_AND_WHITE

_LABELS = {
    FULL_COLOUR.name: N_("Full colour"),
    INK_SAVING.name: N_("Ink-saving"),
    BLACK_AND_WHITE.name: N_("Black and white"),
}
_SPELLINGS = {
    FULL_COLOUR: ("colour", "color", "fullcolour", "fullcolor"),
    INK_SAVING: ("inksaving", "inksaver", "ink"),
    BLACK_AND_WHITE: ("blackandwhite", "blackwhite", "bw", "mono", "monochrome"),
}


def theme_named(text: str) -> Theme:
    """Finds a theme by its name or its label, whatever the letter case and punctuation."""
    for theme, spellings in _SPELLINGS.items():
        if _letters(text) in (*spellings, _letters(theme.label)):
            return theme
    raise InputError(
        _("“{text}” is not a theme. Choose one of {choices}.").format(
            text=excerpt(text), choices=", ".join(theme.name for theme in THEMES)
        )
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
