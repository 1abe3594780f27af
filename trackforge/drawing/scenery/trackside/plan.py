"""The whole trackside of a board, laid out from the circuit's own shape.

Room goes first to the pits, then to the gravel and the stands, the paddock, and the small things.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.scenery.circuit.bridge import bridge_ground
from trackforge.drawing.scenery.circuit.palette import SURFACES
from trackforge.drawing.scenery.kinds import footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.trackside import paddock, posts, stands
from trackforge.drawing.scenery.trackside.bends import Bend, bends_of
from trackforge.drawing.scenery.trackside.claims import Claims
from trackforge.drawing.scenery.trackside.hoardings import Adverts, hoardings_along
from trackforge.drawing.scenery.trackside.home_straight import (
    HomeStraight,
    first_route,
    home_straight,
    is_plain_straight,
)
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET, RoadPath, chains, steps
from trackforge.drawing.scenery.trackside.pit_lane import (
    BACK,
    PitLane,
    draw_apron,
    draw_pit_lane,
    pit_lane,
)
from trackforge.drawing.scenery.trackside.traps import (
    NARROW_REACH,
    TRAP_REACH,
    Trap,
    clear_of_roads,
    draw_join,
    draw_kerb_ends,
    draw_runoff_kerb,
    draw_trap,
    trap_ground,
)
from trackforge.drawing.scenery.trackside.verge import corridor, verge_squares, verge_texture
from trackforge.drawing.shapes import Placed
from trackforge.drawing.shoulders import has_kerbs
from trackforge.geometry.point import EDGE_MM
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import RADIUS, PlacedRoad
from trackforge.track.segment import SegmentKind

_CAR_REACH = RAIL_OFFSET - 1.4
"""A car on the verge reaches this far from the middle of the road. No shadow falls within it."""
_RUNOFF_MARGIN = 7.5
_CHICANE_REACH = 58.0
_OVERRUNS = {True: (45, 95), False: (25, 40)}
"""How far a trap runs on before and after its bend: beside a straight, and beside another bend."""
_SHORTENINGS = (1, 1), (1, 0.4), (0.4, 1), (0.4, 0.4)
_LEAST_PANEL_AREA = 5000.0
"""A trap gives way to a panel. A smaller label, such as a sign, may stand on the gravel."""
_GRAZE = 60.0
"""So many mm² of a trap may lie under the margin of a panel."""
_HAIRPIN = 6
_WALK = 250.0
"""Spectators will walk so far from the start for each 30° more that a corner turns."""
_MAX_CORNERS_TRIED = 8
_MAX_STRAIGHTS_TRIED = 6


class Trackside(NamedTuple):
    """All that follows the road, for the scenery to draw and for the landscape to keep off."""

    surfaces: tuple[Placed, ...]
    """What lies flat or cannot be picked up, from the bottom up."""
    objects: tuple[SceneryObject, ...]
    footprints: tuple[BaseGeometry, ...]


def plan_trackside(
    analysis: TrackAnalysis,
    ground: BaseGeometry,
    labels: Sequence[BaseGeometry],
    *,
    prints: Sequence[BaseGeometry] = (),
    neutral: bool = False,
    progress: Progress = ignore_progress,
) -> Trackside:
    """Lays the trackside out within `ground`, clear of `labels`.

    All but the pits and the gravel also keeps off `prints`, the designer's pictures and texts.
    A neutral board's follows the first route, whichever is chosen.
    """
    planner = _Planner(first_route(analysis) if neutral else analysis, ground, labels, neutral)
    return planner.plan(prints, progress)


class _Planner:
    def __init__(
        self,
        analysis: TrackAnalysis,
        ground: BaseGeometry,
        labels: Sequence[BaseGeometry],
        neutral: bool,
    ) -> None:
        track = analysis.track
        self._analysis, self._neutral, self._labels = analysis, neutral, shapely.STRtree(labels)
        self._style = analysis.roadside_style
        self._landscape, self._seed = track.artwork.landscape, track.artwork.seed
        self._in_town = SURFACES[self._landscape].paved
        self._roads = [road for each in track.segments for road in analysis.placed_roads(each)]
        self._runoffs = [each.area.buffer(_RUNOFF_MARGIN) for each in analysis.roadside]
        self._decks = [bridge_ground(road.entry) for road in self._roads if road.on_deck]
        closed = frozenset() if neutral else analysis.unused
        self._kerbed = {
            PlacedRoad(road.entry, road.ribbon)
            for each in track.segments
            for index, road in enumerate(analysis.placed_roads(each))
            if has_kerbs(each, index, closed)
        }
        self._claims = Claims(ground, self._landscape)
        self._claims.take(*(corridor(road, _CAR_REACH) for road in self._roads))
        self._claims.take(*self._runoffs, *self._decks, *labels)

    def plan(self, prints: Sequence[BaseGeometry], progress: Progress) -> Trackside:
        claims, landscape = self._claims, self._landscape
        straight = home_straight(self._analysis)
        lane = self._add_pits(straight) if straight else None
        claims.take(*prints)
        bends = list(bends_of(self._analysis))
        progress(0, 1)
        traps = self._add_traps(bends)
        paving, paved = self._add_round_the_pits(lane) if lane else ([], [])
        for bend in bends:
            posts.add_braking_boards(claims, bend)
        for bend in bends:
            progress(0, 1)
            posts.add_bend_posts(claims, bend, self._seed)
        hoardings = list(self._hoardings(straight, bends))
        enclosed = [*map(corridor, self._roads), *self._runoffs, *map(trap_ground, traps)]
        enclosed += [lane.ground.buffer(2.5, quad_segs=2)] if lane else []
        progress(0, 1)
        squares = verge_squares(enclosed, landscape)
        surfaces = (
            *(square.ground for square in squares),
            *(verge_texture(road, landscape) for road in self._lone_roads()),
            *self._draw_traps(traps, enclosed + paved),
            *(
                draw_kerb_ends(bend, self._style.shoulder)
                for bend in bends
                if self._has_kerbs(bend)
            ),
            *(draw_runoff_kerb(each.area) for each in self._analysis.roadside),
            *(square.rails for square in squares),
            *paving,
            *hoardings,
        )
        footprints = (
            *(square.footprint for square in squares),
            *paved,
            *(shapely.Polygon(each.map(each.figure.bounds.corners)) for each in hoardings),
            *(footprint(thing, landscape) for thing in claims.objects),
        )
        # From the upper left, so that no shadow falls on the roof of a neighbour in the same row.
        objects = sorted(claims.objects, key=lambda thing: thing.at[0] - thing.at[1])
        inked = tuple(item for item in surfaces if item.figure.shapes)
        return Trackside(inked, tuple(objects), footprints)

    def _add_pits(self, straight: HomeStraight) -> PitLane:
        path = straight.path
        others = self._other_roads(path, path.band(steps(0, path.length), -RADIUS, RADIUS))
        if self._style.pit_side:  # the game's own pits have their own ways in and out
            lane = PitLane(straight, straight.start, straight.start + EDGE_MM, 0, 0)
        else:
            lane = pit_lane(straight, [*others, *self._runoffs, *self._decks])
        paddock.add_pit_buildings(self._claims, lane)
        self._claims.take(lane.ground)
        return lane

    def _add_round_the_pits(self, lane: PitLane) -> tuple[list[Placed], list[BaseGeometry]]:
        """Adds the main stands, the gantry and the paddock. Returns the paving and its ground."""
        claims, straight = self._claims, lane.straight
        printed = bool(self._style.pit_side) or not self._neutral  # a neutral board's line is loose
        if straight.line is not None and printed:
            gantry = posts.start_gantry(straight, straight.line)
            if not any(map(footprint(gantry, self._landscape).intersects, self._runoffs)):
                claims.add([gantry])
        stands.add_main_stands(claims, straight)
        straights = list(islice(self._straights(), _MAX_STRAIGHTS_TRIED))
        tarmac = paddock.add_paddock(claims, lane, straights)
        paving = [
            paddock.draw_tarmac(tarmac, self._landscape),
            draw_apron(lane, self._landscape),
        ]
        if not self._style.pit_side:
            paving.append(draw_pit_lane(lane, printed, self._landscape))
        return paving, [area for area in (tarmac, lane.strip(0, BACK, 8)) if not area.is_empty]

    def _add_traps(self, bends: list[Bend]) -> list[Trap]:
        """Adds a trap to each bend, and stands to the best one that has room."""
        traps = {bend: self._trap(bend) for bend in bends}
        self._share_out_runoffs(traps)
        index = shapely.STRtree([trap_ground(trap) for trap in traps.values()])
        corners = sorted(
            (bend for bend in bends if bend.turn), key=lambda bend: -self._appeal(traps[bend])
        )
        for bend in corners[:_MAX_CORNERS_TRIED]:

            def fits(stand: BaseGeometry, own: Trap = traps[bend]) -> bool:
                met = index.geometries[index.query(stand, "intersects")]
                return all(area is trap_ground(own) for area in met) and self._claims.is_free(stand)

            row, _ends = stands.corner_stands(bend, fits, close=self._in_town)
            if len(row) < 2:
                row, ends = stands.corner_stands(bend, fits, close=True)
                if len(row) < 2:
                    continue
                traps[bend] = traps[bend]._replace(narrowed=ends)
            self._claims.add(row)
            break
        self._claims.take(*map(trap_ground, traps.values()))
        return list(traps.values())

    def _appeal(self, trap: Trap) -> float:
        """Prefers a sharp corner near the start, so that no distant edit takes its stands away."""
        track, bend = self._analysis.track, trap.bend
        start = complex(*track.entry(track.starts[0]).point.mm) if track.starts else 0
        away = abs(bend.path.point(bend.middle) - start)
        return min(bend.turn, _HAIRPIN) + bool(trap.runoffs) - away / _WALK

    def _share_out_runoffs(self, traps: dict[Bend, Trap]) -> None:
        """Gives each run-off to the trap that it overlaps most, if there is one."""
        bends, index = list(traps), shapely.STRtree([*map(trap_ground, traps.values())])
        for area in (each.area for each in self._analysis.roadside):
            if (met := index.query(area, "intersects")).size:
                overlaps = shapely.area(shapely.intersection(index.geometries[met], area))
                trap = traps[bends[met[overlaps.argmax()]]]
                traps[trap.bend] = trap._replace(runoffs=(*trap.runoffs, area))

    def _trap(self, bend: Bend) -> Trap:
        half = min(section.ribbon.half for section in bend.path.sections)
        reach = TRAP_REACH if bend.turn else _CHICANE_REACH
        if self._in_town:
            reach = NARROW_REACH
        before, after = _OVERRUNS[bend.after_straight][0], _OVERRUNS[bend.before_straight][1]
        whole = Trap(bend, half + self._style.shoulder, reach, before, after)
        near = self._labels.geometries[self._labels.query(trap_ground(whole), "intersects")]
        panels = [label for label in near if label.area > _LEAST_PANEL_AREA]
        shorter = (whole._replace(before=before * a, after=after * b) for a, b in _SHORTENINGS)
        clear = (
            t for t in shorter if all(p.intersection(trap_ground(t)).area < _GRAZE for p in panels)
        )
        trap = next(clear, whole._replace(before=0, after=0))
        ground = trap_ground(trap)
        bridges = filter(ground.intersects, self._decks)
        return clear_of_roads(trap, [*self._other_roads(bend.path, ground), *bridges])

    def _other_roads(self, path: RoadPath, near: BaseGeometry) -> list[BaseGeometry]:
        """Returns the asphalt of the roads near an area that are not on this path."""
        own, analysis = path.roads, self._analysis
        roads = (
            road for each in analysis.near(near.bounds) for road in analysis.placed_roads(each)
        )
        out = self._style.shoulder + 3
        return [
            corridor(road, road.ribbon.half + out)
            for road in roads
            if road._replace(on_deck=False) not in own
        ]

    def _draw_traps(self, traps: list[Trap], enclosed: list[BaseGeometry]) -> Iterator[Placed]:
        grounds = shapely.STRtree([trap_ground(trap) for trap in traps])
        for one, other in grounds.query(grounds.geometries, "intersects").T.tolist():
            if one < other:
                yield draw_join(traps[one], traps[other], self._landscape)
        index = shapely.STRtree(enclosed)
        for trap in traps:
            ground = trap_ground(trap)
            own = {id(corridor(road)) for road in trap.bend.path.roads}
            near = index.geometries[index.query(ground, "intersects")]
            others = (area for area in near if area is not ground and id(area) not in own)
            yield draw_trap(trap, frozenset(others), self._landscape)

    def _has_kerbs(self, bend: Bend) -> bool:
        """Tells whether the roads at both ends of a bend can take its kerbs on."""
        return bend.path.roads <= self._kerbed

    def _lone_roads(self) -> Iterator[PlacedRoad]:
        for segment in self._analysis.track.segments:
            if segment.kind is SegmentKind.SINGLE:
                yield from self._analysis.placed_roads(segment)

    def _straights(self) -> Iterator[RoadPath]:
        """Yields the lap's straights, in driving order."""
        analysis = self._analysis
        for straight, legs in groupby(
            analysis.lap.legs, lambda leg: is_plain_straight(analysis, leg)
        ):
            if straight:
                yield RoadPath.along(analysis, list(legs)[:4])

    def _hoardings(self, home: HomeStraight | None, bends: list[Bend]) -> Iterator[Placed]:
        analysis = self._analysis
        legs = (leg for chain, _closed in chains(analysis) for leg in chain)
        straights = [
            RoadPath.along(analysis, [leg]) for leg in legs if is_plain_straight(analysis, leg)
        ]
        adverts = Adverts.of(analysis.track, self._neutral)
        start = home.middle if home else 0
        return hoardings_along(self._claims, straights, bends, start, adverts, self._seed)
