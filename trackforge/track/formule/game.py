"""Formule's implementation of the track layer's protocol."""

from collections.abc import Iterable
from dataclasses import replace

from trackforge.base.i18n import ngettext
from trackforge.base.terms import Terms
from trackforge.course.formule.course import FormuleCourse
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.code_steps import CodeStep, Details
from trackforge.track.faces import Role, SegmentSet, Way
from trackforge.track.findings import Finding
from trackforge.track.formule import code
from trackforge.track.formule.analysis import FormuleAnalysis
from trackforge.track.formule.checks import CHECKS, laps
from trackforge.track.formule.corner_names import with_names_passed_on
from trackforge.track.formule.course import cells_per_lane, formule_course
from trackforge.track.formule.quick_fixes import QUICK_FIXES
from trackforge.track.game import GameTrack
from trackforge.track.lap import Lap
from trackforge.track.marks import Leg
from trackforge.track.model import Track
from trackforge.track.segment import Road


class FormuleTrack(GameTrack):
    """Formule's way of laying, measuring, checking and writing down a track."""

    analysis_type = FormuleAnalysis
    checks = CHECKS
    reshaping_checks = ()
    quick_fixes = QUICK_FIXES
    min_corners = 0

    def course(self, lap: Lap) -> FormuleCourse:
        return formule_course(lap)

    def printed_way(self, segment_set: SegmentSet, way: Way) -> Way:
        return way

    def piece_side(self, segment_set: SegmentSet, way: Way) -> str:
        """One bend serves for either hand, as it is driven from either end."""
        return way.face.token

    def with_only_start(self, track: Track, leg: Leg) -> Track:
        for old in track.starts:
            if old.segment != leg.segment:
                straight = replace(track.road(old), way=track.segment_set.straight())
                track = track.with_road(old, straight)
        return track

    def road_length(self, road: Road) -> int:
        """A lap is counted in the cells of the middle lane."""
        return road.way.face.cells[1]

    def length_text(self, length: int) -> str:
        return ngettext("{count} cell", "{count} cells", length).format(count=length)

    def lap_texts(self, analysis: TrackAnalysis) -> list[str]:
        return []

    def lap_figures(self, lap: Lap) -> dict[str, object]:
        return {"cells": cells_per_lane(lap)}

    def race_terms(self, terms: Terms) -> Terms:
        return Terms(laps=terms.laps)

    def step_of(self, road: Road, forward: bool) -> CodeStep:
        return code.step_of(road, forward)

    def read_step(self, way: Way, details: Details) -> CodeStep:
        return code.read_step(way, details)

    def claims_code(self, text: str) -> bool:
        return False

    def straights_round_the_start(self, track: Track) -> tuple[int, int]:
        return 1, 0

    def terms_findings(self, analysis: TrackAnalysis) -> Iterable[Finding]:
        return laps(analysis)

    def with_usual_marks(self, track: Track) -> Track:
        return track

    def with_remaining_bends_marked(self, track: Track) -> Track:
        return track

    def start_area(self, lap: Lap) -> frozenset[int]:
        return frozenset(start.segment for start in lap.track.starts)

    def with_start_on(self, track: Track, leg: Leg) -> Track:
        road = track.road(leg) if leg.forward else track.road(leg).turned_round()
        start = replace(road, way=track.segment_set.straight(Role.START))
        return self.with_only_start(track.with_road(leg, start), leg)

    def with_marks_updated(
        self, old: Track, track: Track, features: frozenset[int]
    ) -> tuple[Track, int]:
        return with_names_passed_on(old, track), len(track.corners)

    def with_new_corners_fitted(self, track: Track, first: int) -> Track:
        return track
