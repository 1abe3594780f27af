"""The Decorate tool."""

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from trackforge.base.i18n import N_, _
from trackforge.drawing.primitives import points_of
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.checks.artwork import COARSE_PICTURE
from trackforge.track.edits.artwork import BoardMotion
from trackforge.ui.board.highlights import cosmetic_pen, highlight
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.board.view import ARROW_STEPS, BoardView
from trackforge.ui.editor.decorating import gestures, operations
from trackforge.ui.editor.decorating.forms import DecoratingForm
from trackforge.ui.editor.decorating.frame import SelectionFrame, is_near
from trackforge.ui.editor.decorating.selection import (
    ArtworkSelection,
    BoardObject,
    outlines_of,
    own_objects,
)
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.widgets.theme import ACCENT

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_NUDGE_MM, _LONG_NUDGE_MM = 2, 20


class DecorateTool(Tool):
    """A tool that selects, moves, turns and scales all that lies beside the road."""

    name = "decorate"
    manual_page = "decorating.md"
    text = N_("&Decorate")
    tip = N_("Choose a landscape, and add scenery, text and pictures of your own.")
    key = "Ctrl+Shift+G"
    finding_codes = (COARSE_PICTURE,)

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        super().__init__(document, view)
        self.form = DecoratingForm(document, view)

    def applies(self) -> bool:
        """A board that has only its start has nothing to decorate yet."""
        track = self.document.track
        return len(track.segments) > 1 or bool(track.artwork.decorations)

    def create_form(self) -> DecoratingForm:
        return self.form

    def hint(self) -> str:
        if selection := operations.selected(self.document):
            return selection.hint()
        return _(
            "Click a tree, a building, the title or an object of yours, to move it. "
            "You can also drop a picture here."
        )

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        document, view = self.document, self.view
        selection, under = operations.selected(document), self.object_at(point)
        if modifiers & _ADDING:
            toggled = selection.objects ^ ({under} if under is not None else set())
            return gestures.BandGesture(document, view, point, self._caught_by, toggled)
        if selection:
            frame = SelectionFrame.round(selection, document.analysis)
            if is_near(point, frame.stalk(view.zoom)[-1:], view.zoom):
                return self._drag(_("Rotate"), point, gestures.turning(frame, point))
            if is_near(point, frame.corners(view.zoom), view.zoom):
                return self._drag(_("Resize"), point, gestures.scaling(frame, point))
        if under is None:
            document.select()
            return gestures.BandGesture(document, view, point, self._caught_by, frozenset())
        if under not in selection.objects:
            document.select(ArtworkSelection(frozenset([under])))
        return self._drag(_("Move"), point, gestures.moving(point))

    def double_click(self, point: XY) -> bool:
        """The first click has selected what lies there. If that has words, the user types them."""
        selected = operations.selected(self.document).objects
        return selected == {self.object_at(point)} and self.form.begin_typing()

    def wants_key(self, event: QKeyEvent) -> bool:
        panning = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return event.key() in ARROW_STEPS and not panning

    def handle_key(self, event: QKeyEvent) -> None:
        """An arrow moves the selection. A run of such moves is one undo step."""
        if operations.selected(self.document):
            up, right = ARROW_STEPS[Qt.Key(event.key())]
            is_long = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            step = complex(right, up) * (_LONG_NUDGE_MM if is_long else _NUDGE_MM)
            operations.move(self.document, _("Move"), BoardMotion(offset=step), typing=True)

    def object_at(self, point: XY) -> BoardObject | None:
        """Return the object at a point. One that is selected comes before those in front of it."""
        analysis, spot = self.document.analysis, shapely.Point(point)
        near = self._automatic_in(Rect.around([point]), margin=1)
        objects = [*near, *own_objects(analysis), *operations.selected(self.document).objects]
        is_hit = shapely.dwithin(list(outlines_of(analysis, objects)), spot, 2 / self.view.zoom)
        return next(
            (each for each, hit in zip(objects[::-1], is_hit[::-1], strict=True) if hit), None
        )

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        """Outline the decorations, so that one which lies under the road can still be found."""
        shown, selection = self.document.shown, self.document.shown_selection
        painter.setPen(cosmetic_pen("#b0ffffff", 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for outline in outlines_of(shown, range(len(shown.track.artwork.decorations))):
            painter.drawPolygon(polygon_of(points_of(outline)))
        under = self.object_at(pointer) if pointer else None
        if under is not None and under not in operations.selected(self.document).objects:
            highlight(painter, map(points_of, outlines_of(shown, [under])), ACCENT, 0.15)
        if isinstance(selection, ArtworkSelection) and selection:
            SelectionFrame.round(selection, shown).paint(painter)

    def _drag(self, label: str, point: XY, motion: gestures.MotionTo) -> Gesture:
        return gestures.MotionGesture(self.document, self.view, label, point, motion)

    def _automatic_in(self, box: Rect, margin: float = 0) -> list[SceneryObject]:
        """List the automatic objects on show that lie in a box, or within `margin` of their size.

        The scenery fills in late, so it may still show one that has just been taken away.
        """
        left, bottom, right, top = box
        cleared = set(self.document.track.artwork.cleared)
        return [
            each
            for each in (self.view.scenery.objects if self.view.scenery else ())
            if left - margin * each.size <= each.at[0] <= right + margin * each.size
            and bottom - margin * each.size <= each.at[1] <= top + margin * each.size
            and BoardMotion().place(each.at) not in cleared
        ]

    def _caught_by(self, box: Rect) -> dict[BoardObject, shapely.Polygon]:
        analysis, band = self.document.analysis, shapely.box(*box)
        own = own_objects(analysis)
        outlines = zip(own, outlines_of(analysis, own), strict=True)
        caught = {each: outline for each, outline in outlines if band.intersects(outline)}
        automatic = [] if caught else self._automatic_in(box)
        return caught | dict(zip(automatic, outlines_of(analysis, automatic), strict=True))
