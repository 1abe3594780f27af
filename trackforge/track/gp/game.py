"""GP's implementation of the track layer's protocol."""

from collections.abc import Iterable
from dataclasses import replace

from trackforge.base.terms import Terms
from trackforge.base.wording import field_count
from trackforge.course.gp.course import GpCourse
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.code_steps import CodeStep, Details
from trackforge.track.faces import Role, SegmentSet, Way
from trackforge.track.findings import Finding
from trackforge.track.game import GameTrack
from trackforge.track.gp import auto_marking, code, reshaping
from trackforge.track.gp.analysis import GpAnalysis
from trackforge.track.gp.checks import (
    CHECKS,
    lap_length,
    misdriven_corners,
    sponsor_terms,
    start_line,
)
from trackforge.track.gp.course import gp_course
from trackforge.track.gp.edits import move_start_line
from trackforge.track.gp.quick_fixes import QUICK_FIXES
from trackforge.track.gp.summary import corner_count_text
from trackforge.track.lap import Lap
from trackforge.track.marks import Leg
from trackforge.track.model import Track
from trackforge.track.segment import Road


class GpTrack(GameTrack):
    """GP's way of laying, measuring, checking and writing down a track."""

    analysis_type = GpAnalysis
    checks = CHECKS
    reshaping_checks = start_line, lap_length, misdriven_corners
    quick_fixes = QUICK_FIXES
    min_corners = auto_marking.MIN_CORNERS

    def course(self, lap: Lap) -> GpCourse:
        return gp_course(lap)

    def printed_way(self, segment_set: SegmentSet, way: Way) -> Way:
        """GP has no start segment: its START is a straight with the route's line on it."""
        return segment_set.straight() if way.face.role is Role.START else way

    def piece_side(self, segment_set: SegmentSet, way: Way) -> str:
        """The lanes' colours make a left bend and a right bend two different sides."""
        return self.printed_way(segment_set, way).token

    def with_only_start(self, track: Track, leg: Leg) -> Track:
        return move_start_line(track, track.usual_start_line(leg))

    def road_length(self, road: Road) -> int:
        return road.fields

    def length_text(self, length: int) -> str:
        return field_count(length)

    def lap_texts(self, analysis: TrackAnalysis) -> list[str]:
        return [corner_count_text(analysis)]

    def lap_figures(self, lap: Lap) -> dict[str, object]:
        to_corner = lap.fields_to_first_corner if lap.track.starts else None
        return {"fields": len(lap.fields), "fields_to_first_corner": to_corner}

    def race_terms(self, terms: Terms) -> Terms:
        usual = terms.rethrows == terms.least_rethrows
        return replace(terms, sponsor="", rethrows=None if usual else terms.rethrows)

    def step_of(self, road: Road, forward: bool) -> CodeStep:
        return code.step_of(road, forward)

    def read_step(self, way: Way, details: Details) -> CodeStep:
        return code.read_step(way, details)

    def claims_code(self, text: str) -> bool:
        return code.has_gp_words(text)

    def straights_round_the_start(self, track: Track) -> tuple[int, int]:
        return auto_marking.straights_round_the_start(track)

    def terms_findings(self, analysis: TrackAnalysis) -> Iterable[Finding]:
        return sponsor_terms(analysis)

    def with_usual_marks(self, track: Track) -> Track:
        return auto_marking.with_corners(track)

    def with_remaining_bends_marked(self, track: Track) -> Track:
        return auto_marking.with_remaining_corners(track)

    def start_area(self, lap: Lap) -> frozenset[int]:
        return frozenset(leg.segment for leg in auto_marking.start_legs(lap))

    def with_start_on(self, track: Track, leg: Leg) -> Track:
        return self.with_only_start(track, leg)

    def with_marks_updated(
        self, old: Track, track: Track, features: frozenset[int]
    ) -> tuple[Track, int]:
        return reshaping.with_marks_updated(old, track, features)

    def with_new_corners_fitted(self, track: Track, first: int) -> Track:
        if first == len(track.corners):
            return track
        return auto_marking.with_room_for_runoffs(track, first)
