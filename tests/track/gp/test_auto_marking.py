"""The marking of the bends that the usual corners pass over."""

import pytest

from trackforge.track.checks import check
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.games import analyse
from trackforge.track.gp.auto_marking import with_corners, with_remaining_corners

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("code", "unmarked"),
    [
        (
            "START S*5 R60 L90 S*2 L90 S*2 L60 S*2 R90 S*3 L90 S*2 L90 "
            "R60 S*2 L60 R90 S L90 R60 S L60 S*2 L90 S*3",
            [],
        ),
        ("START S*3 L60*2 S L90 R60*2 S L90 S L60 S R60 S L60 S L60*2 R60 L60 S", ["L60"]),
    ],
    ids=["all", "not on the grid"],
)
def test_single_gentle_bends_beside_others_become_corners(code, unmarked):
    usual = with_corners(track_from_codes("gp", [code]))
    marked = with_remaining_corners(usual)
    assert len(marked.corners) > len(usual.corners)
    assert [word for word in code_of(analyse(marked).lap).split() if word[0] in "LR"] == unmarked
    assert not check(analyse(marked))
