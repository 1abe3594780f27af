"""What a designer adds to a board's looks. None of it changes a race.

Places and sizes are millimetres at the default edge length, and angles are degrees anticlockwise.
"""

import hashlib
from collections.abc import Container
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between, require_name
from trackforge.geometry.point import XY
from trackforge.track.underlay import MAX_DISTANCE_MM

MAX_DECORATIONS = 1000
MAX_CLEARED = 5000
MAX_HOARDINGS = 12
MAX_CORNER_NAMES = 2000
MAX_PICTURES = 50
MAX_PICTURES_MB = 15
"""All the different pictures of a track may take this much together."""
MAX_PICTURES_MEGAPIXELS = 120
MAX_SEED = 2**32 - 1
SIZE_RANGE_MM = 2, 2000
ZOOM_RANGE = 10, 1000
PANEL_SCALE_RANGE = 0.5, 4


class Landscape(StrEnum):
    """The kind of country that a circuit lies in."""

    PARKLAND = "parkland"
    CITY = "city"
    COAST = "coast"
    DESERT = "desert"
    PLAIN = "plain"

    @property
    def label(self) -> str:
        return {
            Landscape.PARKLAND: _("Parkland"),
            Landscape.CITY: _("City"),
            Landscape.COAST: _("Coast"),
            Landscape.DESERT: _("Desert"),
            Landscape.PLAIN: _("Plain ground"),
        }[self]


class SceneryKind(StrEnum):
    """A kind of object that stands in a landscape or beside the road."""

    TREE = "tree"
    CONIFER = "conifer"
    PALM = "palm"
    BUSH = "bush"
    CACTUS = "cactus"
    ROCK = "rock"
    HOUSE = "house"
    ADOBE_HOUSE = "adobe-house"
    BARN = "barn"
    MANOR = "manor"
    CHURCH = "church"
    LIGHTHOUSE = "lighthouse"
    SOLAR_PANELS = "solar-panels"
    TENT = "tent"
    NOMAD_TENT = "nomad-tent"
    PARASOL = "parasol"
    FOUNTAIN = "fountain"
    SWIMMING_POOL = "swimming-pool"
    TENNIS_COURT = "tennis-court"
    FOOTBALL_PITCH = "football-pitch"
    CAR = "car"
    BUS = "bus"
    CARAVAN = "caravan"
    TRACTOR = "tractor"
    AEROPLANE = "aeroplane"
    BALLOON = "balloon"
    ROWING_BOAT = "rowing-boat"
    SAILING_BOAT = "sailing-boat"
    YACHT = "yacht"
    SHEEP = "sheep"
    CAMEL = "camel"
    GRANDSTAND = "grandstand"
    CURVED_STAND = "curved-stand"
    SPECTATORS = "spectators"
    GARAGES = "garages"
    CONTROL_TOWER = "control-tower"
    TEAM_LORRY = "team-lorry"
    HELIPAD = "helipad"
    START_GANTRY = "start-gantry"
    MARSHAL_POST = "marshal-post"
    BRAKING_BOARD = "braking-board"
    RECOVERY_CRANE = "recovery-crane"


class BoardPanel(StrEnum):
    """A block of print that finds its own place on the board, unless the designer gives it one."""

    TITLE = "title"
    TABLES = "tables"
    LEGEND = "legend"

    @property
    def label(self) -> str:
        return {
            BoardPanel.TITLE: _("The title"),
            BoardPanel.TABLES: _("The tables"),
            BoardPanel.LEGEND: _("The legend"),
        }[self]


@dataclass(frozen=True)
class Bitmap:
    """An upright PNG or JPEG picture with no metadata, and its size in pixels."""

    content: bytes = field(repr=False)
    width: int
    height: int

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def aspect(self) -> float:
        """Return the height as a fraction of the width."""
        return self.height / self.width


@dataclass(frozen=True)
class Lettering:
    """The designer's own words, in one or more lines."""

    text: str
    colour: str = "#ffffff"
    display: bool = True
    """Whether it is set in the display face, rather than the plain one."""

    def __post_init__(self) -> None:
        require_name(_("A text"), self.text)
        digits = self.colour.removeprefix("#")
        if len(self.colour) != 7 or len(digits) != 6 or digits.strip("0123456789abcdefABCDEF"):
            raise InputError(_("Write a colour like this: #ff8800"))


@dataclass(frozen=True)
class Decoration:
    """A piece of scenery, a text or a picture that the designer has placed."""

    subject: SceneryKind | Lettering | Bitmap
    at: XY
    size: float
    """This is the size of scenery, the type size of a text, and the width of a picture."""
    degrees: float = 0
    variant: int = 0
    """It chooses among the looks that a kind of scenery has."""

    def __post_init__(self) -> None:
        _require_place(self.at)
        require_between(_("An object's size in mm"), self.size, *SIZE_RANGE_MM)
        require_between(_("An object's angle"), self.degrees, -360, 360)
        require_between(_("An object's variant"), self.variant, 0, MAX_SEED)


