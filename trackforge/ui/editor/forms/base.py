"""The forms beside the board: for the track, the selection, a corner, or the paint."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from trackforge.base.colours import LaneColour, colour_names
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.base.terms import MAX_TERM_VALUE
from trackforge.base.units import format_length, parse_length
from trackforge.base.wording import segment_count
from trackforge.drawing.gp.legend import swatch_drawing
from trackforge.track.edits import routing
from trackforge.track.faces import MAX_FIELDS, Way
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.edits import flip_runoff, set_fields, set_lanes, with_corner
from trackforge.track.marks import MAX_RUNOFF_LENGTH, Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import DEFAULT_LANE_COLOURS
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.palette_items import PaletteItem
from trackforge.ui.formule.editor.safe_speeds import SafeSpeedRows
from trackforge.ui.gp.editor.paint_tool import PaintTool
from trackforge.ui.widgets.basic import heading, named, spin_box


class EditorForm(QWidget):
    def __init__(self, document: TrackDocument) -> None:
        super().__init__()
        self.document = document
        self.title = heading()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.addRow(self.title)

    def refresh(self) -> None:
        """Show what the document now holds."""

    def text(self, name: str, title: str, change: Callable[[str], Track]) -> QLineEdit:
        field = named(name, QLineEdit(maxLength=MAX_NAME_LENGTH))
        field.textEdited.connect(
            lambda text: self.document.edit(title, lambda: change(text), typing=True)
        )
        self.rows.addRow(title, field)
        return field

    def number(
        self, name: str, title: str, box: QSpinBox, change: Callable[[int], Track]
    ) -> QSpinBox:
        box.setObjectName(name)
        box.valueChanged.connect(lambda value: self.document.edit(title, lambda: change(value)))
        self.rows.addRow(title, box)
        return box


def show_number(box: QSpinBox, value: int) -> None:
    with QSignalBlocker(box):
        box.setValue(value)


def show_text(field: QLineEdit, text: str) -> None:
    if field.text() != text:  # setting it would move the cursor of someone typing
        field.setText(text)
        field.setCursorPosition(0)


class TrackForm(EditorForm):
    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self._name = self.text("name", _("Name"), lambda text: replace(document.track, name=text))
        self._edge = named("edge", QLineEdit())
        self._edge.setToolTip(_("A segment's edge. 180 mm suits a car of 20 × 10 mm."))
        self._edge.editingFinished.connect(self._set_edge)
        self.rows.addRow(_("Edge length"), self._edge)
        self._of_route = heading(_("Terms of this route"))
        self.rows.addRow(self._of_route)
        self._sponsor = self.text("sponsor", _("Sponsor"), lambda text: self._terms(sponsor=text))
        self._laps = self.number(
            "laps", _("Laps"), spin_box(1, MAX_TERM_VALUE), lambda n: self._terms(laps=n)
        )
        self._limit = self.number(
            "penalty-limit",
            _("Penalty limit"),
            spin_box(1, MAX_TERM_VALUE),
            lambda n: self._terms(penalty_limit=n),
        )
        self._limit.setToolTip(_("How many penalty points put a car out of the race."))
        self._rethrows = self.number(
            "rethrows", _("Re-throws per stable"), spin_box(0, MAX_TERM_VALUE), self._set_rethrows
        )

    def refresh(self) -> None:
        track, terms = self.document.track, self.document.track.route.terms
        self.title.setText(_("{game} track").format(game=track.game.label))
        show_text(self._name, track.name)
        show_text(self._edge, format_length(track.edge_mm))
        show_text(self._sponsor, terms.sponsor)
        show_number(self._laps, terms.laps)
        show_number(self._limit, terms.penalty_limit)
        show_number(self._rethrows, terms.stable_rethrows)
        self.rows.setRowVisible(self._of_route, track.game.has_marks and routing.has_choices(track))
        for widget in self._sponsor, self._laps, self._limit, self._rethrows:
            self.rows.setRowVisible(widget, track.game.has_marks)

    def _set_edge(self) -> None:
        if self._edge.isModified():
            self._edge.setModified(False)
            track, text = self.document.track, self._edge.text()
            self.document.edit(_("Edge length"), lambda: replace(track, edge_mm=parse_length(text)))
            self.refresh()

    def _set_rethrows(self, count: int) -> Track:
        """At the minimum they go on following the laps."""
        least = self.document.track.route.terms.least_rethrows
        return self._terms(rethrows=None if count == least else count)

    def _terms(self, **changes: Any) -> Track:
        track = self.document.track
        return track.with_terms(replace(track.route.terms, **changes))


class SegmentForm(EditorForm):
    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self._lanes = named("lanes", QComboBox())
        self._lanes.addItems([str(count) for count in DEFAULT_LANE_COLOURS])
        self._lanes.textActivated.connect(self._set_lanes)
        self.rows.addRow(_("Lanes"), self._lanes)
        self._road = named("road", QComboBox())
        self._road.activated.connect(self.refresh)
        self.rows.addRow(_("Road"), self._road)
        self._fields = self.number("fields", _("Fields"), spin_box(1, MAX_FIELDS), self._set_fields)
        self._speeds = SafeSpeedRows(document, self.rows)

    def refresh(self) -> None:
        track, ids = self.document.track, self.document.selection
        segments = [track.by_id[at] for at in ids]
        roads = segments[0].roads if len(ids) == 1 else ()
        names = [PaletteItem(way).name for way in map(self._way_driven, range(len(roads)))]
        many = segment_count(len(ids))
        self.title.setText(" + ".join(names) or many)
        if names != [self._road.itemText(index) for index in range(self._road.count())]:
            self._road.clear()
            self._road.addItems(names)
        lanes = {segment.roads[0].lanes for segment in segments}
        self._lanes.setCurrentIndex(self._lanes.findText(str(*lanes)) if len(lanes) == 1 else -1)
        marks = track.game.has_marks
        road = roads[self._road.currentIndex()] if roads else None
        self.rows.setRowVisible(self._lanes, marks)
        self.rows.setRowVisible(self._road, len(roads) > 1)
        self.rows.setRowVisible(self._fields, marks and road is not None)
        show_number(self._fields, road.fields if road else 1)
        self._speeds.refresh([] if marks else self._selected_roads())

    def _selected_roads(self) -> list[RoadId]:
        """Of one segment, the road that the list shows. Of several, those that the route takes."""
        ids, driven = self.document.selection, self.document.analysis.lap.driven
        if len(ids) == 1:
            return [self._at()]
        roads = [at for at in driven if at.segment in ids]
        return roads if len(roads) == len(ids) else []

    def _way_driven(self, road: int) -> Way:
        at = RoadId(min(self.document.selection), road)
        return self.document.track.way(self.document.analysis.lap.driven.get(at, Leg(*at)))

    def _at(self) -> RoadId:
        return RoadId(min(self.document.selection), self._road.currentIndex())

    def _set_lanes(self, text: str) -> None:
        operations.on_selection(
            self.document, _("Lanes"), lambda track, ids: set_lanes(track, ids, int(text))
        )

    def _set_fields(self, count: int) -> Track:
        return set_fields(self.document.track, self._at(), count)


class CornerForm(EditorForm):
    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self._name = self.text("corner-name", _("Name"), lambda text: self._corner(name=text))
        self._brake = self.number(
            "brake-zone",
            _("Brake zone"),
            spin_box(0, MAX_RUNOFF_LENGTH),
            lambda n: self._corner(brake_zone=n),
        )
        self._return = self.number(
            "return-lane",
            _("Return lane"),
            spin_box(0, MAX_RUNOFF_LENGTH),
            lambda n: self._corner(return_lane=n),
        )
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

    def refresh(self) -> None:
        index, analysis = self.document.state.corner, self.document.shown
        assert index is not None
        corner = analysis.track.corners[index]
        count = len(corner.fields)
        title = ngettext("A corner of {count} field", "A corner of {count} fields", count)
        self.title.setText(title.format(count=count))
        show_text(self._name, corner.name)
        show_number(self._brake, corner.brake_zone)
        show_number(self._return, corner.return_lane)
        self._flipped.setChecked(as_gp(analysis).lies_inside(index))

    def _flip(self) -> None:
        track, index = self.document.track, self.document.state.corner
        assert index is not None
        self.document.edit(_("Flip the run-off"), lambda: flip_runoff(track, index))
        self.refresh()  # a refusal changes nothing else that would clear the tick

    def _corner(self, **changes: Any) -> Track:
        track, index = self.document.track, self.document.state.corner
        assert index is not None
        return with_corner(track, index, replace(track.corners[index], **changes))


class PaintForm(EditorForm):
    def __init__(self, document: TrackDocument, tool: PaintTool) -> None:
        super().__init__(document)
        self.title.setText(_("Lane colours"))
        lanes = [lane for count in (1, 2, 3) for lane in combinations(LaneColour, count)]
        group, size = QButtonGroup(self), QSize(44, 20)
        for index, lane in enumerate([*lanes, None]):
            button = QRadioButton(colour_names(lane) if lane else _("As first laid"))
            button.setIconSize(size)
            button.setObjectName("paint-" + "-".join(lane or ["none"]))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setChecked(lane == tool.colours)
            if lane:
                button.setIcon(render_pixmap(swatch_drawing(lane), size, self.devicePixelRatioF()))
            group.addButton(button, index)
            self.rows.addRow(button)
        # The arrow keys change the choice with no click.
        group.idToggled.connect(lambda: setattr(tool, "colours", [*lanes, None][group.checkedId()]))
