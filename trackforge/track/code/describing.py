"""From the roads that a route drives to what its circuit code says."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from trackforge.base.terms import Terms
from trackforge.geometry.pose import Pose
from trackforge.track.code.model import CircuitCode, CodedCorner, CodePosition, CodeStep, in_order
from trackforge.track.edits.moving import reversed_corner
from trackforge.track.faces import Way
from trackforge.track.marks import Corner, Field, Leg
from trackforge.track.model import Track
from trackforge.track.segment import Road


def describe(track: Track, legs: Sequence[Leg]) -> CircuitCode:
    """The chosen route, which drives `legs`."""
    indices = {leg.road_id: index for index, leg in enumerate(legs)}
    steps = tuple(step_of(track, track.road(leg), leg.forward) for leg in legs)
    lines = (
        CodePosition(at, after if legs[at].forward else len(steps[at].rows) - after)
        for leg, after in track.route.lines
        if (at := indices.get(leg.road_id)) is not None
    )
    corners = in_order(describe_corners(track, legs).values())
    return CircuitCode(steps, tuple(sorted(lines)), corners, coded_terms(track, track.route.terms))


def step_of(track: Track, road: Road, forward: bool) -> CodeStep:
    way = road.way if forward else road.way.reversed()
    if not track.game.has_marks:
        usual = road.safe_speeds == way.face.safe_speeds
        return CodeStep(way, speeds=None if usual else road.safe_speeds)
    rows = road.colours if forward else tuple(row[::-1] for row in reversed(road.colours))
    return CodeStep(way, rows, red_right=not forward)


def coded_terms(track: Track, terms: Terms) -> Terms:
    """Only what changes a race in the track's game."""
    if not track.game.has_marks:
        return Terms(laps=terms.laps)
    usual = terms.rethrows == terms.least_rethrows
    return replace(terms, sponsor="", rethrows=None if usual else terms.rethrows)


def describe_corners(track: Track, legs: Sequence[Leg]) -> dict[int, CodedCorner]:
    """Each corner that has a field on `legs`, by its index on the board."""
    route = _RouteIndex(track, legs)
    return {
        index: route.describe(corner)
        for index, corner in enumerate(track.corners)
        if any(map(route.drives, corner.legs))
    }


class _RouteIndex:
    """Finds a board's fields among the legs of a route."""

    def __init__(self, track: Track, legs: Sequence[Leg]) -> None:
        self._track, self._legs = track, legs
        self._indices = {leg.road_id: index for index, leg in enumerate(legs)}

    def drives(self, leg: Leg) -> bool:
        return leg.road_id in self._indices

    def describe(self, corner: Corner) -> CodedCorner:
        driven = filter(self.drives, corner.legs)
        against = any(self._legs[self._indices[leg.road_id]] != leg for leg in driven)
        fields = reversed_corner(corner).fields if against else corner.fields
        places: list[CodePosition] = []
        comes_from = goes_into = None
        for before, field in pairwise([fields[0], *fields]):
            if self.drives(field.leg):
                places.append(self._place(field))
                if len(places) == 1:
                    comes_from = self._branch(before.leg, places[0].step - 1, self._track.exit)
            elif places and (
                goes_into := self._branch(field.leg, places[-1].step + 1, self._track.entry)
            ):
                break
        options = corner.brake_zone, corner.return_lane, corner.flipped, against
        return CodedCorner(tuple(places), *options, comes_from, goes_into)

    def _place(self, field: Field) -> CodePosition:
        index = self._indices[field.leg.road_id]
        last = self._track.road(field.leg).fields - 1
        return CodePosition(index, field.place if self._legs[index].forward else last - field.place)

    def _branch(self, leg: Leg, step: int, end: Callable[[Leg], Pose]) -> Way | None:
        """The way of `leg`, if it forks from that step of the route at this end."""
        taken = self._legs[step % len(self._legs)]
        forks = leg.segment == taken.segment and not self.drives(leg) and end(leg) == end(taken)
        return self._track.way(leg) if forks else None
