"""Small hand-made courses, and strategies for odd ones."""

from hypothesis import strategies as st

from trackforge.base.colours import LaneColour, lane_of
from trackforge.course.formule.course import FormuleCourse, Stretch
from trackforge.course.gp.course import GpCorner, GpCourse

RED, WHITE, BLUE = LaneColour
FOUR_LANES = ((RED,), (RED, WHITE), (WHITE,), (BLUE,))
THREE_LANES = ((RED,), (WHITE,), (BLUE,))
STRAIGHT = Stretch(((None,) * 5,) * 3, 0)


def left(speeds=(80, 120, 160), cells=(3, 4, 5)):
    lanes = zip(cells, speeds, strict=True)
    return Stretch(tuple(tuple(s if i == n // 2 else None for i in range(n)) for n, s in lanes), 1)


def right():
    return Stretch(tuple(lane[::-1] for lane in reversed(left().lanes)), -1)


def formule_course(*after_start):
    return FormuleCourse((STRAIGHT, *after_start))


def gp_course(*corners, length=60, lanes=FOUR_LANES):
    """Corners are (first field, last field) from 1, with a brake zone of 4 and a return of 3."""
    return GpCourse((lanes,) * length, tuple(GpCorner(a - 1, b - 1, 4, 3) for a, b in corners))


_cells = st.sampled_from([None] * 12 + [40, 80, 120, 200])
_formule_lane = st.lists(_cells, min_size=1, max_size=12).map(tuple)
_stretches = st.builds(Stretch, st.tuples(*[_formule_lane] * 3), st.integers(-1, 1))
_start = st.builds(Stretch, st.tuples(*[st.tuples(*[_cells] * 5)] * 3), st.just(0))
formule_courses = st.builds(
    lambda start, rest: FormuleCourse((start, *rest)),
    _start,
    st.lists(_stretches, min_size=3, max_size=6),
)

_gp_lane = st.sets(st.sampled_from(LaneColour), min_size=1).map(lambda colours: lane_of(*colours))
_fields = st.lists(_gp_lane, min_size=3, max_size=4).map(tuple)


@st.composite
def gp_courses(draw):
    kinds = draw(st.lists(_fields, min_size=1, max_size=5))
    length = draw(st.integers(25, 50))
    corners = []
    first = 13 + draw(st.integers(0, 5))
    while first < length and draw(st.integers(0, 5)):
        last = min(first + draw(st.integers(0, 8)), length - 1)
        corners.append(GpCorner(first, last, draw(st.integers(1, 5)), draw(st.integers(1, 4))))
        first = last + 1 + draw(st.sampled_from([0, 0, 1, 4, 10]))
    return GpCourse(tuple(kinds[i % len(kinds)] for i in range(length)), tuple(corners))
