"""GP's corners as objects on the board: their selection, their form and their run-offs' drags."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QSpinBox

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, ngettext
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.corner_length import set_corner_length
from trackforge.track.gp.edits import flip_runoff, with_corner
from trackforge.track.gp.picking import runoff_at
from trackforge.track.marks import MAX_RUNOFF_LENGTH
from trackforge.track.model import Track
from trackforge.ui.board.highlights import caption, highlight
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm, show_number, show_text
from trackforge.ui.editor.overlay import field_outlines
from trackforge.ui.editor.selection import NO_SELECTION, Selection
from trackforge.ui.editor.tools.base import GRAB_DISTANCE, Gesture
from trackforge.ui.editor.tools.objects import ObjectKind
from trackforge.ui.widgets.basic import label, named, spin_box
from trackforge.ui.widgets.theme import ACCENT, BAD

_PIXELS_TO_A_FIELD = 22
_MAX_TYPED_LENGTH = 30


@dataclass(frozen=True)
class CornerSelection(Selection):
    """One selected corner, by its index in the track's corners."""

    index: int

    def hint(self) -> str:
        return _("Drag a handle the way cars drive to add fields, or the run-off across the road.")

    def paint(self, painter: QPainter, analysis: TrackAnalysis) -> None:
        fields = analysis.track.corners[self.index].fields
        highlight(painter, field_outlines(analysis, fields), ACCENT, 0)
        if runoff := as_gp(analysis).runoffs.get(self.index):
            highlight(painter, [runoff.outline], ACCENT, 0)

    def handles(self, analysis: TrackAnalysis) -> Iterable[XY]:
        return _handles(analysis, self.index).values()

    def delete_label(self) -> str:
        return _("Remove the corner")

    def delete(self, track: Track) -> Track:
        return with_corner(track, self.index, None)

    def after_edit(self, before: Track, after: Track) -> Selection:
        return self if len(before.corners) == len(after.corners) else NO_SELECTION


def press_runoff(
    document: TrackDocument, view: BoardView, point: XY, modifiers: Qt.KeyboardModifier
) -> Gesture | None:
    """Begin to drag one of the selected corner's handles, or select and drag any run-off."""
    analysis, selection = document.analysis, document.selection
    if isinstance(selection, CornerSelection):
        for braking, at in _handles(analysis, selection.index).items():
            if math.dist(at, point) * view.zoom <= GRAB_DISTANCE:
                return _ResizeRunoffGesture(document, selection.index, braking, point, view.zoom)
    index = runoff_at(analysis, point)
    if index is None:
        return None
    document.select(CornerSelection(index))
    return _FlipRunoffGesture(document, index)


