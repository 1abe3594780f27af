"""Outlines and small shapes that several parts of a drawing share."""

import math
from collections.abc import Iterable, Iterator

import shapely

from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Polygon, Rect, Shape, Transform
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import StartLine
from trackforge.track.ribbon import Ribbon, RoadSection, evenly_spaced, spans

_PIPS = {1: (0,), 2: (-0.62, 0.62), 3: (-1, 0, 1)}


def placed_at(figure: Figure, pose: Pose) -> Placed:
    return Placed(figure, pose.point.mm, pose.degrees)


def moved(points: Iterable[XY], at: XY, degrees: float) -> tuple[XY, ...]:
    return tuple(Transform(at, degrees).map(points))


def points_of(geometry: shapely.Geometry) -> tuple[XY, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(geometry).tolist())


def readable_angle(degrees: float) -> float:
    """Returns the same line's angle, turned so that text along it is not upside down."""
    return 90 - (90 - degrees) % 180


def rectangle(left: float, bottom: float, right: float, top: float) -> tuple[XY, ...]:
    return Rect(left, bottom, right, top).corners


def rounded_rect(width: float, height: float, radius: float, at: XY = (0, 0)) -> tuple[XY, ...]:
    """Returns the outline of a rectangle with round corners, centred on `at`."""
    return tuple(
        (
            at[0] + across * (width / 2 - radius) + radius * math.cos(angle),
            at[1] + up * (height / 2 - radius) + radius * math.sin(angle),
        )
        for quarter, (across, up) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        for angle in evenly_spaced(quarter * math.pi / 2, (quarter + 1) * math.pi / 2, 6)
    )


def chevron(at: XY, degrees: float, size: float, colour: str) -> Polygon:
    points = (0.5, 0), (-0.1, 0.6), (-0.5, 0.6), (0.1, 0), (-0.5, -0.6), (-0.1, -0.6)
    return Polygon(moved(((x * size, y * size) for x, y in points), at, degrees), colour)


def road_chevron(at: XY, degrees: float, size: float, colour: str, theme: Theme) -> Polygon:
    """Draws the driving direction. On bare paper it is hollow, unlike a return lane's chevron."""
    solid = chevron(at, degrees, size, colour)
    return Polygon(solid.points, None, theme.ink, 0.3) if theme.outlined else solid


def road_line(points: tuple[XY, ...], colour: str, width: float, theme: Theme) -> Line:
    return Line(points, colour, theme.weight(width), theme.dash)


def plain_asphalt(areas: list[tuple[XY, ...]], theme: Theme) -> list[Polygon]:
    """Draws asphalt with no markings. On bare paper one outline runs round all the areas."""
    if theme.outlined:
        whole = shapely.get_parts(shapely.union_all([shapely.Polygon(area) for area in areas]))
        return [Polygon(points_of(part.exterior), theme.asphalt, theme.ink, 0.6) for part in whole]
    return [Polygon(area, theme.asphalt) for area in areas]


def arrow(points: tuple[XY, ...], width: float, colour: str) -> list[Shape]:
    """Draws an arrow whose head stands on the last point."""
    (x, y), end = points[-2:]
    degrees = math.degrees(math.atan2(end[1] - y, end[0] - x))
    head = (2.8 * width, 0), (-0.2, 1.7 * width), (-0.2, -1.7 * width)
    return [Line(points, colour, width), Polygon(moved(head, end, degrees), colour)]


def edged_line(points: tuple[XY, ...], colour: str, edge: str) -> tuple[Line, Line]:
    """Draws a bold line with an edge of another colour, so that it shows on any ground."""
    return Line(points, edge, 7.0), Line(points, colour, 4.5)


def pips(count: int, at: XY, degrees: float, colour: str, size: float = 1.0) -> Iterator[Circle]:
    """Draws pips as they are set out on a die."""
    diagonal = ((2.9 * size * step, 2.9 * size * step) for step in _PIPS[count])
    return (Circle(centre, 1.35 * size, colour) for centre in moved(diagonal, at, degrees))


def chequers(columns: int, rows: int, side: float, dark: str, light: str) -> list[Polygon]:
    """Draws a chequered flag about the origin."""
    left, bottom = -columns * side / 2, -rows * side / 2
    corners = (
        (left + c * side, bottom + r * side) for c in range(columns) for r in range(c % 2, rows, 2)
    )
    return [
        Polygon(rectangle(left, bottom, -left, -bottom), light, dark, 0.4),
        *(Polygon(rectangle(x, y, x + side, y + side), dark) for x, y in corners),
    ]


def along(ribbon: Ribbon, start: float, end: float, share: float, out: float = 0) -> tuple[XY, ...]:
    """Returns a line along a road: `share` of its half width to the left, and `out` mm more."""
    return tuple(ribbon.point(t, share * ribbon.half_at(t) + out) for t in ribbon.steps(start, end))


def across(ribbon: Ribbon, t: float, left: float = 1, right: float = -1) -> tuple[XY, XY]:
    half = ribbon.half_at(t)
    return ribbon.point(t, left * half), ribbon.point(t, right * half)


def road_patch(
    ribbon: Ribbon, start: float, end: float, left: float = 1, right: float = -1
) -> tuple[XY, ...]:
    """Returns the outline of the road's surface between two shares of its half width."""
    return along(ribbon, start, end, left) + along(ribbon, end, start, right)


def roadside(
    ribbon: Ribbon, start: float, end: float, side: int, near: float, far: float
) -> tuple[XY, ...]:
    """Returns the ground from `near` to `far` mm out from the left (1) or right (-1) edge."""
    return along(ribbon, start, end, side, side * near) + along(
        ribbon, end, start, side, side * far
    )


def lane_sides(lane: int, lanes: int) -> tuple[float, float]:
    """Returns a lane's left and right edges, as shares of the road's half width."""
    return 1 - 2 * lane / lanes, 1 - 2 * (lane + 1) / lanes


def start_line_position(analysis: TrackAnalysis, line: StartLine) -> tuple[RoadSection, float]:
    """Returns a start line's road as it is driven, and where on that road the line lies."""
    road = analysis.track.road(line.leg)
    field_spans = spans(road.fields, road.role)
    t = field_spans[line.after - 1][1] if line.after else 0
    return analysis.sections(analysis.track.fields(line.leg))[0], t
