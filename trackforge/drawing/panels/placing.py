"""Where the title and a game's key go: at the designer's place, or near the start.

The title prefers the infield, where it can be large. The key lines up with it there, or else takes
a straight's verge. This runs after every edit, so all that they keep off is reduced to discs, and
measured all at once. The designer's objects only rule out the places that they lie on.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.panels.plate import PANEL_SIZE, RIGHT, TOP
from trackforge.drawing.primitives import readable_angle, rectangle
from trackforge.drawing.scenery.sketch import heading, oblong, polygon_of
from trackforge.drawing.scenery.trackside.home_straight import (
    HomeStraight,
    first_route,
    home_straight,
    infield,
)
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET
from trackforge.drawing.shapes import Figure, Placed, Rect
from trackforge.geometry.point import EDGE, EDGE_MM, XY
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import RoadsideObject, TrackAnalysis
from trackforge.track.artwork import BoardPanel, Decoration, Landscape, PanelPlace
from trackforge.track.ribbon import PlacedRoad, to_board
from trackforge.track.segment import SegmentKind
from trackforge.track.table import table_fit, table_top

_REACH = 660.0
"""No panel goes further from the start than this, along either axis."""
_LATTICE_STEP = 30.0
_VERGE_OFFSET = RAIL_OFFSET + 2 + TOP
_TITLE_SCALES = 1.25, 1.55, 1.9
_KEY_SCALES = 1.25, 1.5
_LEAST_MARGIN, _AMPLE_MARGIN = 9.0, 50.0
_MARGIN_WORTH = 6.0
"""In the infield, a mm more of margin is worth being so many mm further from the start."""
_GROWING_ROOM = 200.0
"""The title goes no further than this from its best place in order to be larger."""
_GAP = 6.0
_BATCH = 20
"""So many places on the verges are measured at once."""

_Disc = tuple[complex, float]


class _Spot(NamedTuple):
    at: complex
    degrees: float
    scale: float = 1.0
    on_segment: bool = False


_SpotTest = Callable[[_Spot], bool]


class _Surroundings(NamedTuple):
    """All that decides the panels' places. It is a value, so they can be cached."""

    start: complex
    tiled: bool
    roads: tuple[PlacedRoad, ...]
    straights: tuple[PlacedRoad, ...]
    runoffs: frozenset[RoadsideObject]
    printed: tuple[Placed, ...]
    home: HomeStraight | None
    own_pits: bool
    in_infield: bytes
    """A boolean for each point of the lattice round the start."""
    objects: shapely.STRtree
    """The outlines of the designer's objects."""
    moved: tuple[PanelPlace, ...]
    table: shapely.Polygon | None
    """The table, if the road fits on one. The board ends at its edge."""


def add_panels(
    builder: DrawingBuilder, figures: Mapping[BoardPanel, Figure], signs: Sequence[Placed]
) -> None:
    """Adds the panels clear of these signs. One that finds no room goes below the board."""
    analysis = first_route(builder.analysis) if builder.neutral else builder.analysis
    artwork = analysis.track.artwork
    spots = _spots(tuple(figures), _surroundings(analysis, signs, builder.tiled))
    left, bottom, _right, _top = analysis.bounds
    for panel, figure in figures.items():
        spot = spots[panel]
        if chosen := artwork.place_of(panel):
            item = Placed(figure, chosen.at, chosen.degrees, chosen.scale)
        elif spot:
            item = Placed(figure, (spot.at.real, spot.at.imag), spot.degrees, spot.scale)
        else:
            item = Placed(figure, (left + RIGHT, bottom - PANEL_SIZE[1]))
            left += PANEL_SIZE[0] + _GAP
        # A panel that the designer has moved lies under the road, so it can never hide a field.
        builder.add(LayerName.DECORATIONS if chosen else LayerName.LABELS, item)
        builder.panels[panel] = item
        if chosen or not (spot and spot.on_segment):
            builder.cover.append(
                tuple(item.map(rectangle(-RIGHT - 1, -TOP - 1, RIGHT + 1, TOP + 1)))
            )


