"""A circuit that the tests of the search and of its command share."""

from tests.track.circuits import gp
from trackforge import api


def harsh():
    """Three laps of short corners put half of the cars out on penalty points."""
    track = gp(
        "START S*3 [R60] S*2 [R60] S [R60] S*3 [L90] [R90] S [R60] S*2 R60 L60 S [R60*2] S*2"
    )
    return track.with_terms(api.Terms(sponsor="Pekárna", laps=3))
