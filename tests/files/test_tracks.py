import contextlib
import errno
import json
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.track.circuits import OVAL, code, formule, found
from trackforge.base.colours import LaneColour
from trackforge.base.errors import InputError
from trackforge.base.formule.house_rules import VergeReturn
from trackforge.base.games import standard_rules
from trackforge.base.terms import Terms
from trackforge.drawing.board import draw_board
from trackforge.files.examples import example_paths, open_track
from trackforge.files.tracks import load_track, save_track, track_document, track_from_document
from trackforge.geometry.outline import SegmentShape
from trackforge.track.games import analyse
from trackforge.track.segment import SegmentKind

SAMPLES = Path(__file__).parent / "samples"
GP_SAMPLE = SAMPLES / "gp-version-1.track"


def test_a_version_1_gp_track_opens_whole():
    track = load_track(GP_SAMPLE)
    assert (track.name, track.edge_mm, track.lanes) == ("Příliš žluťoučký kůň", 150, 3)
    assert [route.name for route in track.routes] == ["Krátká", "Dlouhá"]
    assert track.route.terms == Terms("Pivovar", laps=3, penalty_limit=6, rethrows=7)
    assert code(track) == (
        "lanes=3 START lanes=4 S{fields=6 paint2=R/RW/W/RB} lanes=3 S*4 [L90] S*2 [L90] S*8 "
        "[L90]:3:2 S*2 [L90] S*2 laps=3 penalties=6 rethrows=7"
    )
    assert [(c.name, c.flipped) for c in track.corners if c.name] == [("Šikana", True)]
    road = track.by_id[2].roads[0]
    assert (road.lanes, road.fields, road.colours[1][3]) == (
        4,
        6,
        (LaneColour.RED, LaneColour.BLUE),
    )
    assert track.house_rules.most_laps == 7


def test_a_version_1_formule_track_opens_whole():
    track = load_track(SAMPLES / "formule-version-1.track")
    assert (code(track), found(track)) == ("START B L90{speeds=40/80/200} L90 HL U R90 S R90*2", [])
    assert track.by_id[3].roads[0].safe_speeds == (40, 80, 200)
    assert track.segment_set.way("HL").face.cells == (2, 4, 6)
    assert track.house_rules.pit_tyres == 25
    assert track.house_rules.verge_return is VergeReturn.RUNNING


def test_version_2_names_the_return_from_the_verge():
    old, new = (load_track(SAMPLES / f"formule-version-{version}.track") for version in (1, 2))
    whole_turn = replace(old.house_rules, verge_return=VergeReturn.WHOLE_TURN)
    assert new == replace(old, house_rules=whole_turn)
    document = track_document(new)
    del document["house_rules"]["verge_return"]
    with pytest.raises(InputError, match="verge_return: This key is missing"):
        track_from_document(document)


@pytest.mark.parametrize("name", example_paths())
def test_an_example_is_in_the_current_format_with_the_standard_rules(name):
    document, track = json.loads(example_paths()[name].read_bytes()), open_track(name)
    assert document["version"] == track_document(track)["version"]
    assert track.house_rules == standard_rules(track.game)


@pytest.mark.parametrize(
    "path", [*SAMPLES.glob("*.track"), *example_paths().values()], ids=lambda p: p.stem
)
def test_saving_and_opening_changes_nothing(path, tmp_path):
    save_track(load_track(path), tmp_path / "copy.track")
    assert load_track(tmp_path / "copy.track") == load_track(path)


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_each_games_examples_are_flawless_and_show_the_box_and_a_bridge(game):
    tracks = [track for track in map(open_track, example_paths()) if track.game == game]
    assert len(tracks) >= 3
    assert [found(track) for track in tracks] == [[]] * len(tracks)
    shapes = [sorted(s.roads[0].way.face.shape for s in track.segments) for track in tracks]
    assert [SegmentShape.SQUARE] * 8 + [SegmentShape.TRIANGLE] * 8 in shapes
    assert any(segment.kind is SegmentKind.BRIDGE for track in tracks for segment in track.segments)


def edited(old, new):
    content = GP_SAMPLE.read_bytes()
    assert old in content
    return content.replace(old, new, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (GP_SAMPLE.read_bytes()[:700], "cut short at line"),
        (b"\x89PNG\r\n\x1a\n", "not a trackforge file"),
        (b"// Our club's\n" + GP_SAMPLE.read_bytes(), "damaged or cut short at line 1"),
        (b"<svg/>", "not a trackforge file"),
        (b'{"type": "map"}', "not a “trackforge track” file"),
        (GP_SAMPLE.read_text(encoding="utf-8").encode("cp1250"), "not saved as UTF-8"),
        (b"[" * 100_000, "deep list"),
        (b" " * (33 << 20), "limit of 32 MB"),
        (
            edited(b'"version": 1', b'"version": 99'),
            "newer trackforge saved it, in format version 99",
        ),
        (edited(b'"game": "gp"', b'"game": "go"'), "game: Choose one of"),
        (edited(b'"edge_mm"', b'"edge"'), "edge_mm: This key is missing"),
        (edited(b"150.0", b"NaN"), "edge length in mm must be from 30 to 1000"),
        (edited(b'"id": 3', b'"id": 1'), "Two segments have the id 1"),
        (
            edited(b'"id": 1,', b'"id": 1, "colour": 2,'),
            "segments[0].colour: This key is not known",
        ),
        (edited(b'"face": "S"', b'"face": "Q"'), "segments[0]: “Q” is not a segment"),
        (edited(b'"heading": 0', b'"heading": 45'), "multiple of 30°"),
        (edited(b'"segment": 5', b'"segment": 500'), "corners[0]: There is no segment 500"),
        (edited(b'"most_laps": 7', b'"most_laps": "x"'), "house_rules.most_laps: A whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_by_name_and_cause(content, cause, tmp_path):
    path = tmp_path / "broken.track"
    path.write_bytes(content)
    with pytest.raises(InputError, match=rf"broken\.track.*{re.escape(cause)}"):
        load_track(path)


def places(value):
    children = enumerate(value) if isinstance(value, list) else value.items()
    for key, child in children:
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


@pytest.mark.slow
@given(st.data())
def test_any_damaged_value_is_refused_or_gives_a_working_track(data):
    document = json.loads(data.draw(st.sampled_from(sorted(SAMPLES.glob("*.track")))).read_bytes())
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = data.draw(
        st.sampled_from([None, -1, 0, 2, 30, 10**30, 1.5, "", "S", [], {}, True])
    )
    with contextlib.suppress(InputError):
        track = track_from_document(document)
        assert draw_board(analyse(track)).layers
        assert found(track_from_document(track_document(track))) == found(track)


@pytest.mark.slow
@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_save_keeps_the_old_file_and_leaves_no_litter(failing, tmp_path, monkeypatch):
    path = tmp_path / "oval.track"
    save_track(formule(OVAL), path)

    def full_disk(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, failing, full_disk)
    with pytest.raises(InputError, match=r"oval\.track: No space left"):
        save_track(replace(formule(OVAL), name="New"), path)
    assert list(tmp_path.iterdir()) == [path]
    assert load_track(path) == formule(OVAL)
