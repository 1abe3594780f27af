"""The check that the artwork's pictures are fine enough for the size at which they print."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import Bitmap, Decoration
from trackforge.track.background import fit_background
from trackforge.track.findings import Finding, Severity

COARSE_PICTURE = "coarse-picture"
MIN_DPI = 100
MIN_BACKGROUND_DPI = 50
"""Soft ground does no harm, and a phone's photo gives little more over a whole table."""
_MM_PER_INCH = 25.4
_LOGO_WIDTH_MM = 30


def coarse_pictures(analysis: TrackAnalysis) -> Iterator[Finding]:
    track = analysis.track
    warnings: dict[str, int | None] = dict.fromkeys(
        [background_warning(analysis), *hoarding_warnings(analysis)]
    )
    for index, decoration in enumerate(track.artwork.decorations):
        warnings.setdefault(decoration_warning(decoration, track.scale), index)
    for warning, artwork in warnings.items():
        if warning:
            yield Finding(COARSE_PICTURE, warning, severity=Severity.WARNING, artwork=artwork)


def decoration_warning(decoration: Decoration, scale: float) -> str:
    """Say that a picture will print blurred, or return nothing if it will not."""
    picture = decoration.subject
    if not isinstance(picture, Bitmap) or _dpi(picture, decoration.size * scale) >= MIN_DPI:
        return ""
    return _(
        "A picture of {width} × {height} pixels will print blurred. "
        "Use a larger file, or make it at most {most} mm wide."
    ).format(width=picture.width, height=picture.height, most=int(sharp_width(picture)))


def background_warning(analysis: TrackAnalysis) -> str:
    track, (left, bottom, right, top) = analysis.track, analysis.bounds
    if not (background := track.artwork.background) or not track.segments:
        return ""
    corners = [(x, y) for x in (left, right) for y in (bottom, top)]
    _centre, width = fit_background(background, corners)
    if (dpi := _dpi(background.picture, width * track.scale)) >= MIN_BACKGROUND_DPI:
        return ""
    return _(
        "The background will print blurred, at about {dpi} dpi. It needs at least {least}."
    ).format(dpi=int(dpi), least=MIN_BACKGROUND_DPI)


def hoarding_warnings(analysis: TrackAnalysis) -> Iterator[str]:
    track = analysis.track
    for number, hoarding in enumerate(track.artwork.hoardings, 1):
        if (logo := hoarding.logo) and sharp_width(logo) < _LOGO_WIDTH_MM * track.scale:
            yield _(
                "The logo in row {number} of the hoardings, of {width} × {height} pixels, "
                "will print blurred. Use a larger file."
            ).format(number=number, width=logo.width, height=logo.height)


def sharp_width(picture: Bitmap) -> float:
    """Return the greatest width, in printed millimetres, at which a picture looks sharp."""
    return picture.width / MIN_DPI * _MM_PER_INCH


def _dpi(picture: Bitmap, printed_mm: float) -> float:
    return picture.width / printed_mm * _MM_PER_INCH
