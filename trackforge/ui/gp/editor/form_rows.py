"""The rows that GP adds to the forms for the track and for selected segments."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox

from trackforge.base.i18n import _
from trackforge.base.terms import MAX_TERM_VALUE
from trackforge.track.edits.routing import has_choices
from trackforge.track.faces import MAX_FIELDS
from trackforge.track.gp.edits import set_fields, set_lanes
from trackforge.track.model import Track
from trackforge.track.segment import DEFAULT_LANE_COLOURS
from trackforge.ui.editor import operations
from trackforge.ui.editor.forms.base import show_number, show_text
from trackforge.ui.editor.forms.segments import SegmentForm
from trackforge.ui.editor.forms.track import TrackForm
from trackforge.ui.widgets.basic import heading, named, spin_box


class TermsRows:
    """The track form's rows for the route's sponsor, laps, penalty limit and re-throws."""

    def __init__(self, form: TrackForm) -> None:
        self._document, self._rows = form.document, form.rows
        self._of_route = heading(_("Terms of this route"))
        form.rows.addRow(self._of_route)
        self._sponsor = form.text("sponsor", _("Sponsor"), lambda text: self._terms(sponsor=text))
        self._laps = form.number(
            "laps", _("Laps"), spin_box(1, MAX_TERM_VALUE), lambda n: self._terms(laps=n)
        )
        self._limit = form.number(
            "penalty-limit",
            _("Penalty limit"),
            spin_box(1, MAX_TERM_VALUE),
            lambda n: self._terms(penalty_limit=n),
        )
        self._limit.setToolTip(_("How many penalty points put a car out of the race."))
        self._rethrows = form.number(
            "rethrows", _("Re-throws per stable"), spin_box(0, MAX_TERM_VALUE), self._set_rethrows
        )

        self._inputs = self._sponsor, self._laps, self._limit, self._rethrows

    def refresh(self) -> None:
        track = self._document.track
        terms = track.route.terms
        show_text(self._sponsor, terms.sponsor)
        show_number(self._laps, terms.laps)
        show_number(self._limit, terms.penalty_limit)
        show_number(self._rethrows, terms.stable_rethrows)
        self._rows.setRowVisible(self._of_route, has_choices(track))
        for widget in self._inputs:
            self._rows.setRowVisible(widget, True)

    def hide(self) -> None:
        for widget in self._of_route, *self._inputs:
            self._rows.setRowVisible(widget, False)

    def _set_rethrows(self, count: int) -> Track:
        """Set the re-throws, which at their minimum go on following the laps."""
        least = self._document.track.route.terms.least_rethrows
        return self._terms(rethrows=None if count == least else count)

    def _terms(self, **changes: Any) -> Track:
        track = self._document.track
        return track.with_terms(replace(track.route.terms, **changes))


class RoadRows:
    """The segment form's rows for the numbers of lanes and fields."""

    def __init__(self, form: SegmentForm) -> None:
        self._form, self._document, self._rows = form, form.document, form.rows
        self._lanes = named("lanes", QComboBox())
        self._lanes.addItems([str(count) for count in DEFAULT_LANE_COLOURS])
        self._lanes.textActivated.connect(self._set_lanes)
        # The lanes are the whole segment's, so they come before the choice of its road.
        self._rows.insertRow(1, _("Lanes"), self._lanes)
        self._fields = form.number("fields", _("Fields"), spin_box(1, MAX_FIELDS), self._set_fields)

    def refresh(self) -> None:
        track, road = self._document.track, self._form.chosen_road
        lanes = {track.by_id[at].roads[0].lanes for at in self._document.selected_segments}
        self._lanes.setCurrentIndex(self._lanes.findText(str(*lanes)) if len(lanes) == 1 else -1)
        self._rows.setRowVisible(self._lanes, True)
        self._rows.setRowVisible(self._fields, road is not None)
        show_number(self._fields, track.road(road).fields if road else 1)

    def hide(self) -> None:
        for widget in self._lanes, self._fields:
            self._rows.setRowVisible(widget, False)

    def _set_lanes(self, text: str) -> None:
        operations.on_selection(
            self._document, _("Lanes"), lambda track, ids: set_lanes(track, ids, int(text))
        )

    def _set_fields(self, count: int) -> Track:
        track, road = self._document.track, self._form.chosen_road
        return set_fields(track, road, count) if road else track
