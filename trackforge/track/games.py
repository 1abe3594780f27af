"""The table of each game's track code, and the look-ups in it."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.formule.game import FormuleTrack
from trackforge.track.game import GameTrack
from trackforge.track.gp.game import GpTrack
from trackforge.track.model import Track

GAME_TRACKS: Mapping[Game, GameTrack] = {Game.FORMULE: FormuleTrack(), Game.GP: GpTrack()}
STANDARD_SET_GAME = Game.FORMULE
"""This is the game whose box the standard segment set describes."""


def game_of(track: Track) -> GameTrack:
    return GAME_TRACKS[track.game]


def analyse(track: Track) -> TrackAnalysis:
    """Return the track's analysis, which is shared while the track is in recent use."""
    return game_of(track).analysis_type.cached(track)


def analyse_uncached(track: Track) -> TrackAnalysis:
    """Analyse a track that is looked at once, without pushing others out of the cache."""
    return game_of(track).analysis_type(track)
