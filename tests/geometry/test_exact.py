import cmath
import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from trackforge.geometry.outline import SegmentShape, exit_pose, outline, overlap
from trackforge.geometry.point import Point
from trackforge.geometry.pose import ORIGIN, Pose

points = st.builds(Point, *[st.integers(-12, 12)] * 4)
poses = st.builds(Pose, points, st.integers(0, 11))
outlines = st.builds(
    lambda pose, shape, turn: tuple(map(pose.place, outline(shape, turn))),
    poses,
    st.sampled_from(SegmentShape),
    st.sampled_from([3, -3]),
)


@given(points, st.integers(-24, 24))
def test_turning_agrees_with_complex_numbers(point, steps):
    turned = complex(*point.mm) * cmath.exp(1j * math.radians(30 * steps))
    assert complex(*point.turned(steps).mm) == pytest.approx(turned, abs=1e-9)


@given(points)
def test_mirroring_negates_y(point):
    x, y = point.mm
    assert point.mirrored().mm == pytest.approx((x, -y), abs=1e-9)


@given(poses, poses)
def test_motions_compose_and_undo_exactly(one, other):
    assert one.then(one.inverse()) == ORIGIN
    assert one.onto(other).then(one) == other
    assert one.reflect(one.reflect(other)) == other


@pytest.mark.parametrize(("turn", "bends"), [(3, 4), (-3, 4), (2, 6), (-2, 6)])
def test_a_ring_of_bends_closes_exactly(turn, bends):
    poses = [ORIGIN]
    for _bend in range(bends):
        poses.append(poses[-1].then(exit_pose(turn)))
    assert poses.index(ORIGIN, 1) == bends


@pytest.mark.slow
@given(outlines, outlines)
def test_overlap_agrees_with_shapely_wherever_floats_can_tell(one, other):
    first, second = (shapely.Polygon([p.mm for p in points]) for points in (one, other))
    if first.buffer(-0.001).intersects(second.buffer(-0.001)):
        assert overlap(one, other)
    if first.distance(second) > 0.001:
        assert not overlap(one, other)


@given(poses, st.sampled_from(SegmentShape))
def test_neighbours_that_share_an_edge_do_not_overlap(pose, shape):
    square = tuple(map(pose.place, outline(SegmentShape.SQUARE, 0)))
    following = tuple(map(pose.then(exit_pose(0)).place, outline(shape, 3)))
    assert not overlap(square, following)
    assert overlap(square, square)
