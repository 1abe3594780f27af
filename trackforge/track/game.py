"""The protocol through which shared track code asks for what differs between the games."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.code_steps import CodeStep, Details
from trackforge.track.faces import SegmentSet, Way
from trackforge.track.findings import Check, Finding, QuickFixFinder
from trackforge.track.lap import Lap
from trackforge.track.marks import Leg
from trackforge.track.model import Track
from trackforge.track.segment import Road


class GameTrack(Protocol):
    """One game's way of laying, measuring, checking and writing down a track."""

    analysis_type: type[TrackAnalysis]
    checks: Sequence[Check]
    """These are the game's own checks, which run after the shared ones."""
    reshaping_checks: Sequence[Check]
    """These are the quick ones among `checks` that a change of shape is likely to fail."""
    quick_fixes: Mapping[str, QuickFixFinder]
    """These find the game's own quick fixes, by the code of a finding."""
    min_corners: int
    """A generated circuit with fewer marked corners than this is thrown away."""

    def course(self, lap: Lap) -> Course:
        """Return what the engine races on, for a legal lap."""

    def printed_way(self, segment_set: SegmentSet, way: Way) -> Way:
        """Return the way that is printed on the board where this one is laid."""

    def piece_side(self, segment_set: SegmentSet, way: Way) -> str:
        """Return the token of the side of a piece that this way is built from."""

    def with_only_start(self, track: Track, leg: Leg) -> Track:
        """Make the start that was just laid on `leg` the only one, since nobody wants two."""

    def road_length(self, road: Road) -> int:
        """Return what a road adds to a lap's length, in the unit that the game counts in."""

    def length_text(self, length: int) -> str:
        """Return a length with its unit, such as “12 fields”."""

    def lap_texts(self, analysis: TrackAnalysis) -> list[str]:
        """Return what describes a lap besides its length, such as “3 corners”."""

    def lap_figures(self, lap: Lap) -> dict[str, object]:
        """Return a closed lap's measurements, under the keys that JSON output gives them."""

    def race_terms(self, terms: Terms) -> Terms:
        """Return only the terms that change a race, which are those that a code holds."""

    def step_of(self, road: Road, forward: bool) -> CodeStep:
        """Return what a code says of a road that is driven along or against its laying."""

    def read_step(self, way: Way, details: Details) -> CodeStep:
        """Return the step that a token means. Details of another game are ignored."""

    def claims_code(self, text: str) -> bool:
        """Tell whether a cleaned code says something that marks it as this game's."""

    def straights_round_the_start(self, track: Track) -> tuple[int, int]:
        """Return how many straights a new circuit should have ahead of START, and behind it."""

    def terms_findings(self, analysis: TrackAnalysis) -> Iterable[Finding]:
        """Return the faults in a track's terms that would make any new circuit illegal."""

    def with_usual_marks(self, track: Track) -> Track:
        """Return a newly laid circuit with whatever a player would mark on it before a race."""

    def with_remaining_bends_marked(self, track: Track) -> Track:
        """Also mark the bends that `with_usual_marks` passes over, wherever there is room."""

    def start_area(self, lap: Lap) -> frozenset[int]:
        """Return the ids of the segments at and near the start, where a bend is unwelcome."""

    def with_start_on(self, track: Track, leg: Leg) -> Track:
        """Make the straight that `leg` drives the only start, in the direction of `leg`."""

    def with_marks_updated(
        self, old: Track, track: Track, features: frozenset[int]
    ) -> tuple[Track, int]:
        """Return a reshaped track with its marks put right, and the index of its first new corner.

        `track` comes with the marks that `old` had on the segments that were kept. `features` are
        the ids of straight segments that count as bends, such as a chicane.
        """

    def with_new_corners_fitted(self, track: Track, first: int) -> Track:
        """Make room beside the road for the corners from index `first` on, which may be slow."""
