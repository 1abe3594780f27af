"""Random boards and print options for the poster's property tests."""

import shapely
from hypothesis import strategies as st

from tests.export.drawings import TILE, drawing_of, patches
from trackforge.drawing.shapes import Box, Placed
from trackforge.export.options import MARGINS, OVERLAPS, PAPERS, Paper

_places = st.floats(-300, 300)
_tiles = st.builds(
    Placed, st.just(TILE), st.tuples(_places, _places), st.floats(0, 90), st.floats(0.6, 1.5)
)
_sides = st.floats(3, 600)
_bars = st.builds(lambda x, y, w, h: Box(x, y, x + w, y + h), _places, _places, _sides, _sides)
_custom = st.builds(Paper, st.just("Custom"), st.floats(210, 400), st.floats(210, 400))

boards = st.one_of(
    st.lists(_tiles, min_size=2, max_size=8).map(drawing_of),
    st.lists(_bars, min_size=2, max_size=5).map(lambda boxes: patches(*boxes)),
)
print_options = st.fixed_dictionaries(
    {
        "paper": st.one_of(st.sampled_from(PAPERS), _custom),
        "margin": st.floats(*MARGINS),
        "overlap": st.floats(*OVERLAPS),
    }
)


def pieces_of(drawing):
    """The parts of its ink that do not touch."""
    return shapely.get_parts(shapely.union_all([shapely.Polygon(p) for p in drawing.cover]))
