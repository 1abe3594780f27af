"""The outline and the picture under a board, as a track file holds them."""

from base64 import b64decode, b64encode
from dataclasses import dataclass

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.track.underlay import MapPicture, Underlay


@dataclass(frozen=True, kw_only=True)
class PictureRecord:
    """A map's picture as a file holds it."""

    centre: tuple[float, float]
    width: float
    degrees: float = 0
    mirrored: bool = False
    opacity: int = 100
    jpeg: str

    @classmethod
    def of(cls, picture: MapPicture) -> "PictureRecord":
        return cls(
            centre=picture.centre,
            width=picture.width,
            degrees=picture.degrees,
            mirrored=picture.mirrored,
            opacity=picture.opacity,
            jpeg=b64encode(picture.jpeg).decode(),
        )

    def build(self) -> MapPicture:
        from trackforge.files.pictures import require_kept_picture  # few tracks need Pillow

        try:
            jpeg = b64decode(self.jpeg)
        except ValueError as error:
            raise InputError(_("The picture is damaged.")) from error
        require_kept_picture(jpeg)
        return MapPicture(
            jpeg=jpeg,
            centre=self.centre,
            width=self.width,
            degrees=self.degrees,
            mirrored=self.mirrored,
            opacity=self.opacity,
        )


@dataclass(frozen=True, kw_only=True)
class UnderlayRecord:
    """An underlay as a file holds it."""

    hidden: bool = False
    outline_name: str = ""
    outline: tuple[tuple[float, float], ...] = ()
    picture: PictureRecord | None = None

    @classmethod
    def of(cls, underlay: Underlay) -> "UnderlayRecord":
        picture = PictureRecord.of(underlay.picture) if underlay.picture else None
        return cls(
            hidden=underlay.hidden,
            outline_name=underlay.outline_name,
            outline=underlay.outline,
            picture=picture,
        )

    def build(self) -> Underlay:
        return Underlay(
            outline=self.outline,
            outline_name=self.outline_name,
            picture=self.picture.build() if self.picture else None,
            hidden=self.hidden,
        )
