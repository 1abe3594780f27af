"""Random boards and print options for the poster's property tests."""

import shapely
from hypothesis import strategies as st

from tests.export.sample_drawings import TILE, drawing_of, patches
from trackforge.base.paper_sizes import Paper
from trackforge.drawing.shapes import Placed, Rect
from trackforge.export.options import MARGIN_RANGE, OVERLAP_RANGE, PAPERS

_places = st.floats(-300, 300)
_tiles = st.builds(
    Placed,
    st.just(TILE),
    st.tuples(_places, _places),
    st.floats(0, 90),
    st.floats(0.6, 1.5),
    st.none(),
)
_sides = st.floats(3, 600)
_bars = st.builds(lambda x, y, w, h: Rect(x, y, x + w, y + h), _places, _places, _sides, _sides)
_custom = st.builds(Paper, st.just("Custom"), st.floats(210, 400), st.floats(210, 400))

boards = st.one_of(
    st.lists(_tiles, min_size=2, max_size=8).map(drawing_of),
    st.lists(_bars, min_size=2, max_size=5).map(lambda boxes: patches(*boxes)),
)
print_options = st.fixed_dictionaries(
    {
        "paper": st.one_of(st.sampled_from(PAPERS), _custom),
        "margin": st.floats(*MARGIN_RANGE),
        "overlap": st.floats(*OVERLAP_RANGE),
    }
)


def pieces_of(drawing):
    """The parts of its ink that do not touch."""
    return shapely.get_parts(shapely.union_all([shapely.Polygon(p) for p in drawing.cover]))
