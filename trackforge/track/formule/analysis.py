"""The analysis of a Formule track, whose roads all have the same width."""

from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import Ribbon
from trackforge.track.roadside import RoadsideStyle

FORMULE_LANE_WIDTH = 18.0


class FormuleAnalysis(TrackAnalysis):
    """The analysis of a Formule track, which has three lanes everywhere."""

    roadside_style = RoadsideStyle(pit_side=-1)

    def _ribbon(self, at: Leg | RoadId) -> Ribbon:
        return Ribbon.of(self.track.road(at).way, 1.5 * FORMULE_LANE_WIDTH)
