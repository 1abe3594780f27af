"""The edits that the Decorate tool's commands and forms make to the document."""

import cmath
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from trackforge.base.i18n import _
from trackforge.drawing.board import draw_roads
from trackforge.drawing.builder import LayerName
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.scenery.kinds import KINDS, footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.site import obstacles, outlines_in
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import (
    SIZE_RANGE_MM,
    Background,
    Bitmap,
    Decoration,
    Hoarding,
    Lettering,
    SceneryKind,
)
from trackforge.track.checks.artwork import sharp_width
from trackforge.track.edits.artwork import BoardMotion, with_artwork
from trackforge.track.model import Track
from trackforge.ui.editor.decorating.frame import SelectionFrame
from trackforge.ui.editor.decorating.selection import ArtworkSelection
from trackforge.ui.editor.document import EditorState, TrackDocument

_TEXT_SIZE_MM = 28
_PICTURE_SIDE_MM = 120
_SEARCH_STEP_MM, _SEARCH_STEPS = 20, 25
_SEEDS = 1_000_000


def selected(document: TrackDocument) -> ArtworkSelection:
    selection = document.selection
    return selection if isinstance(selection, ArtworkSelection) else ArtworkSelection()


def new_decoration(subject: SceneryKind | Lettering | Bitmap, track: Track) -> Decoration:
    """Return a decoration of the usual size at the origin. A picture is no larger than is sharp."""
    if isinstance(subject, SceneryKind):
        art = KINDS[subject]
        return Decoration(subject, (0, 0), art.size, variant=random.randrange(art.variants))
    if isinstance(subject, Lettering):
        return Decoration(subject, (0, 0), _TEXT_SIZE_MM)
    width = min(_PICTURE_SIDE_MM / max(subject.aspect, 1), sharp_width(subject) / track.scale)
    return Decoration(subject, (0, 0), max(math.floor(width), 5 * SIZE_RANGE_MM[0]))


def with_added(track: Track, added: Sequence[Decoration]) -> EditorState:
    decorations = *track.artwork.decorations, *added
    indices = range(len(track.artwork.decorations), len(decorations))
    return EditorState(
        with_artwork(track, decorations=decorations), ArtworkSelection(frozenset(indices))
    )


def add_near(
    document: TrackDocument,
    label: str,
    added: Sequence[Decoration],
    near: XY,
    spared: Sequence[SceneryObject] = (),
) -> None:
    """Add decorations as a group, on the free ground that is nearest to a point.

    If there is room, they keep off the `spared` scenery too.
    """

    def change() -> EditorState:
        motion = BoardMotion(offset=_offset_to_free_ground(document.analysis, added, near, spared))
        return with_added(document.track, [replace(d, at=motion.place(d.at)) for d in added])

    document.edit(label, change)


def _offset_to_free_ground(
    analysis: TrackAnalysis, added: Sequence[Decoration], near: XY, spared: Sequence[SceneryObject]
) -> complex:
    roads, landscape = draw_roads(analysis), analysis.track.artwork.landscape
    taken = [*obstacles(analysis, roads), *outlines_in(roads, LayerName.DECORATIONS)]
    outlines = [decoration_outline(each, landscape) for each in added]
    left, bottom, right, top = shapely.total_bounds(outlines)
    steps = _SEARCH_STEP_MM * np.arange(-_SEARCH_STEPS, _SEARCH_STEPS + 1)
    grid = (steps[:, None] + 1j * steps).ravel()
    offsets = grid[np.argsort(abs(grid))] + complex(*near) - complex(left + right, bottom + top) / 2
    x, y = offsets.real, offsets.imag
    boxes = shapely.box(left + x, bottom + y, right + x, top + y)
    harm = np.zeros(len(offsets))
    for weight, areas in enumerate(([footprint(each, landscape) for each in spared], taken), 1):
        harm[shapely.STRtree(areas).query(boxes, "intersects")[0]] = weight
    return complex(offsets[harm.argmin()])


def duplicate(document: TrackDocument) -> None:
    selection = selected(document)
    near = SelectionFrame.round(selection, document.analysis).pivot
    add_near(document, _("Duplicate"), selection.decorations(document.track), near)


def move(document: TrackDocument, label: str, motion: BoardMotion, *, typing: bool = False) -> None:
    document.edit(label, lambda: selected(document).moved(document.track, motion), typing=typing)


def turn(document: TrackDocument, degrees: float) -> None:
    pivot = SelectionFrame.round(selected(document), document.analysis).pivot
    move(document, _("Rotate"), BoardMotion.about(pivot, cmath.rect(1, math.radians(degrees))))


def change_each(
    document: TrackDocument,
    label: str,
    change: Callable[[Decoration], Decoration],
    *,
    typing: bool = False,
) -> None:
    document.edit(label, lambda: selected(document).changed(document.track, change), typing=typing)


def restack(document: TrackDocument, *, to_front: bool) -> None:
    def change() -> EditorState:
        selection = replace(selected(document), objects=frozenset(selected(document).indices))
        moving, rest = selection.decorations(document.track), selection.delete(document.track)
        if to_front:
            return with_added(rest, moving)
        track = with_artwork(rest, decorations=(*moving, *rest.artwork.decorations))
        return EditorState(track, ArtworkSelection(frozenset(range(len(moving)))))

    document.edit(_("Bring to the front") if to_front else _("Send to the back"), change)


def change_artwork(
    document: TrackDocument, label: str, *, typing: bool = False, **changes: Any
) -> None:
    document.edit(label, lambda: with_artwork(document.track, **changes), typing=typing)


def shuffle(document: TrackDocument) -> None:
    seed = (document.track.artwork.seed + random.randrange(1, _SEEDS)) % _SEEDS
    change_artwork(document, _("Shuffle the scenery"), seed=seed)


def set_background(document: TrackDocument, picture: Bitmap) -> None:
    change_artwork(document, _("Background"), background=Background(picture, scenery=True))


def add_hoarding(document: TrackDocument, hoarding: Hoarding) -> None:
    hoardings = *document.track.artwork.hoardings, hoarding
    change_artwork(document, _("Hoardings"), hoardings=hoardings)
