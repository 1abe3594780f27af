"""Legal circuits of any even size, with the same mix of segments."""

from trackforge.track.code import track_from_codes
from trackforge.track.model import Track

_WAVE = "S [L60] S [R60] S [R60] S [L60] S"


def circuit(game: str, segments: int) -> Track:
    """Two equal halves, each a wavy side and a broad turn; about one segment in four bends."""
    waves = (segments * 3 // 25 - 2) // 4
    straights = segments // 2 - 11 - 9 * waves
    half = f"S*{straights} {' '.join([_WAVE] * waves)} [L90] S*6 [L90] S*2"
    track = track_from_codes(game, [f"START {half} S {half}"])
    assert len(track.segments) == segments
    return track
