"""From a track to its circuit code."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from trackforge.track.faces import Role
from trackforge.track.lap import Lap
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE, Corner, Leg
from trackforge.track.model import Track


def code_of(lap: Lap) -> str:
    """A closed lap is written from its start; an open one from its loose end, to stay joined."""
    track, legs = lap.track, lap.legs
    starts = [start for line in track.route.lines if (start := _start_straight(lap, line.leg))]
    if lap.closed and starts:
        first = legs.index(starts[0])
        legs = legs[first:] + legs[:first]
    return write_code(track, legs, starts)


def write_code(track: Track, legs: Sequence[Leg], starts: Iterable[Leg] = ()) -> str:
    """`starts` are the plain straights to write as START."""
    tokens = {leg: track.way(leg).token for leg in legs}
    tokens |= dict.fromkeys(starts, track.segment_set.straight(Role.START).token)
    corners = {corner.fields[0].leg: corner for corner in track.corners if _whole(track, corner)}
    words: list[str] = []
    at = 0
    while at < len(legs):
        corner = corners.get(legs[at])
        if corner and corner.legs == tuple(legs[at : at + len(corner.legs)]):
            words.append(
                f"[{' '.join(_runs(map(tokens.__getitem__, corner.legs)))}]{_lengths(corner)}"
            )
            at += len(corner.legs)
        else:
            words.append(tokens[legs[at]])
            at += 1
    return " ".join(_runs(words))


def _start_straight(lap: Lap, leg: Leg) -> Leg | None:
    """A code can start only on a plain straight: the line's own, or the nearest behind it."""
    if leg not in lap.legs:
        return None
    at = lap.legs.index(leg)
    behind = lap.legs[at::-1] + (lap.legs[:at:-1] if lap.closed else ())
    straight = lap.track.segment_set.straight()
    return next((other for other in behind if lap.track.way(other) == straight), None)


def _whole(track: Track, corner: Corner) -> bool:
    return list(corner.fields) == [field for leg in corner.legs for field in track.fields(leg)]


def _lengths(corner: Corner) -> str:
    if corner.return_lane != DEFAULT_RETURN_LANE:
        return f":{corner.brake_zone}:{corner.return_lane}"
    return "" if corner.brake_zone == DEFAULT_BRAKE_ZONE else f":{corner.brake_zone}"


def _runs(words: Iterable[str]) -> Iterator[str]:
    for word, run in groupby(words):
        times = len(list(run))
        yield from [word] * times if times == 1 or word[0] == "[" else [f"{word}*{times}"]
