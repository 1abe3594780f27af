"""The edit that locks segments against reshaping, or unlocks them."""

from dataclasses import replace

from trackforge.track.model import Track


def with_locks(track: Track, ids: frozenset[int], *, locked: bool) -> Track:
    return replace(track, locked=track.locked | ids if locked else track.locked - ids)