def _surroundings(analysis: TrackAnalysis, signs: Sequence[Placed], tiled: bool) -> _Surroundings:
    track = analysis.track
    x, y = track.by_id[(track.starts or analysis.lap.legs)[0].segment].centre.mm
    window = Rect(x, y, x, y).grown(_REACH + 1.5 * EDGE_MM)
    near = analysis.near(window)
    straights = (
        analysis.placed_roads(segment)[0]
        for segment in near
        if segment.kind is SegmentKind.SINGLE and segment.roads[0].way.face.is_straight
    )
    lattice = _lattice(complex(x, y))
    return _Surroundings(
        complex(x, y),
        tiled,
        tuple(road for segment in near for road in analysis.placed_roads(segment)),
        tuple(straights),
        frozenset(each for segment in near for each in analysis.roadside_on(segment)),
        tuple(sign for sign in signs if _holds(window, sign.at)),
        home_straight(analysis),
        bool(analysis.roadside_style.pit_side),
        shapely.contains_xy(infield(analysis.lap), lattice.real, lattice.imag).tobytes(),
        _outlines(track.artwork.decorations, track.artwork.landscape),
        track.artwork.panels,
        table_top(table_fit(track)),
    )


@lru_cache(maxsize=4)
def _outlines(decorations: tuple[Decoration, ...], landscape: Landscape) -> shapely.STRtree:
    return shapely.STRtree([decoration_outline(each, landscape) for each in decorations])


def _holds(box: Rect, point: XY) -> bool:
    return box.left < point[0] < box.right and box.bottom < point[1] < box.top


@lru_cache(maxsize=8)
def _lattice(start: complex) -> ComplexPoints:
    steps = np.arange(-_REACH, _REACH + 1, _LATTICE_STEP)
    return np.asarray(start + (steps + 1j * steps[:, None]).ravel())


@lru_cache(maxsize=16)
def _spots(panels: tuple[BoardPanel, ...], around: _Surroundings) -> dict[BoardPanel, _Spot | None]:
    """Places the title first in a landscape, and the key first on tiles, nearest to the start."""
    spots: dict[BoardPanel, _Spot | None] = {}
    discs = list(_discs(around))
    for panel in sorted(panels, key=lambda panel: (panel is BoardPanel.TITLE) == around.tiled):
        choices = _choices(panel, around, discs, spots.get(BoardPanel.TITLE))
        spot = spots[panel] = next(filter(None, choices), None)
        if spot:
            row = np.linspace(TOP - RIGHT, RIGHT - TOP, 9) * spot.scale * heading(spot.degrees)
            discs += ((spot.at + each, TOP * spot.scale + 2) for each in row)
    return spots


def _choices(
    panel: BoardPanel, around: _Surroundings, discs: list[_Disc], title: _Spot | None
) -> Iterator[_Spot | None]:
    """Yields the best place of each kind, or None where there is no room, the best kind first."""
    tight = np.array(discs).T
    is_free = partial(_is_free, panel, around)
    on_a_verge, in_the_open = (
        partial(_on_a_verge, around, is_free),
        partial(_in_the_open, around.start, is_free),
    )
    if around.tiled:
        yield on_a_verge(tight, level=False)
        return
    gravel = [disc for road in around.roads for disc in _gravel_discs(road)]
    gravel += (disc for each in around.runoffs for disc in _runoff_discs(each.area, 22, 30))
    roomy = np.array(discs + gravel).T
    lattice = _lattice(around.start)
    inside = lattice[np.frombuffer(around.in_infield, bool)]
    if panel is BoardPanel.TITLE:
        yield in_the_open(inside, _TITLE_SCALES, roomy, _MARGIN_WORTH)
    elif title and not title.on_segment:
        points = inside if title.at in inside else _among_roads(lattice, around)
        away = points - title.at
        in_line = points[np.minimum(abs(away.real), abs(away.imag)) < 1]
        yield _in_the_open(title.at, is_free, in_line, _KEY_SCALES, roomy, 0)
    yield on_a_verge(roomy, level=True)
    yield on_a_verge(tight, level=True)  # the gravel traps then give way
    yield in_the_open(inside, (1,), roomy, _MARGIN_WORTH)
    if panel is BoardPanel.TITLE:
        yield in_the_open(_among_roads(lattice, around), _TITLE_SCALES, roomy, _MARGIN_WORTH)
    yield on_a_verge(tight, level=False)
    near = lattice[abs(lattice - around.start) < 2 * EDGE_MM]
    yield in_the_open(near, (1,), roomy, 0)


