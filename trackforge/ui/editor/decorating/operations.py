"""The edits that the Decorate tool's commands and forms make to the document."""

import cmath
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import shapely

from trackforge.base.i18n import _
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.free_ground import FreeGround
from trackforge.drawing.scenery.kinds import KINDS, footprint
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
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
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations as editor_operations
from trackforge.ui.editor.decorating.frame import SelectionFrame
from trackforge.ui.editor.decorating.selection import ArtworkSelection
from trackforge.ui.editor.document import EditorState, TrackDocument

_TEXT_SIZE_MM = 28
_PICTURE_SIDE_MM = 120
_HANDLE_ROOM = 12
"""With the view's own margin, so many pixels keep a new object's handles in sight."""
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
    document: TrackDocument, view: BoardView, label: str, added: Sequence[Decoration], near: XY
) -> None:
    """Add decorations as a group, on free ground of the board that is in view and near a point.

    They shrink if they must. With no free ground in view, they stay at the point.
    """

    def change() -> EditorState:
        landscape = document.track.artwork.landscape
        outlines = [decoration_outline(each, landscape) for each in added]
        scenery = (
            [footprint(each, landscape) for each in view.scenery.objects] if view.scenery else []
        )
        ground, in_view = FreeGround(document.analysis, scenery), view.area_in_view(_HANDLE_ROOM)
        middle = Rect(*shapely.total_bounds(outlines)).centre
        motion = ground.motion_to(outlines, near, in_view) or BoardMotion(
            offset=complex(*near) - complex(*middle)
        )
        return with_added(document.track, [motion.decoration(each) for each in added])

    document.edit(label, change)


def duplicate(document: TrackDocument, view: BoardView) -> None:
    selection = selected(document)
    near = SelectionFrame.round(selection, document.analysis).pivot
    add_near(document, view, _("Duplicate"), selection.decorations(document.track), near)


def delete(document: TrackDocument) -> None:
    has_panels = bool(selected(document).panels)
    editor_operations.delete(document)
    if has_panels:
        document.advise(
            _("The title, the tables and the legend cannot be deleted. They only go back in place.")
        )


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
