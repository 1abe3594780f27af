"""Circuits and shorthands that many tests use."""

from hypothesis import strategies as st

from trackforge.track.checks import check, errors
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.games import analyse

OVAL = "START L90*2 S L90*2"
WHOLE_BOX = "START L60 L90 S R60 L90 L60 R60 S L60 L90 S R60 L90 L60 R60"
SKETCH = "START S*3 [L60*3] S [R90] S [L90] S*4 [L90] S*2 [L90] S*2"
EIGHT = "START S*3 B S [L90] S [L90] S [L90] S U S [R90] S*6 [R90] S [R90] S*2"
GP_OVAL = "START S*3 [L90*2] S*6 [L90*2] S*2"
SHORT_WAY = "START S*3 [L90] S*2 [L90] S*6 [L90] S*2 [L90] S*2"
LONG_WAY = "START S*5 [L90] S*2 [L90] S*8 [L90] S*2 [L90] S*2"

chains = st.lists(
    st.sampled_from(["S", "S", "L90", "R90", "L60", "R60", "L90T", "R90T"]), max_size=14
).map(lambda tokens: " ".join(["START", *tokens]))


def formule(*codes):
    return track_from_codes("formule", codes)


def gp(*codes, lanes=4):
    return track_from_codes("gp", codes, lanes=lanes)


def code(track):
    return code_of(analyse(track).lap)


def found(track):
    return [finding.code for finding in check(analyse(track))]


def error_codes(track):
    return [finding.code for finding in errors(analyse(track))]


def way(track, token):
    return track.segment_set.way(token)