def _among_roads(points: ComplexPoints, around: _Surroundings) -> ComplexPoints:
    """Keeps the points at which a large panel would not enlarge the board's rectangle."""
    box = Rect.around(road.entry.point.mm for road in around.roads)
    across, up = abs(points.real - box.centre[0]), abs(points.imag - box.centre[1])
    return points[(across < box.width / 2 - 1.5 * RIGHT) & (up < box.height / 2)]


def _is_free(panel: BoardPanel, around: _Surroundings, spot: _Spot) -> bool:
    """Tells whether a panel here is on the table, and clear of the designer's objects."""
    others = [
        _plate(complex(*each.at), each.degrees, each.scale)
        for each in around.moved
        if each.panel is not panel
    ]
    plate = _plate(spot.at, spot.degrees, spot.scale)
    if around.table and not spot.on_segment and not around.table.contains(plate):
        return False
    return not (
        around.objects.query(plate, "intersects").size or any(map(plate.intersects, others))
    )


def _plate(at: complex, degrees: float, scale: float) -> shapely.Polygon:
    return polygon_of(at + scale * heading(degrees) * oblong(0, *PANEL_SIZE))


def _on_a_verge(
    around: _Surroundings, is_free: _SpotTest, taken: ComplexPoints, *, level: bool
) -> _Spot | None:
    """Finds the nearest free verge. On loose segments, a panel must lie on just one of them."""
    entries = {road.entry for road in around.straights}
    spots: list[_Spot] = []
    for road in around.straights:
        runs_on = not around.tiled and road.entry.ahead(EDGE) in entries
        spots += (s for s in _verge_spots(road.entry, runs_on) if not (level and s.degrees))
    spots.sort(key=lambda spot: round(abs(spot.at - around.start)))
    for first in range(0, len(spots), _BATCH):
        batch = spots[first : first + _BATCH]
        centres, angles = np.array([s.at for s in batch]), np.array([s.degrees for s in batch])
        free = compress(batch, _margins(centres, angles, 1, taken) > 0)
        if spot := next(filter(is_free, free), None):
            return spot
    return None


@lru_cache(maxsize=4096)
def _verge_spots(entry: Pose, runs_on: bool) -> list[_Spot]:
    """Returns places beside a straight's middle and, if another follows, across their joint."""
    distances = range(90, 270, 20) if runs_on else [90]
    places = (to_board(entry, (x, side * _VERGE_OFFSET)) for x in distances for side in (1, -1))
    return [_Spot(complex(*at), readable_angle(entry.degrees), on_segment=True) for at in places]


