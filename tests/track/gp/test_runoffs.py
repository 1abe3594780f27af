"""Tests of the shapes of run-offs, and of where they are placed."""

import math
import random
from dataclasses import replace
from itertools import combinations, islice, pairwise

import pytest
import shapely
from shapely import Polygon

from tests.track.circuits import GP_OVAL, gp
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.course.gp.spots import Zone, spots_of
from trackforge.drawing.gp.places import GpPlaces
from trackforge.drawing.primitives import moved, rectangle, road_patch
from trackforge.files.examples import example_paths, open_track
from trackforge.geometry.point import Point
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.checks import check
from trackforge.track.courses import course_of
from trackforge.track.edits.moving import mirror_board, reverse
from trackforge.track.games import analyse
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.edits import (
    flip_runoff,
    mark_all_bends,
    set_fields,
    set_lanes,
    with_corner,
)
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_placing import max_reach
from trackforge.track.gp.runoff_shapes import SHAPES, loop_of
from trackforge.track.marks import MAX_RUNOFF_LENGTH, Corner, Field, Leg, RoadId, Route
from trackforge.track.model import empty_track
from trackforge.track.quick_fixes import quick_fix_for
from trackforge.track.ribbon import Ribbon, RoadSection, to_board
from trackforge.track.segment import Segment
from trackforge.track.table import table_fit

EXAMPLES = [name for name in example_paths() if name.startswith("gp")]
TOUCH = 0.1


def misfits(track):
    return [f for f in check(analyse(track)) if f.code == "runoff-does-not-fit"]


def changed(track, index=0, **changes):
    return with_corner(track, index, replace(track.corners[index], **changes))


def ending_at(code, field, **changes):
    """With one corner, of the four fields up to this one."""
    track = gp(*code.split("|"))
    fields = analyse(track).lap.fields[field - 4 : field]
    return replace(track, corners=(Corner(tuple(fields), **changes),))


def road_field(analysis, field):
    (section,) = analysis.sections([field])
    return Polygon(
        to_board(section.entry, p) for p in road_patch(section.ribbon, section.start, section.end)
    )


def shared_edge(one, other):
    return one.exterior.intersection(other.buffer(TOUCH)).length


def car(at, degrees):
    return Polygon(moved(rectangle(-10, -5, 10, 5), at, degrees))


def assert_sound(track):
    """Each run-off is a chain from its corner's last field to the next, and covers nothing."""
    analysis = analyse(track)
    legs = [Leg(s.id, road) for s in track.segments for road in range(len(s.roads))]
    road = {field: road_field(analysis, field) for leg in legs for field in track.fields(leg)}
    tree, names = shapely.STRtree(list(road.values())), list(road)
    for index, runoff in as_gp(analysis).runoffs.items():
        corner = track.corners[index]
        fields = [Polygon(outline) for outline in runoff.field_outlines]
        assert len(fields) == corner.brake_zone + corner.return_lane
        assert all(shared_edge(*pair) > 25 for pair in pairwise(fields))
        for (at, one), (later, other) in combinations(enumerate(fields), 2):
            assert later == at + 1 or one.distance(other) > 1
        last = corner.fields[-1]
        ends = {0: [last], len(fields) - 1: analysis.network.fields_after(last)}
        for at, field in enumerate(fields):
            wanted = {f if f.leg.forward else f.reversed() for f in ends.get(at, [])}
            assert all(shared_edge(field, road[each]) > 15 for each in wanted)
            met = {names[near] for near in tree.query(field.buffer(TOUCH), "intersects")}
            for other in met - wanted:
                # Only a fork's other branch may pass beneath a mouth, or a field touch its corner.
                forks = {f.leg.segment for f in wanted if len(track.by_id[f.leg.segment].roads) > 1}
                assert other.leg.segment in forks or shared_edge(field, road[other]) < 1
            body = Polygon(runoff.band(at, 0, 26))
            assert not tree.query(body, "intersects").size
    for one, other in combinations(as_gp(analysis).runoffs.values(), 2):
        assert Polygon(one.outline).intersection(Polygon(other.outline)).area < 0.5
    assert not misfits(track)


