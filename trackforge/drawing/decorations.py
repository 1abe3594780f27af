"""The scenery, texts and pictures that the designer has placed. They lie under the roads."""

from functools import lru_cache

import shapely

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.primitives import points_of
from trackforge.drawing.scenery.kinds import KINDS, draw_object, footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.shapes import Figure, Picture, Placed, Rect, Text, Transform
from trackforge.drawing.shaping import width_of
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.artwork import Bitmap, Decoration, Landscape, Lettering, SceneryKind

_DRAWN_SIZE = 20.0
"""Texts and pictures are drawn at this size and then scaled, so that copies share one figure."""
_LEADING = 1.2
_SHADOW_OFFSET = 0.045 * _DRAWN_SIZE


def add_decorations(builder: DrawingBuilder) -> None:
    """Adds the designer's objects. A theme that saves ink leaves out their scenery."""
    artwork, theme = builder.analysis.track.artwork, builder.theme
    items, cover = _drawn(artwork.decorations, artwork.landscape, theme)
    builder.add(LayerName.DECORATIONS, *items)
    builder.cover += cover


@lru_cache(maxsize=4)
def _drawn(
    decorations: tuple[Decoration, ...], landscape: Landscape, theme: Theme
) -> tuple[list[Placed], list[tuple[XY, ...]]]:
    """It is cached, because most edits leave every decoration as it was."""
    shown = [d for d in decorations if not (theme.outlined and isinstance(d.subject, SceneryKind))]
    return (
        [_draw(each, landscape, theme) for each in shown],
        [points_of(decoration_outline(each, landscape))[:-1] for each in shown],
    )


@lru_cache(maxsize=4096)
def decoration_outline(decoration: Decoration, landscape: Landscape) -> shapely.Polygon:
    """Returns a convex outline that holds all of a decoration."""
    subject, at, size = decoration.subject, decoration.at, decoration.size
    if isinstance(subject, SceneryKind):
        return footprint(_standing(subject, decoration), landscape)
    box = _picture_box(subject) if isinstance(subject, Bitmap) else _lettering_box(subject)
    placing = Transform(at, decoration.degrees, size / _DRAWN_SIZE)
    return shapely.Polygon(placing.map(box.corners))


def decoration_name(decoration: Decoration) -> str:
    """Returns words by which the designer can tell a decoration from the others."""
    subject = decoration.subject
    if isinstance(subject, SceneryKind):
        return _(KINDS[subject].name)
    if isinstance(subject, Lettering):
        return _("The text “{text}”").format(text=excerpt(subject.text, 30))
    return _("A picture of {width} × {height} pixels").format(
        width=subject.width, height=subject.height
    )


def _draw(decoration: Decoration, landscape: Landscape, theme: Theme) -> Placed:
    subject = decoration.subject
    if isinstance(subject, SceneryKind):
        return draw_object(_standing(subject, decoration), landscape)
    if isinstance(subject, Bitmap):
        figure = _grey_picture(subject) if theme.monochrome else _picture(subject)
    else:
        figure = _lettering(subject, theme)
    return Placed(figure, decoration.at, decoration.degrees, decoration.size / _DRAWN_SIZE)


def _standing(kind: SceneryKind, decoration: Decoration) -> SceneryObject:
    return SceneryObject(
        kind, decoration.at, decoration.degrees, decoration.size, decoration.variant
    )


def _picture_box(picture: Bitmap) -> Rect:
    half = _DRAWN_SIZE / 2
    return Rect(-half, -half * picture.aspect, half, half * picture.aspect)


@lru_cache(maxsize=64)
def _picture(picture: Bitmap) -> Figure:
    return Figure((Picture(picture.content, _picture_box(picture)),))


@lru_cache(maxsize=64)
def _grey_picture(picture: Bitmap) -> Figure:
    from trackforge.files.pictures import in_grey  # few boards need Pillow

    return _picture(in_grey(picture))


def _lines(lettering: Lettering) -> list[Text]:
    rows = lettering.text.splitlines() or [""]
    top = (len(rows) - 1) / 2 * _LEADING * _DRAWN_SIZE
    lines = (
        Text(
            (0, top - index * _LEADING * _DRAWN_SIZE),
            row,
            _DRAWN_SIZE,
            lettering.colour,
            bold=True,
            face="display" if lettering.display else "plain",
        )
        for index, row in enumerate(rows)
    )
    # Without `fit`, a text's bounds are a generous guess, and would clear too much scenery.
    return [line._replace(fit=width_of(line) + 1) for line in lines]


def _lettering_box(lettering: Lettering) -> Rect:
    lines = _lines(lettering)
    half = max(line.fit or 0 for line in lines) / 2
    return Rect(-half, lines[-1].at[1], half, lines[0].at[1]).grown(0.6 * _DRAWN_SIZE)


@lru_cache(maxsize=1024)
def _lettering(lettering: Lettering, theme: Theme) -> Figure:
    """Draws words with a shadow that sets them off from any ground, or in ink on bare paper."""
    lines = _lines(lettering)
    if theme.outlined:
        return Figure(tuple(line._replace(fill=theme.ink) for line in lines))
    is_dark = max(bytes.fromhex(lettering.colour[1:])) < 0x70
    shadow = "#ffffff99" if is_dark else "#101820a6"
    behind = (
        line._replace(at=(_SHADOW_OFFSET, line.at[1] - _SHADOW_OFFSET), fill=shadow)
        for line in lines
    )
    return Figure((*behind, *lines))
