"""Tests of the advice for a track that is over its box or its table."""

import re
from dataclasses import replace

import pytest

from tests.track.circuits import WHOLE_BOX, formule, found
from trackforge.base.errors import InputError
from trackforge.track.checks import check
from trackforge.track.faces import Piece, standard_set
from trackforge.track.games import analyse


def advice(track):
    (finding,) = check(analyse(track))
    return finding.message


def test_the_edge_length_that_over_table_suggests_does_fit():
    track = replace(formule(WHOLE_BOX), table_mm=(700, 500))
    edge = int(re.search(r"to (\d+) mm", advice(track))[1])
    assert found(replace(track, edge_mm=edge)) == []
    assert found(replace(track, edge_mm=edge + 2)) == ["over-table"]


def test_a_tiny_table_was_probably_meant_in_centimetres():
    assert "centimetres?" in advice(replace(formule(WHOLE_BOX), table_mm=(120, 80)))


def test_both_sides_of_a_piece_have_one_shape():
    with pytest.raises(InputError, match="L60 / S has faces of different shapes"):
        replace(standard_set(), pieces=(Piece(("L60", "S"), 1),))