def _in_the_open(
    start: complex,
    is_free: _SpotTest,
    points: ComplexPoints,
    scales: Sequence[float],
    taken: ComplexPoints,
    worth: float,
) -> _Spot | None:
    """Finds the best of these points for an upright panel, as large as fits near it."""
    best = None
    # Most points fail on a few of the discs, which spares measuring them against all.
    for stride in 16, 4:
        points = points[_margins(points, 0, scales[0], taken[:, ::stride]) > 0]
    for scale in scales:
        margins = _margins(points, 0, scale, taken)
        roomy = margins > _LEAST_MARGIN * scale**2
        points, margins = points[roomy], margins[roomy]
        merit = worth * np.minimum(margins, _AMPLE_MARGIN) - abs(points - start)
        ranked = points[np.argsort(-merit.round(3), kind="stable")].tolist()
        if not (spot := next(filter(is_free, (_Spot(at, 0, scale) for at in ranked)), None)):
            break
        if not best:
            points = points[abs(points - spot.at) <= _GROWING_ROOM]
        best = spot
    return best


def _margins(
    centres: ComplexPoints, degrees: float | Floats, scale: float, taken: ComplexPoints
) -> Floats:
    """Returns how far a panel at each centre is from the nearest disc."""
    turns = np.exp(-1j * np.radians(degrees)).astype(np.complex64)[..., None]
    discs, middles = (each.astype(np.complex64) * turns for each in (taken[0], centres[:, None]))
    across = np.maximum(abs(discs.real - middles.real) - RIGHT * scale, 0)
    up = np.maximum(abs(discs.imag - middles.imag) - TOP * scale, 0)
    return np.asarray((np.sqrt(across**2 + up**2) - taken[1].real.astype(np.float32)).min(axis=1))


def _discs(around: _Surroundings) -> Iterator[_Disc]:
    for road in around.roads:
        yield from _road_discs(road)
    for runoff in around.runoffs:
        yield from _runoff_discs(runoff.area, 10, 18)
    for sign in around.printed:
        box = sign.figure.bounds
        reach = max(box.width - box.height, 0) / 2
        yield from (
            (complex(*at), box.height / 2 + 3) for at in sign.map([(-reach, 0), (0, 0), (reach, 0)])
        )
    if home := around.home:
        yield from _kept_for_the_pits(home, around)


def _kept_for_the_pits(home: HomeStraight, around: _Surroundings) -> Iterator[_Disc]:
    """Yields the ground of the pits, the paddock and the stands that face them."""
    start, end = home.start, home.start + EDGE_MM
    rows = [(start + 25, end - 25, 65.0, 24.0)] * around.own_pits
    if not around.tiled:
        before, after = (50, 60) if around.own_pits else (130, 200)
        first, last = max(start - before, home.first), min(end + after, home.last)
        rows += (
            (first, last, home.edge + 30, 30),
            (first + 20, min(last - 20, end + 110), home.edge + 95, 42),
            (max(start - 50, home.first), min(end + 100, home.last), -72, 16),
        )
    for first, last, offset, radius in rows:
        along = np.linspace(first, last, int((last - first) / 40) + 2)
        yield from ((at, radius) for at in home.path.points(along, home.pit_side * offset).tolist())


@lru_cache(maxsize=4096)
def _road_discs(road: PlacedRoad) -> list[_Disc]:
    points = (to_board(road.entry, road.ribbon.point(t)) for t in (0.1, 0.3, 0.5, 0.7, 0.9))
    return [(complex(*at), RAIL_OFFSET + 1.5 + 8 * road.on_deck) for at in points]


@lru_cache(maxsize=4096)
def _gravel_discs(road: PlacedRoad) -> list[_Disc]:
    if not (turn := road.ribbon.turn):
        return []
    points = (road.ribbon.point(t, -30 if turn > 0 else 30) for t in (0, 0.33, 0.67, 1))
    return [(complex(*to_board(road.entry, at)), RAIL_OFFSET) for at in points]


@lru_cache(maxsize=4096)
def _runoff_discs(area: shapely.Polygon, radius: float, pitch: int) -> list[_Disc]:
    rim = area.exterior
    points = shapely.line_interpolate_point(rim, np.arange(0, rim.length, pitch))
    return [(at, radius) for at in shapely.get_coordinates(points).view(complex).ravel().tolist()]