@pytest.mark.slow
@pytest.mark.parametrize("fields", [2, 3, 4, 5, 6, 7, 8, 11, 2 * MAX_RUNOFF_LENGTH])
def test_every_field_of_every_shape_holds_two_cars(fields):
    road = Ribbon.even(0, 32)
    leaves, rejoins = RoadSection(ORIGIN, road, -0.2, 0), RoadSection(ORIGIN, road, 0, 0.2)
    for loop in filter(None, (loop_of(shape, fields) for shape in SHAPES)):
        runoff = Runoff(loop, 1, leaves, (rejoins,), False)
        assert runoff.fields == fields
        assert runoff.area.is_valid
        assert abs(loop.surroundings + 32j).max() < max_reach(fields)
        for field in range(fields):
            area = Polygon(runoff.band(field, 0, 26))
            for out in 7.5, 18.5:
                assert area.contains(car(runoff.point(field, out=out), runoff.degrees(field)))


@pytest.mark.slow
@pytest.mark.parametrize("change", [lambda track: track, reverse, mirror_board])
@pytest.mark.parametrize("name", EXAMPLES)
def test_counting_along_the_print_gives_what_the_engine_gives(name, change):
    track = change(open_track(name))
    analysis = analyse(track)
    spots, places = spots_of(course_of(analysis.lap)), GpPlaces(analysis)
    for spot in spots.every:
        if spot.zone is Zone.ROAD and (spot.corner is None or spot.ahead[0].zone is Zone.ROAD):
            continue
        here, onward = (Polygon(places.field(each).outline) for each in (spot, spot.ahead[0]))
        assert shared_edge(here, onward) > 15
        if spot.zone is not Zone.ROAD:
            one, other = (car(*places.lane(spot, lane)[:2]) for lane in (1, 2))
            assert here.contains(one.union(other))
            assert not one.intersects(other)
    assert_sound(track)


@pytest.mark.slow
@pytest.mark.parametrize("lanes", [3, 4])
@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("after", ["S", "L90", "R90", "L60", "R60", "R90T", "R90*2", "B", "U", "X"])
@pytest.mark.parametrize("bend", ["L90", "L60", "L90T"])
def test_a_shape_fits_whatever_follows_the_corner(bend, after, flipped, lanes):
    track = changed(gp(f"START S [{bend}] {after} S"), flipped=flipped)
    assert_sound(set_lanes(track, track.by_id, lanes))


@pytest.mark.slow
@pytest.mark.parametrize("field", range(4, 22))
def test_a_corner_may_end_on_any_field_and_where_the_road_tapers(field):
    track = ending_at("START S L90 R60 S R90T S", field)
    assert_sound(track)
    assert_sound(set_lanes(track, [2, 4, 5], 3))


@pytest.mark.parametrize("fields", [1, 2, 9])
def test_the_mouths_suit_a_road_with_its_own_number_of_fields(fields):
    track = gp("START S [L90] S S")
    assert_sound(set_fields(track, RoadId(4, 0), fields))


@pytest.mark.slow
@pytest.mark.parametrize("lengths", [(1, 1), (1, 2), (3, 1), (9, 2), (2, 9), (30, 30)])
def test_any_lengths_fit_where_there_is_room(lengths):
    assert_sound(gp("START S [R90]:{}:{} S S".format(*lengths)))


@pytest.mark.parametrize("field", [6, 10])
@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("branches", [("L90", "S"), ("L90", "R90"), ("R90", "L90")])
def test_a_corner_may_end_just_before_a_fork_or_on_it(branches, flipped, field):
    code = "|".join(f"START S {branch} S" for branch in branches)
    assert_sound(ending_at(code, field, flipped=flipped))


def test_close_corners_give_way_to_each_other():
    track = gp("START S [L60] [L60] [L60] S")
    assert_sound(track)
    assert [runoff.side for runoff in as_gp(analyse(track)).runoffs.values()] == [-1, -1, -1]


@pytest.mark.parametrize(
    ("text", "flipped", "side"),
    [("[L90]", False, -1), ("[L90 R90]", False, 1), ("[S]", False, -1), ("[L90]", True, 1)],
)
def test_a_runoff_lies_outside_the_last_bend_unless_it_is_flipped(text, flipped, side):
    assert as_gp(analyse(changed(gp(f"START {text}"), flipped=flipped))).runoffs[0].side == side


def test_it_takes_the_other_side_when_its_own_has_no_room_and_cannot_be_flipped_back():
    track = ending_at("START S L90 S|START S S S", 8)
    assert as_gp(analyse(track)).lies_inside(0)
    assert_sound(track)
    with pytest.raises(InputError, match="no room"):
        flip_runoff(track, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("track", "cause", "label"),
    [
        (ending_at("START S B S", 8), "covers a road", "End it 2 fields sooner"),
        (ending_at("START S X S", 7), "covers a road", "End it 1 field sooner"),
    ],
)
def test_a_quick_fix_is_offered_where_no_shape_fits_and_it_works(track, cause, label):
    (finding,) = misfits(track)
    quick_fix = quick_fix_for(analyse(track), finding)
    assert cause in finding.message
    assert quick_fix.label == label
    assert_sound(quick_fix.apply())


