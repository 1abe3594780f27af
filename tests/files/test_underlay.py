"""The outline and the picture under a board, in files and through edits of the whole board."""

from dataclasses import replace

import pytest

from tests.track.underlays import jpeg
from trackforge.base.errors import InputError
from trackforge.drawing.board import draw_unscaled_board
from trackforge.files.examples import open_track
from trackforge.files.tracks import load_track, save_track, track_document, track_from_document
from trackforge.geometry.pose import ORIGIN
from trackforge.track.edits.moving import mirror_board, move, reverse
from trackforge.track.edits.table import turn_to_table
from trackforge.track.edits.underlay import hide_underlay, set_outline, set_picture
from trackforge.track.games import analyse
from trackforge.track.underlay import MapPicture


def centres(track):
    return [segment.centre.mm for segment in track.segments]


def with_underlay(track):
    picture = MapPicture(jpeg=jpeg(), centre=centres(track)[2], width=900, degrees=10)
    return set_picture(set_outline(track, centres(track), "Home"), picture)


@pytest.fixture
def track():
    return with_underlay(open_track("formule-keyhole"))


def test_a_saved_track_keeps_its_underlay(track, tmp_path):
    track = hide_underlay(mirror_board(track), True)
    save_track(track, tmp_path / "a.track")
    assert load_track(tmp_path / "a.track") == track


def test_a_track_without_an_underlay_has_no_key_for_one():
    assert "underlay" not in track_document(open_track("formule-keyhole"))


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("jpeg", "bm90IGEgcGljdHVyZQ==", "damaged"),
        ("jpeg", "ž", "damaged"),
        ("width", 0, "width"),
        ("centre", [float("nan"), 0], "coordinate"),
        ("opacity", 101, "opacity"),
    ],
)
def test_a_damaged_picture_is_refused_with_its_cause(track, key, value, cause):
    document = track_document(track)
    document["underlay"]["picture"][key] = value
    with pytest.raises(InputError, match=f"underlay.*{cause}"):
        track_from_document(document)


def test_a_picture_larger_than_any_that_is_kept_is_refused(track):
    track = set_picture(track, replace(track.underlay.picture, jpeg=jpeg((2049, 1))))
    with pytest.raises(InputError, match="2048 pixels"):
        track_from_document(track_document(track))


@pytest.mark.parametrize("edit", [mirror_board, turn_to_table])
def test_the_underlay_follows_the_whole_board(edit):
    plain = replace(open_track("formule-keyhole"), table_mm=(3000, 800))
    before = with_underlay(move(plain, plain.by_id, ORIGIN.turned(2)))
    after = edit(before)
    assert centres(after) != centres(before)
    places = [*after.underlay.outline, after.underlay.picture.centre]
    for place, centre in zip(places, [*centres(after), centres(after)[2]], strict=True):
        assert place == pytest.approx(centre, abs=0.02)


def test_the_outline_is_reversed_with_the_circuit(track):
    first, *rest = track.underlay.outline
    assert reverse(track).underlay.outline == (first, *reversed(rest))


def test_the_underlay_is_no_part_of_what_is_printed(track):
    plain = draw_unscaled_board(analyse(open_track("formule-keyhole")))
    assert draw_unscaled_board(analyse(track)).layers == plain.layers
