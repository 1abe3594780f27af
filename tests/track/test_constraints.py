"""Tests of the box, the segment set and the table."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.units import parse_size
from trackforge.files.examples import open_track
from trackforge.files.sets import load_set, save_set
from trackforge.files.tracks import load_track
from trackforge.geometry.outline import SegmentShape
from trackforge.track.box import PieceBox, allocate_pieces
from trackforge.track.checks import errors
from trackforge.track.code import track_from_codes
from trackforge.track.edits import moving
from trackforge.track.edits.segment_set import use_set
from trackforge.track.edits.table import turn_to_table
from trackforge.track.faces import Piece, standard_set
from trackforge.track.formule.edits import set_safe_speeds
from trackforge.track.games import GAME_TRACKS, analyse
from trackforge.track.marks import RoadId
from trackforge.track.summary import measurements
from trackforge.track.table import fitting_angle, hull_of, table_fit

SAMPLES = Path(__file__).parent.parent / "files" / "samples"
OVAL = "START L90 L90 S L90 L90"
TOKENS = ["S", "L90", "L60", "L90T"]
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def faults(track):
    return [finding.code for finding in errors(analyse(track))]


def owning(*pieces):
    return replace(standard_set(), pieces=tuple(Piece(tuple(s.split()), n) for s, n in pieces))


def lacking(game, code, segment_set):
    track = use_set(track_from_codes(game, [code]), segment_set)
    return [part.face for part in allocate_pieces(track).lacking]


@pytest.mark.parametrize("example", ["formule-full-box", "gp-full-box"])
def test_the_box_makes_the_whole_box_examples(example):
    track = use_set(open_track(example), standard_set())
    assert faults(track) == []
    assert not any(allocate_pieces(track).box.spare)
    assert Counter(part.piece for part in allocate_pieces(track).parts) == {
        piece: piece.count for piece in standard_set().pieces
    }


def test_a_second_box_mends_over_box():
    track = use_set(track_from_codes("formule", ["START S*2 L90*2 S*3 L90*2"]), standard_set())
    (finding,) = errors(analyse(track))
    assert (finding.code, finding.segments) == ("over-box", (9, 10))
    assert faults(replace(track, boxes=2)) == faults(replace(track, boxes=0)) == []


def test_the_two_hands_are_one_face_in_formule_and_two_in_gp():
    lefts = owning(("START", 1), ("L90", 2))
    assert lacking("formule", "START L90 R90", lefts) == []
    assert lacking("gp", "START L90 R90", lefts) == ["R90"]


def test_a_bridge_takes_one_piece_and_a_fork_its_own():
    assert lacking("formule", "B L90*3 U", owning(("U", 1), ("L90", 3))) == []
    fork = track_from_codes("formule", ["START S", "START L90"])
    assert "over-box" not in faults(use_set(fork, owning(("START", 1), ("L90+S", 1))))
    assert "over-box" in faults(use_set(fork, owning(("START", 1), ("S+R90", 1), ("S L90", 2))))


def test_edited_numbers_take_the_same_piece():
    track = use_set(track_from_codes("formule", [OVAL]), standard_set())
    edited = set_safe_speeds(track, RoadId(2, 0), (40, 40, 40))
    assert allocate_pieces(edited).parts == allocate_pieces(track).parts


@seeded
@given(
    st.lists(st.lists(st.sampled_from(TOKENS), min_size=1, max_size=2), max_size=6),
    st.lists(st.sampled_from(TOKENS), max_size=6),
)
def test_the_matching_is_as_good_as_trying_every_side(pieces, wanted):
    squares = tuple(replace(face, shape=SegmentShape.SQUARE) for face in standard_set().faces)
    owned = tuple(Piece(tuple(sides), 1) for sides in pieces)
    box = PieceBox(
        GAME_TRACKS[Game.FORMULE], replace(standard_set(), faces=squares, pieces=owned), 1
    )
    best = max((Counter(up) & Counter(wanted)).total() for up in product(*pieces))
    assert sum(box.take(frozenset([face]), 1) for face in wanted) == best


def test_another_set_keeps_the_marks_and_the_faces_that_it_lacks():
    track = track_from_codes("gp", ["START S*3 [L90] [L60]"])
    start, straight, bend, *_others = standard_set().faces
    own = replace(owning(("S L90", 9)), faces=(start, straight, replace(bend, fields=6)))
    changed = use_set(track, own)
    assert [len(corner.fields) for corner in changed.corners] == [6, 3]
    assert [part.face for part in allocate_pieces(changed).lacking] == ["L60"]
    with pytest.raises(InputError, match="“L90” has another shape"):
        use_set(
            track,
            replace(
                own,
                pieces=(),
                faces=(start, straight, replace(bend, shape=SegmentShape.HALF_SQUARE)),
            ),
        )


@pytest.mark.parametrize(
    ("table", "fits"), [((540, 360), True), ((360, 540), True), ((539.9, 360), False)]
)
def test_a_board_fits_a_table_of_its_own_size(table, fits):
    track = replace(track_from_codes("formule", [OVAL]), table_mm=table)
    for steps in range(3):
        assert faults(track) == ([] if fits else ["over-table"]), steps
        track = moving.rotate(track, track.by_id, 1)


@pytest.mark.parametrize("steps", range(4))
def test_a_board_that_fits_is_measured_along_its_table(steps):
    track = replace(track_from_codes("formule", [OVAL]), table_mm=(190, 280), edge_mm=90)
    turned = moving.rotate(track, track.by_id, steps)
    assert measurements(analyse(turned))[-1] == "18 × 27 cm, fits the table"
    assert "fits" not in measurements(analyse(replace(turned, table_mm=(190, 260))))[-1]


def test_a_board_may_fit_only_at_an_odd_angle_and_is_turned_towards_it():
    track = replace(track_from_codes("formule", ["S*8"]), table_mm=(1150, 1150))
    assert table_fit(track).fits
    assert table_fit(track).degrees % 90 == pytest.approx(45)
    assert not table_fit(replace(track, table_mm=(1145, 1145))).fits
    upright = turn_to_table(replace(track_from_codes("formule", [OVAL]), table_mm=(360, 540)))
    assert analyse(upright).true_size_mm == pytest.approx((360, 540))


@seeded
@given(st.integers(0, 10**6), st.floats(0.6, 1.2), st.floats(0.6, 1.2))
def test_the_fit_agrees_with_trying_thousands_of_angles(seed, width, height):
    hull = hull_of(np.random.default_rng(seed).random((9, 2)) @ (1, 1j))

    def excess(angles):
        turned = hull[:, None] * np.exp(-1j * np.array(angles))
        return np.maximum(np.ptp(turned.real, 0) - width, np.ptp(turned.imag, 0) - height).min()

    angle = fitting_angle(hull, (width, height))
    assert excess(np.linspace(0, np.pi, 5000)) > 0 if angle is None else excess([angle]) < 1e-5


@pytest.mark.parametrize(
    "text",
    ["120x80cm", "120 × 80 cm", "1200X800", " 1,2 m x 80 cm", "120cm*80", "120\xa0x\xa080CM"],
)
def test_sizes_as_people_type_them(text):
    assert parse_size(text) == (1200, 800)


def test_the_samples_open():
    track = load_track(SAMPLES / "box-and-table-version-1.track")
    assert (track.boxes, track.table_mm, faults(track)) == (2, (1200, 800), [])
    own = load_set(SAMPLES / "version-1.trackset")
    assert (own.name, own.pieces[-1]) == ("Klubová sada", Piece(("S+L90", "B"), 1))


@pytest.mark.parametrize(
    ("part", "key", "value", "message"),
    [
        ("faces", "cells", [3, 4], "Segment L90, cells"),
        ("faces", "cells", [3, 4, 50], "Segment L90, cells: .* not 50"),
        ("faces", "marked", [4, 3, 3], "Segment L90, marked: .* not 4"),
        ("faces", "safe_speeds", [85, 120, 160], "Segment L90, safe_speeds: .* not 85"),
        ("faces", "shape", "round", "Segment L90, shape: Choose"),
        ("faces", "feilds", 4, "Segment L90, feilds: This key is not known"),
        ("faces", "right_token", "S", "same token, “S”"),
        ("pieces", "sides", ["S", "L45"], "Piece 3, sides: “L45”"),
        ("pieces", "count", -1, "Piece 3, count: "),
    ],
)
def test_a_mistake_in_a_set_names_the_segment_and_the_key(tmp_path, part, key, value, message):
    path = tmp_path / "own.trackset"
    save_set(standard_set(), path)
    assert load_set(path) == standard_set()
    document = json.loads(path.read_bytes())
    document[part][2][key] = value
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        load_set(path)
