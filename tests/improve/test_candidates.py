"""What may be proposed, whatever the races then say of it."""

from dataclasses import replace

import pytest

from tests.track.circuits import GP_OVAL, LONG_WAY, SHORT_WAY, SKETCH, formule, found, gp
from trackforge import api
from trackforge.base.progress import ignore_progress
from trackforge.improve.diagnosis import HardCorner, Need
from trackforge.improve.games import design_of
from trackforge.improve.guards import edited, keeps_challenge
from trackforge.improve.judge import Judge
from trackforge.improve.options import ImproveOptions, Scope
from trackforge.improve.proposing import candidates_for, diagnose
from trackforge.improve.racing import Racer
from trackforge.improve.results import changed_segments
from trackforge.track.artwork import Artwork, Decoration, SceneryKind
from trackforge.track.code import code_of
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

TWISTY = "START S*2 L90 L60 R60 S L60*3 R90 S*2 L60 S L60*2 S"
KINKED = "START S*4 [L60*2] S [L60] S*3 [R90] [L90] S*2 [L90] R60 L60 S [L90] S*2"


def everything_for(track, scope=Scope.LAYOUT):
    """Return the design and its candidates, as if it had every need and one very hard corner."""
    design, options = design_of(track, 2), ImproveOptions(scope=scope)
    (first,) = Racer(1, processes=1).race([design], [range(2)], ignore_progress)
    judge, worst = Judge(first, options), max(design.corners, key=lambda corner: corner.risk)
    diagnosis = replace(
        diagnose(first, judge, options),
        needs=dict.fromkeys(Need, 1),
        hard=(HardCorner(worst, 0.5, 1),),
    )
    return design, candidates_for(diagnosis, judge, 100, ignore_progress)


def kinds(candidates):
    return {candidate.edit.kind for candidate in candidates}


def with_short_brake_zones(track):
    return replace(track, corners=tuple(replace(c, brake_zone=3) for c in track.corners))


@pytest.mark.parametrize(
    ("track", "expected"),
    [
        (formule(TWISTY), "safe-speeds bend start direction terms reshape"),
        (
            with_short_brake_zones(gp(KINKED, lanes=3)),
            "corner-length brake-zone return-lane mark-corner unmark-corner lanes colours "
            "start direction terms reshape",
        ),
    ],
)
def test_every_kind_of_edit_is_tried_and_each_is_legal_and_made_only_once(track, expected):
    design, candidates = everything_for(track)
    assert kinds(candidates) == set(expected.split())
    for edit, new in candidates:
        assert found(new.track) == []
        assert new.track.house_rules == track.house_rules
        assert edit.describe(design).endswith(".")
        assert bool(changed_segments(track, new.track)) == (edit.kind != "terms")
        assert edited(new, edit) is None


def test_a_printed_board_keeps_every_segment_corner_and_saved_route():
    track = gp(SHORT_WAY, LONG_WAY)
    _design, candidates = everything_for(track, Scope.PRINTED)
    assert kinds(candidates) == {"terms", "route", "start"}
    for _edit, new in candidates:
        assert (new.track.segments, new.track.corners) == (track.segments, track.corners)
        assert replace(new.track.routes[1], name="") == replace(track.routes[1], name="")


def test_another_route_keeps_its_way_and_stays_legal():
    track = formule(SHORT_WAY, LONG_WAY)
    _design, candidates = everything_for(track)
    assert candidates
    for _edit, new in candidates:
        other = replace(new.track, chosen=1)
        assert found(other) == []
        assert analyse(other).lap.legs == analyse(replace(track, chosen=1)).lap.legs


def test_markings_leave_the_road_where_it_is():
    track = gp(SKETCH)
    _design, candidates = everything_for(track, Scope.MARKINGS)
    assert "corner-length" in kinds(candidates)
    for _edit, new in candidates:
        assert [s.ground for s in new.track.segments] == [s.ground for s in track.segments]


def test_the_pieces_of_a_box_are_never_marked_anew():
    track = replace(api.open_track("formule-keyhole"), boxes=1)
    _design, candidates = everything_for(track)
    assert "start" in kinds(candidates)
    for _edit, new in candidates:
        assert found(new.track) == []
        assert not any(road.own_safe_speeds for s in new.track.segments for road in s.roads)


def test_locked_segments_and_named_corners_stay():
    track = gp(KINKED)
    first, second, *others = track.corners
    corners = first, replace(second, name="Kettle"), *others
    track = replace(track, corners=corners, locked=frozenset(first.segments))
    _design, candidates = everything_for(track)
    assert "reshape" in kinds(candidates)
    for _edit, new in candidates:
        assert first in new.track.corners
        assert "Kettle" in [corner.name for corner in new.track.corners]
        assert all(new.track.by_id[at] == track.by_id[at] for at in track.locked)


def test_no_road_is_laid_over_a_designers_tree():
    track = formule(TWISTY)
    _design, candidates = everything_for(track)
    laid = (s for _edit, new in candidates for s in new.track.segments if s.id not in track.by_id)
    spots = {s.centre.mm for s in laid if not analyse(track).covered_by(s)}
    trees = tuple(Decoration(SceneryKind.TREE, spot, 40) for spot in sorted(spots))
    wooded = design_of(replace(track, artwork=Artwork(decorations=trees)), 2)
    refused = {edit.kind for edit, _new in candidates if edited(wooded, edit) is None}
    assert refused == {"reshape"}


def test_neither_every_corner_nor_most_of_the_risk_may_go():
    def lengthened(*gains):
        track = gp(GP_OVAL.replace("[L90*2]", "[L90] L90"))
        lap, corners = analyse(track).lap, []
        for corner, gain in zip(track.corners, gains, strict=True):
            first = lap.position_of[corner.fields[0]]
            corners.append(replace(corner, fields=tuple(lap.fields[first : first + 4 + gain])))
        return design_of(replace(track, corners=tuple(corners)), 2)

    verdicts = [keeps_challenge(lengthened(0, 0), lengthened(*g)) for g in ((2, 0), (1, 1), (8, 0))]
    assert verdicts == [True, False, False]


def test_an_edit_can_follow_another_unless_that_changed_its_corner():
    design, candidates = everything_for(formule(TWISTY), Scope.MARKINGS)
    start = next(c for c in candidates if c.edit.kind == "start")
    one, *rest = (c for c in candidates if c.edit.kind == "safe-speeds")
    rival = next(c for c in rest if c.edit.subject == one.edit.subject)
    both, swapped = edited(start.design, one.edit), edited(one.design, start.edit)
    assert code_of(both.lap) == code_of(swapped.lap) != code_of(design.lap)
    assert edited(one.design, rival.edit) is None