@dataclass(frozen=True)
class Background:
    """A picture in place of the ground. It is scaled to cover the board, and then adjusted."""

    picture: Bitmap
    zoom: int = 100
    """This is a percentage of the size that just covers the board."""
    shift: XY = (0, 0)
    """Its centre lies so far from the board's, in percent of the board's width and height."""
    degrees: float = 0
    scenery: bool = False
    """Whether the pits, the stands and the rest of the trackside are drawn over it."""

    def __post_init__(self) -> None:
        require_between(_("The background's zoom"), self.zoom, *ZOOM_RANGE)
        require_each_between(_("The background's shift"), self.shift, -100, 100)
        require_between(_("The picture's angle"), self.degrees, -360, 360)


@dataclass(frozen=True)
class Hoarding:
    """What one advertiser shows on the hoardings: a logo if there is one, or else a name."""

    name: str = ""
    logo: Bitmap | None = None

    def __post_init__(self) -> None:
        require_name(_("A name on the hoardings"), self.name)


@dataclass(frozen=True)
class PanelPlace:
    """The centre, angle and scale that the designer has given a panel."""

    panel: BoardPanel
    at: XY
    degrees: float = 0
    scale: float = 1

    def __post_init__(self) -> None:
        _require_place(self.at)
        require_between(_("An object's angle"), self.degrees, -360, 360)
        require_between(_("A panel's scale"), self.scale, *PANEL_SCALE_RANGE)


class CornerName(NamedTuple):
    """The name of the corner that a segment is part of, in a game that does not mark corners."""

    segment: int
    name: str


@dataclass(frozen=True, kw_only=True)
class Artwork:
    """A board's landscape, and everything that its designer has added or moved."""

    landscape: Landscape = Landscape.PARKLAND
    seed: int = 0
    designer: str = ""
    background: Background | None = None
    hoardings: tuple[Hoarding, ...] = ()
    """With none, the hoardings show the route's sponsor and the track's name."""
    decorations: tuple[Decoration, ...] = ()
    """They are listed from the back to the front."""
    cleared: tuple[XY, ...] = ()
    """These are the centres of the automatic objects that the designer has taken away."""
    panels: tuple[PanelPlace, ...] = ()
    corner_names: tuple[CornerName, ...] = ()

    def __post_init__(self) -> None:
        require_between(_("The scenery's seed"), self.seed, 0, MAX_SEED)
        require_name(_("The designer's name"), self.designer)
        require_between(_("The number of hoardings"), len(self.hoardings), 0, MAX_HOARDINGS)
        require_between(_("The number of objects"), len(self.decorations), 0, MAX_DECORATIONS)
        require_between(_("The number of objects taken away"), len(self.cleared), 0, MAX_CLEARED)
        require_between(_("The number of corners"), len(self.corner_names), 0, MAX_CORNER_NAMES)
        for spot in self.cleared:
            _require_place(spot)
        for _segment, name in self.corner_names:
            require_name(_("A corner's name"), name)
        if len({place.panel for place in self.panels}) < len(self.panels):
            raise InputError(_("A panel has two places."))
        pictures = self.pictures
        if sum(each.width * each.height for each in pictures) > MAX_PICTURES_MEGAPIXELS * 10**6:
            message = _(
                "A track's pictures may have at most {most} megapixels together. Remove one first."
            )
            raise InputError(message.format(most=MAX_PICTURES_MEGAPIXELS))
        require_between(_("The number of different pictures"), len(pictures), 0, MAX_PICTURES)
        if sum(len(picture.content) for picture in pictures) > MAX_PICTURES_MB << 20:
            message = _("A track's pictures may take at most {most} MB together. Remove one first.")
            raise InputError(message.format(most=MAX_PICTURES_MB))

    @property
    def is_arranged(self) -> bool:
        """Whether the designer has placed an object, a background or a panel."""
        return bool(self.decorations or self.background or self.panels)

    @property
    def pictures(self) -> tuple[Bitmap, ...]:
        """Return each different picture once."""
        uses = (
            self.background and self.background.picture,
            *(hoarding.logo for hoarding in self.hoardings),
            *(decoration.subject for decoration in self.decorations),
        )
        return tuple(dict.fromkeys(use for use in uses if isinstance(use, Bitmap)))

    @property
    def places(self) -> list[XY]:
        """Return the places of all that lies free on the board."""
        placed: tuple[Decoration | PanelPlace, ...] = *self.decorations, *self.panels
        return [*(each.at for each in placed), *self.cleared]

    def place_of(self, panel: BoardPanel) -> PanelPlace | None:
        """Return the place that the designer gave a panel, or None if it finds its own."""
        return next((place for place in self.panels if place.panel is panel), None)

    def corner_name(self, segments: Container[int]) -> str:
        """Return the name of the corner that these segments make up, which may be empty."""
        return next((name for segment, name in self.corner_names if segment in segments), "")


def _require_place(at: XY) -> None:
    require_each_between(_("A coordinate"), at, -MAX_DISTANCE_MM, MAX_DISTANCE_MM)


NO_ARTWORK = Artwork()
