"""The look-ups that depend on a track's game."""

from functools import lru_cache

from trackforge.track.analysis import TrackAnalysis
from trackforge.track.model import Track


def analyse_uncached(track: Track) -> TrackAnalysis:
    """Analyse a track that is looked at once, without pushing others out of the cache."""
    return TrackAnalysis(track)


@lru_cache(maxsize=8)
def analyse(track: Track) -> TrackAnalysis:
    """Return the track's analysis, which is shared while the track is in recent use."""
    return analyse_uncached(track)
