"""The form's rows for the safe speeds of a Formule corner, or of some of its bends."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QPushButton

from trackforge.base.i18n import _, ngettext
from trackforge.base.speeds import MAX_SPEED, SPEED_STEP
from trackforge.track.faces import PerLane
from trackforge.track.formule.edits import set_lane_speeds
from trackforge.track.marks import RoadId
from trackforge.ui.editor.forms.segments import SegmentForm
from trackforge.ui.widgets.basic import label, named, spin_box


class SafeSpeedRows:
    """The segment form's rows for the safe speed of each lane.

    Where the bends differ, a box shows the range, and edits start from its lowest speed.
    """

    def __init__(self, form: SegmentForm) -> None:
        self._form, self._document = form, form.document
        self._rows = rows = form.rows
        self._selected: Collection[RoadId] = ()
        self._bends: dict[RoadId, PerLane] = {}
        """The bends that an edit changes, each with its speeds."""
        self._whole = named("whole-corner", QCheckBox())
        self._whole.setChecked(True)
        self._whole.setToolTip(
            _(
                "Bends that follow each other in one direction are one corner. "
                "Untick this to set only what is selected."
            )
        )
        self._whole.toggled.connect(lambda: self._show(self._selected))
        rows.addRow(self._whole)
        self._boxes = []
        self._typed: set[int] = set()
        for lane, title in enumerate((_("Inner lane"), _("Middle lane"), _("Outer lane"))):
            box = named(f"safe-speed-{lane}", spin_box(SPEED_STEP, MAX_SPEED, SPEED_STEP))
            box.setToolTip(_("The safe speed on this lane's marked cell."))
            box.valueChanged.connect(partial(self._set_lane, lane))
            box.editingFinished.connect(partial(self._set_if_typed, lane))
            box.lineEdit().textEdited.connect(lambda _text, lane=lane: self._typed.add(lane))
            rows.addRow(title, box)
            self._boxes.append(box)
        self._note = label(
            _("These bends differ. A speed that you enter goes on all of them."), wrap=True
        )
        rows.addRow(self._note)
        self._lowest = named("lowest-speeds", QPushButton(_("Use the lowest on every bend")))
        self._lowest.clicked.connect(self._use_lowest)
        rows.addRow(self._lowest)

    def refresh(self) -> None:
        self._show(self._selected_roads())

    def hide(self) -> None:
        self._show(())

    def _selected_roads(self) -> list[RoadId]:
        """Return the road that the form is about or, of several segments, the route's roads."""
        if road := self._form.chosen_road:
            return [road]
        ids = self._document.selected_segments
        roads = [at for at in self._document.analysis.lap.driven if at.segment in ids]
        return roads if len(roads) == len(ids) else []

    def _show(self, selected: Collection[RoadId]) -> None:
        """The rows show only when all the selected roads are bends of one corner."""
        self._selected, track = selected, self._document.track
        corner = self._document.analysis.lap.bends_with(min(selected)) if selected else []
        signed = {at: speeds for at in corner if (speeds := track.road(at).safe_speeds)}
        if not set(selected) <= set(corner) or signed.keys().isdisjoint(selected):
            signed = {}
        chosen = {at: speeds for at, speeds in signed.items() if at in selected}
        self._bends = signed if self._whole.isChecked() else chosen
        text = ngettext(
            "The whole corner ({count} bend)", "The whole corner ({count} bends)", len(signed)
        )
        self._whole.setText(text.format(count=len(signed)))
        self._rows.setRowVisible(self._whole, signed != chosen)
        for lane, box in enumerate(self._boxes):
            lane_speeds = [speeds[lane] for speeds in self._bends.values()] or [SPEED_STEP]
            low, high = min(lane_speeds), max(lane_speeds)
            with QSignalBlocker(box):
                box.setSuffix((f" – {high} " if high > low else " ") + _("km/h"))
                box.setValue(low)
            self._rows.setRowVisible(box, bool(self._bends))
        for widget in self._note, self._lowest:
            self._rows.setRowVisible(widget, len(set(self._bends.values())) > 1)

    def _set_lane(self, lane: int, speed: int) -> None:
        self._set({lane: speed})

    def _set_if_typed(self, lane: int) -> None:
        """Typing a range's lowest speed changes the bends, though not the box's value."""
        if lane in self._typed:
            self._set_lane(lane, self._boxes[lane].value())

    def _use_lowest(self) -> None:
        self._set({lane: box.value() for lane, box in enumerate(self._boxes)})

    def _set(self, speeds: Mapping[int, int]) -> None:
        self._typed.clear()
        change = partial(set_lane_speeds, self._document.track, self._bends, speeds)
        self._document.edit(_("Safe speeds"), change)
