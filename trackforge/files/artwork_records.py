"""A board's artwork, as a track file holds it.

Each picture is stored once, and whatever shows it gives its number, counted from 1.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.track.artwork import (
    MAX_PICTURES,
    Artwork,
    Background,
    Bitmap,
    CornerName,
    Decoration,
    Hoarding,
    Landscape,
    Lettering,
    PanelPlace,
    SceneryKind,
)
from trackforge.track.model import Track

PictureText = Callable[[Bitmap], str]
"""A function that gives the text which stands for a picture in a file."""


def in_base64(picture: Bitmap) -> str:
    return b64encode(picture.content).decode()


@dataclass(frozen=True, kw_only=True)
class DecorationRecord:
    """A decoration as a file holds it, with exactly one of `scenery`, `text` and `picture`."""

    scenery: SceneryKind | None = None
    text: Lettering | None = None
    picture: int | None = None
    at: tuple[float, float]
    size: float
    degrees: float = 0
    variant: int = 0

    @classmethod
    def of(cls, decoration: Decoration, numbers: Mapping[Bitmap, int]) -> "DecorationRecord":
        subject = decoration.subject
        return cls(
            scenery=subject if isinstance(subject, SceneryKind) else None,
            text=subject if isinstance(subject, Lettering) else None,
            picture=numbers[subject] if isinstance(subject, Bitmap) else None,
            at=decoration.at,
            size=decoration.size,
            degrees=decoration.degrees,
            variant=decoration.variant,
        )

    def build(self, pictures: Sequence[Bitmap]) -> Decoration:
        picture = None if self.picture is None else _picture(pictures, self.picture)
        subjects = [each for each in (self.scenery, self.text, picture) if each is not None]
        if len(subjects) != 1:
            raise InputError(_("An object needs exactly one of “scenery”, “text” and “picture”."))
        return Decoration(subjects[0], self.at, self.size, self.degrees, self.variant)


@dataclass(frozen=True, kw_only=True)
class BackgroundRecord:
    """A background picture as a file holds it."""

    picture: int
    zoom: int = 100
    shift: tuple[float, float] = (0, 0)
    degrees: float = 0
    scenery: bool = False

    @classmethod
    def of(cls, background: Background, numbers: Mapping[Bitmap, int]) -> "BackgroundRecord":
        return cls(
            picture=numbers[background.picture],
            zoom=background.zoom,
            shift=background.shift,
            degrees=background.degrees,
            scenery=background.scenery,
        )

    def build(self, pictures: Sequence[Bitmap]) -> Background:
        picture = _picture(pictures, self.picture)
        return Background(picture, self.zoom, self.shift, self.degrees, self.scenery)


@dataclass(frozen=True, kw_only=True)
class HoardingRecord:
    """A hoarding as a file holds it."""

    name: str = ""
    logo: int | None = None

    @classmethod
    def of(cls, hoarding: Hoarding, numbers: Mapping[Bitmap, int]) -> "HoardingRecord":
        return cls(name=hoarding.name, logo=numbers[hoarding.logo] if hoarding.logo else None)

    def build(self, pictures: Sequence[Bitmap]) -> Hoarding:
        return Hoarding(self.name, None if self.logo is None else _picture(pictures, self.logo))


@dataclass(frozen=True, kw_only=True)
class CornerNameRecord:
    """A corner's name as a file holds it."""

    segment: int
    name: str

    def build(self, track: Track) -> CornerName:
        if self.segment not in track.by_id:
            raise InputError(_("There is no segment {id}.").format(id=self.segment))
        return CornerName(self.segment, self.name)


@dataclass(frozen=True, kw_only=True)
class ArtworkRecord:
    """A board's artwork as a file holds it."""

    landscape: Landscape = Landscape.PARKLAND
    seed: int = 0
    designer: str = ""
    background: BackgroundRecord | None = None
    hoardings: tuple[HoardingRecord, ...] = ()
    decorations: tuple[DecorationRecord, ...] = ()
    cleared: tuple[tuple[float, float], ...] = ()
    panels: tuple[PanelPlace, ...] = ()
    corner_names: tuple[CornerNameRecord, ...] = ()
    pictures: tuple[str, ...] = ()

    @classmethod
    def of(cls, artwork: Artwork, picture_text: PictureText) -> "ArtworkRecord":
        numbers = {picture: number for number, picture in enumerate(artwork.pictures, 1)}
        background = artwork.background
        return cls(
            landscape=artwork.landscape,
            seed=artwork.seed,
            designer=artwork.designer,
            background=BackgroundRecord.of(background, numbers) if background else None,
            hoardings=tuple(HoardingRecord.of(each, numbers) for each in artwork.hoardings),
            decorations=tuple(DecorationRecord.of(each, numbers) for each in artwork.decorations),
            cleared=artwork.cleared,
            panels=artwork.panels,
            corner_names=tuple(CornerNameRecord(**each._asdict()) for each in artwork.corner_names),
            pictures=tuple(map(picture_text, numbers)),
        )

    def build(self, track: Track) -> Artwork:
        require_between(_("The number of different pictures"), len(self.pictures), 0, MAX_PICTURES)
        pictures = [_decoded(text) for text in self.pictures]
        artwork = Artwork(
            landscape=self.landscape,
            seed=self.seed,
            designer=self.designer,
            background=self.background.build(pictures) if self.background else None,
            hoardings=tuple(record.build(pictures) for record in self.hoardings),
            decorations=tuple(record.build(pictures) for record in self.decorations),
            cleared=self.cleared,
            panels=self.panels,
            corner_names=tuple(record.build(track) for record in self.corner_names),
        )
        for picture in artwork.pictures:  # only now are they known to be within the limits
            _require_intact(picture)
        return artwork


def _picture(pictures: Sequence[Bitmap], number: int) -> Bitmap:
    if not 1 <= number <= len(pictures):
        raise InputError(_("There is no picture {number}.").format(number=number))
    return pictures[number - 1]


def _decoded(text: str) -> Bitmap:
    from trackforge.files.pictures import kept_bitmap  # few tracks need Pillow

    try:
        content = b64decode(text)
    except ValueError as error:
        raise InputError(_("The picture is damaged.")) from error
    return kept_bitmap(content)


def _require_intact(picture: Bitmap) -> None:
    from trackforge.files.pictures import require_intact

    require_intact(picture)
