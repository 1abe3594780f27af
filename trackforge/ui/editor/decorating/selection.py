"""The selection of decorations, panels and automatic scenery, and the edits that it takes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import shapely
from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.drawing.board_panels import board_panels, panel_outline
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.primitives import points_of
from trackforge.drawing.scenery.kinds import footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import (
    SIZE_RANGE_MM,
    BoardPanel,
    Decoration,
    PanelPlace,
)
from trackforge.track.edits.artwork import BoardMotion, with_artwork, with_panel
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.board.highlights import highlight
from trackforge.ui.editor.document import EditorState
from trackforge.ui.editor.selection import NO_SELECTION, Selection
from trackforge.ui.widgets.theme import ACCENT

BoardObject = int | BoardPanel | SceneryObject
"""A decoration by its index, a panel, or a piece of scenery that placed itself."""


@dataclass(frozen=True)
class ArtworkSelection(Selection):
    """Selected objects of the board's artwork. It is false when there are none."""

    objects: frozenset[BoardObject] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.objects)

    @property
    def indices(self) -> list[int]:
        return sorted(each for each in self.objects if isinstance(each, int))

    @property
    def panels(self) -> list[BoardPanel]:
        return sorted(each for each in self.objects if isinstance(each, BoardPanel))

    @property
    def automatic(self) -> list[SceneryObject]:
        return sorted(each for each in self.objects if isinstance(each, SceneryObject))

    def decorations(self, track: Track) -> list[Decoration]:
        """Return all but the panels as decorations, from the back to the front."""
        own = (track.artwork.decorations[index] for index in self.indices)
        return [*map(_as_decoration, self.automatic), *own]

    def places(self, analysis: TrackAnalysis) -> list[PanelPlace]:
        """Return where the selected panels lie, whether or not the designer put them there."""
        shown = _panels(analysis) if self.panels else {}
        return [
            PanelPlace(panel, item.at, _usual_angle(item.angle), item.scale)
            for panel in self.panels
            if (item := shown.get(panel))
        ]

    def hint(self) -> str:
        return _(
            "Drag to move, a corner to scale, or the round handle to turn. "
            "The arrow keys move too. Right-click for more."
        )

    def paint(self, painter: QPainter, analysis: TrackAnalysis) -> None:
        if len(self.objects) > 1:
            highlight(painter, map(points_of, outlines_of(analysis, self.objects)), ACCENT, 0.12)

    def delete_label(self) -> str:
        return _("Delete")

    def delete(self, track: Track) -> Track:
        """A board needs its panels, so they only go back to their automatic places."""
        artwork = track.artwork
        kept = (each for index, each in enumerate(artwork.decorations) if index not in self.objects)
        return with_artwork(
            track,
            decorations=tuple(kept),
            cleared=(*artwork.cleared, *(_rounded(each.at) for each in self.automatic)),
            panels=tuple(place for place in artwork.panels if place.panel not in self.objects),
        )

    def after_edit(self, before: Track, after: Track) -> Selection:
        old, new = before.artwork, after.artwork
        if len(old.decorations) != len(new.decorations) or (self.automatic and before != after):
            return NO_SELECTION
        return self

    def changed(self, track: Track, change: Callable[[Decoration], Decoration]) -> EditorState:
        """Change each decoration. Automatic scenery first becomes the designer's own."""
        own, count = track.artwork.decorations, len(track.artwork.decorations)
        decorations = (
            *(change(each) if index in self.objects else each for index, each in enumerate(own)),
            *(change(_as_decoration(each)) for each in self.automatic),
        )
        cleared = *track.artwork.cleared, *(_rounded(each.at) for each in self.automatic)
        selected = *self.indices, *range(count, len(decorations)), *self.panels
        return EditorState(
            with_artwork(track, decorations=decorations, cleared=cleared),
            ArtworkSelection(frozenset(selected)),
        )

    def moved(self, track: Track, motion: BoardMotion) -> EditorState:
        """Move, turn and scale the objects. Each stops growing or shrinking at its limit."""
        state = self.changed(track, motion.decoration)
        moved = state.track
        for old in self.places(analyse(track)):
            moved = with_panel(moved, motion.panel(old))
        return state._replace(track=moved)


def own_objects(analysis: TrackAnalysis) -> list[BoardObject]:
    """List the decorations and the panels, from the back to the front."""
    return [*range(len(analysis.track.artwork.decorations)), *_panels(analysis)]


def outlines_of(
    analysis: TrackAnalysis, objects: Iterable[BoardObject]
) -> Iterator[shapely.Polygon]:
    """Yield an outline for each object. That of a panel which the board has lost is empty."""
    artwork = analysis.track.artwork
    for each in objects:
        if isinstance(each, SceneryObject):
            yield footprint(each, artwork.landscape)
        elif isinstance(each, int):
            yield decoration_outline(artwork.decorations[each], artwork.landscape)
        elif item := _panels(analysis).get(each):
            yield panel_outline(item)
        else:
            yield shapely.Polygon()


def _panels(analysis: TrackAnalysis) -> dict[BoardPanel, Placed]:
    return board_panels(analysis, FULL_COLOUR)


def _as_decoration(thing: SceneryObject) -> Decoration:
    size = max(SIZE_RANGE_MM[0], round(thing.size, 2))
    return Decoration(
        thing.kind, _rounded(thing.at), size, _usual_angle(thing.angle), int(thing.variant)
    )


def _usual_angle(degrees: float) -> float:
    return BoardMotion().angle(degrees)


def _rounded(at: XY) -> XY:
    return BoardMotion().place(at)
