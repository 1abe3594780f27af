"""The conversion of the roads that a route drives into what its circuit code says."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from trackforge.geometry.pose import Pose
from trackforge.track.code.model import CircuitCode, CodedCorner, CodePosition, in_order
from trackforge.track.faces import Way
from trackforge.track.games import game_of
from trackforge.track.marks import Corner, Field, Leg
from trackforge.track.model import Track


def describe_route(track: Track, legs: Sequence[Leg]) -> CircuitCode:
    """Return the code of the chosen route, which drives `legs`."""
    indices = {leg.road_id: index for index, leg in enumerate(legs)}
    steps = tuple(game_of(track).step_of(track.road(leg), leg.forward) for leg in legs)
    lines = (
        CodePosition(at, after if legs[at].forward else len(steps[at].rows) - after)
        for leg, after in track.route.lines
        if (at := indices.get(leg.road_id)) is not None
    )
    corners = in_order(describe_corners(track, legs).values())
    return CircuitCode(
        steps, tuple(sorted(lines)), corners, game_of(track).race_terms(track.route.terms)
    )


def describe_corners(track: Track, legs: Sequence[Leg]) -> dict[int, CodedCorner]:
    """Return each corner that has a field on `legs`, by its index on the board."""
    route = _RouteIndex(track, legs)
    return {
        index: route.describe(corner)
        for index, corner in enumerate(track.corners)
        if any(map(route.drives, corner.legs))
    }


class _RouteIndex:
    """An index that finds a board's fields among the legs of a route."""

    def __init__(self, track: Track, legs: Sequence[Leg]) -> None:
        self._track, self._legs = track, legs
        self._indices = {leg.road_id: index for index, leg in enumerate(legs)}

    def drives(self, leg: Leg) -> bool:
        return leg.road_id in self._indices

    def describe(self, corner: Corner) -> CodedCorner:
        driven = filter(self.drives, corner.legs)
        against = any(self._legs[self._indices[leg.road_id]] != leg for leg in driven)
        fields = corner.reversed().fields if against else corner.fields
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
        """Return the way of `leg`, if it forks from that step of the route at this end."""
        taken = self._legs[step % len(self._legs)]
        forks = leg.segment == taken.segment and not self.drives(leg) and end(leg) == end(taken)
        return self._track.way(leg) if forks else None