class CornerForm(EditorForm):
    """A form for the selected corner's name, length and run-off."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self._name = self.text("corner-name", _("Name"), lambda text: self._corner(name=text))
        self._lengths = QGridLayout()  # side by side, to leave a playtest above them its room
        self._lengths.setVerticalSpacing(1)
        self.rows.addRow(self._lengths)
        self._length = self._length_box(
            "corner-length",
            _("Corner's length"),
            lambda n: set_corner_length(document.track, self._index, n),
            least=1,
        )
        self._brake = self._length_box(
            "brake-zone", _("Brake zone"), lambda n: self._corner(brake_zone=n)
        )
        self._return = self._length_box(
            "return-lane", _("Return lane"), lambda n: self._corner(return_lane=n)
        )
        self._length.setToolTip(_("Fields in which a car may stop. A longer corner is easier."))
        self._brake.setToolTip(
            _("Fields of run-off in which a car that overshoots can still stop.")
        )
        self._return.setToolTip(_("Fields that lead from the brake zone back to the road."))
        self._flipped = named("flipped", QCheckBox(_("Run-off on the inner side")))
        self._flipped.clicked.connect(self._flip)
        self.rows.addRow(self._flipped)
        remove = named("remove-corner", QPushButton(_("Remove the corner")))
        remove.clicked.connect(lambda: operations.delete(document))
        self.rows.addRow(remove)

    def _length_box(
        self, name: str, title: str, change: Callable[[int], Track], least: int = 0
    ) -> QSpinBox:
        box, column = named(name, spin_box(least, MAX_RUNOFF_LENGTH)), self._lengths.count() // 2
        box.setAccessibleName(title)
        box.valueChanged.connect(lambda value: self.document.edit(title, lambda: change(value)))
        self._lengths.addWidget(label(title), 0, column)
        self._lengths.addWidget(box, 1, column)
        return box

    @property
    def _index(self) -> int:
        selection = self.document.selection
        assert isinstance(selection, CornerSelection)
        return selection.index

    def refresh(self) -> None:
        index, analysis = self._index, self.document.shown
        corner = analysis.track.corners[index]
        count = len(corner.fields)
        title = ngettext("A corner of {count} field", "A corner of {count} fields", count)
        self.title.setText(title.format(count=count))
        show_text(self._name, corner.name)
        with QSignalBlocker(self._length):
            self._length.setMaximum(max(count, _MAX_TYPED_LENGTH))
        show_number(self._length, count)
        show_number(self._brake, corner.brake_zone)
        show_number(self._return, corner.return_lane)
        self._flipped.setChecked(as_gp(analysis).lies_inside(index))

    def _flip(self) -> None:
        track, index = self.document.track, self._index
        self.document.edit(_("Flip the run-off"), lambda: flip_runoff(track, index))
        self.refresh()  # a refusal changes nothing else that would clear the tick

    def _corner(self, **changes: Any) -> Track:
        track, index = self.document.track, self._index
        return with_corner(track, index, replace(track.corners[index], **changes))


CORNERS = ObjectKind(CornerSelection, press_runoff, CornerForm)


def _handles(analysis: TrackAnalysis, index: int) -> dict[bool, XY]:
    """The brake zone's (True) is at its end, and the return lane's is before its last field."""
    if (runoff := as_gp(analysis).runoffs.get(index)) is None:
        return {}
    corner = analysis.track.corners[index]
    braking = runoff.point(corner.brake_zone - 1, 1) if corner.brake_zone else runoff.point(0, 0)
    return {True: braking, False: runoff.point(runoff.fields - 1, 0.6 * (corner.return_lane < 2))}


class _ResizeRunoffGesture(Gesture):
    """Dragging the way that cars drive adds fields, and dragging back takes them away."""

    def __init__(
        self, document: TrackDocument, index: int, braking: bool, start: XY, zoom: float
    ) -> None:
        self._document, self._index, self._braking, self._start = document, index, braking, start
        self._old = self._new = document.track.corners[index]
        runoff = as_gp(document.analysis).runoffs[index]
        if braking:
            (x, y), (tip_x, tip_y) = runoff.axis
            heading = math.atan2(tip_y - y, tip_x - x)
        else:
            heading = math.radians(runoff.degrees(runoff.fields - 1, 0))
        pace = zoom / _PIXELS_TO_A_FIELD
        self._onward = pace * math.cos(heading), pace * math.sin(heading)

    def drag(self, point: XY) -> None:
        more = round(
            sum((p - s) * o for p, s, o in zip(point, self._start, self._onward, strict=True))
        )
        old = self._old
        length = min(
            max((old.brake_zone if self._braking else old.return_lane) + more, 1), MAX_RUNOFF_LENGTH
        )
        self._new = (
            replace(old, brake_zone=length) if self._braking else replace(old, return_lane=length)
        )
        self._document.preview(with_corner(self._document.track, self._index, self._new))

    def finish(self) -> None:
        track = with_corner(self._document.track, self._index, self._new)
        self._document.edit(_("Change the run-off"), lambda: track)

    def paint(self, painter: QPainter) -> None:
        text = _("Brake zone: {length}") if self._braking else _("Return lane: {length}")
        length = self._new.brake_zone if self._braking else self._new.return_lane
        caption(painter, self._start, text.format(length=length), ACCENT, above=28)


class _FlipRunoffGesture(Gesture):
    def __init__(self, document: TrackDocument, index: int) -> None:
        self._document, self._index = document, index
        self._crossed = False
        self._refusal: tuple[XY, str] | None = None

    def drag(self, point: XY) -> None:
        runoff = as_gp(self._document.analysis).runoffs[self._index]
        self._crossed, self._refusal = runoff.is_across_the_road(point), None
        try:
            self._document.preview(self._result())
        except InputError as error:
            self._refusal = point, str(error)

    def finish(self) -> None:
        self._document.edit(_("Flip the run-off"), self._result)

    def paint(self, painter: QPainter) -> None:
        if self._refusal:
            caption(painter, *self._refusal, BAD, above=28)

    def _result(self) -> Track:
        track = self._document.track
        return flip_runoff(track, self._index) if self._crossed else track