@pytest.mark.slow
def test_no_quick_fix_is_offered_when_none_would_work():
    track = ending_at("START S B S", 8)
    track = changed(track, fields=track.corners[0].fields[-1:])
    (finding,) = misfits(track)
    assert quick_fix_for(analyse(track), finding) is None


def test_two_runoffs_in_one_place():
    track = gp(GP_OVAL)
    doubled = replace(track, corners=(*track.corners, track.corners[0]))
    assert ["covers another" in finding.message for finding in misfits(doubled)] == [True, True]


def test_ground_beyond_the_segments_counts_towards_the_size_and_the_table():
    on_the_verge, beyond = gp("START [L90] S"), gp("START [L90] B")
    assert analyse(on_the_verge).true_size_mm == pytest.approx((360, 360))
    assert analyse(beyond).true_size_mm[0] > 400
    assert table_fit(replace(on_the_verge, table_mm=(360, 360))).fits
    assert not table_fit(replace(beyond, table_mm=(360, 360))).fits


def crowded(seed):
    """A twisty circuit with a corner ending on every third to sixth field."""
    rng = random.Random(seed)
    (track,) = generate(empty_track(Game.GP), GeneratorOptions(size=16, twistiness=9, seed=seed), 1)
    fields, corners, at = analyse(track).lap.fields, [], 0
    while (at := at + rng.randint(3, 6)) < len(fields):
        lengths = rng.randint(3, 5), rng.randint(1, 4)
        corners.append(Corner(tuple(fields[at - 2 : at]), *lengths, rng.random() < 0.3))
    return replace(track, corners=tuple(corners))


def disguised(track, motion, rng):
    """Moved, renumbered, shuffled, and with some roads laid from their other ends."""
    ids = dict(zip(track.by_id, rng.sample(range(1, 999), len(track.segments)), strict=True))
    turned = {at for at in ids if rng.random() < 0.5}
    segments = []
    for at, segment in track.by_id.items():
        roads = [replace(road, entry=motion.then(road.entry)) for road in segment.roads]
        segments.append(
            Segment(ids[at], tuple(r.turned_round() if at in turned else r for r in roads))
        )

    def carried(field):
        (at, road, forward), place = field
        if at in turned:
            forward, place = not forward, track.road(field.leg).fields - 1 - place
        return Field(Leg(ids[at], road, forward), place)

    corners = [replace(c, fields=tuple(map(carried, c.fields))) for c in track.corners]
    order = rng.sample(range(len(corners)), len(corners))
    rng.shuffle(segments)
    corners = tuple(corners[index] for index in order)
    return replace(track, segments=tuple(segments), corners=corners, routes=(Route(),)), order


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_placement_depends_on_nothing_but_the_boards_geometry(seed):
    rng, track = random.Random(seed), crowded(seed)
    motion = Pose(Point(*(rng.randint(-99, 99) for _part in range(4))), rng.randrange(12))
    other, order = disguised(track, motion, rng)
    for index, (runoff, covers) in as_gp(analyse(other)).placements.items():
        original = as_gp(analyse(track)).placements[order[index]]
        assert covers == original.covers
        assert math.dist(to_board(motion, original.runoff.axis[1]), runoff.axis[1]) < 1e-6


def test_an_edit_leaves_distant_runoffs_as_they_were():
    track = open_track("gp-long-valley")
    before, after = (as_gp(analyse(each)).runoffs for each in (track, changed(track, brake_zone=9)))
    assert [index for index in before if before[index] is not after[index]] == [0]


@pytest.mark.slow
@pytest.mark.parametrize("boxes", [0, 1])
def test_nearly_every_generated_circuit_has_room_for_a_runoff_at_every_bend(boxes):
    tracks = generate(replace(empty_track(Game.GP), boxes=boxes), GeneratorOptions(seed=12), 20)
    assert len(tracks) == 20
    assert not any(map(misfits, tracks))
    marked = [mark_all_bends(replace(track, corners=())) for track in tracks]
    fitting = [track for track in marked if not misfits(track)]
    assert len(fitting) >= 19
    for track in islice(fitting, 6):
        assert_sound(track)
