"""The form that shows while segments are selected."""

from PySide6.QtWidgets import QComboBox

from trackforge.base.i18n import _
from trackforge.base.wording import segment_count
from trackforge.track.marks import Leg, RoadId
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.editor.palette_items import PaletteItem
from trackforge.ui.widgets.basic import named


class SegmentForm(EditorForm):
    """A form that names the selected segments, and chooses one road of a segment that has two."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self._road = named("road", QComboBox())
        self._road.activated.connect(self.refresh)
        self.rows.addRow(_("Road"), self._road)

    @property
    def chosen_road(self) -> RoadId | None:
        """The road that the form is about, or None while several segments are selected."""
        ids = self.document.selected_segments
        return RoadId(min(ids), self._road.currentIndex()) if len(ids) == 1 else None

    def refresh(self) -> None:
        ids = self.document.selected_segments
        names = self._road_names(min(ids)) if len(ids) == 1 else []
        self.title.setText(" + ".join(names) or segment_count(len(ids)))
        if names != [self._road.itemText(index) for index in range(self._road.count())]:
            self._road.clear()
            self._road.addItems(names)
        self.rows.setRowVisible(self._road, len(names) > 1)
        self.refresh_game_rows()

    def _road_names(self, segment: int) -> list[str]:
        """Name each road in the direction in which the route drives it."""
        track, driven = self.document.track, self.document.analysis.lap.driven
        roads = (RoadId(segment, index) for index in range(len(track.by_id[segment].roads)))
        return [PaletteItem(track.way(driven.get(at, Leg(*at)))).name for at in roads]
