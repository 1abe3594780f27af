import math
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest

from benchmarks.reshaping import jobs, pen_line
from tests.track.circuits import (
    EIGHT,
    GP_OVAL,
    LONG_WAY,
    SHORT_WAY,
    SKETCH,
    WHOLE_BOX,
    code,
    error_codes,
    formule,
    gp,
)
from trackforge.assist.closing import completions, gap_in
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.assist.reshaping import (
    RefusalReason,
    ReshapeError,
    RoadDrag,
    add_chicane,
    add_hairpin,
    insert_closed,
    lengthen,
    redraw,
    shorten,
    take_bend_out,
    take_chicane_out,
)
from trackforge.assist.road_lines import centre_line, from_mm
from trackforge.base.colours import LaneColour
from trackforge.base.errors import CancelledError, InputError
from trackforge.base.game import Game
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.polyline import resampled_by_step
from trackforge.track.edits import laying, moving
from trackforge.track.games import analyse
from trackforge.track.gp.edits import paint, set_lanes, with_corner
from trackforge.track.model import empty_track

RECTANGLE = "START S*3 L90 S*2 L90 S*6 L90 S*2 L90 S*2"
BACK_STRAIGHT = 11
MONZA = "START S*3 R60 S R60 L90 R90 R60 S R60 S*2 L60 S CL S*2 R60*3 S*2"


def legs(track):
    return analyse(track).lap.legs


def middle(track, segment, right=0, up=0):
    x, y = track.by_id[segment].centre.mm
    return x + right * EDGE_MM, y + up * EDGE_MM


def turns(track, old=None):
    """Of the segments that `old` does not have."""
    return [track.way(leg).turn for leg in legs(track) if not old or leg.segment not in old.by_id]


def straight_length(track, segment):
    at = [leg.segment for leg in legs(track)].index(segment)
    bends = np.flatnonzero(np.roll(turns(track), -at))
    return bends[0] + len(legs(track)) - bends[-1] - 1


def locking(track, *ids):
    return replace(track, locked=frozenset(ids))


def pulled(track, segment, right, up, stretch=()):
    drag = RoadDrag(track, segment, middle(track, segment), stretch)
    return drag.drop(middle(track, segment, right, up))


def reason(action, *arguments, **options):
    with pytest.raises(ReshapeError) as refusal:
        action(*arguments, **options)
    assert str(refusal.value) == refusal.value.reason.message
    return refusal.value.reason


@cache
def generated(game, seed):
    """Some with a bridge, driven backwards, in a box or on a table; all with marks to lose."""
    means = [{}, {}, {"boxes": 2}, {"table_mm": (2200, 1500)}][seed % 4]
    like = replace(empty_track(game), **means)
    (track,) = generate(like, GeneratorOptions(size=22, bridge=seed == 1, seed=seed), 1)
    if seed % 2 == 0 and not error_codes(moving.reverse(track)):
        track = moving.reverse(track)
    named = (replace(corner, name=f"Turn {at}") for at, corner in enumerate(track.corners))
    track = replace(track, corners=tuple(named), name="Home")
    track = paint(track, [(track.fields(legs(track)[5])[0], 0)], (LaneColour.BLUE,))
    return set_lanes(track, [leg.segment for leg in legs(track)[8:12]], 3)


def some_change(track, chance):
    place = chance.randrange(len(legs(track)))
    leg = legs(track)[place]
    either = [
        partial(pulled, track, leg.segment, chance.uniform(-3, 3), chance.uniform(-3, 3)),
        *[partial(redraw, track, pen_line(track, place))] * (chance.random() < 0.3),
    ]
    on_straight = [lengthen, shorten, add_hairpin, partial(add_chicane, left=place % 2 == 0)]
    own = [take_bend_out] if track.way(leg).turn else on_straight
    return chance.choice(either + [partial(f, track, leg.segment) for f in own])()


def assert_keeps_what_it_leaves(old, new):
    assert (new.name, new.route.terms, new.boxes) == (old.name, old.route.terms, old.boxes)
    assert min(new.by_id.keys() - old.by_id.keys(), default=old.next_id) >= old.next_id
    for at in old.by_id.keys() & new.by_id.keys():
        for before, after in zip(old.by_id[at].roads, new.by_id[at].roads, strict=True):
            assert after.way.face.chicane or replace(after, entry=before.entry) == before
            assert after.entry.heading == before.entry.heading

    def untouched(stretch):
        at, ring = legs(old).index(stretch[0]), legs(old)
        around = [ring[(at + step) % len(ring)] for step in range(-1, len(stretch) + 1)]
        if any(leg not in legs(new) or new.way(leg) != old.way(leg) for leg in around):
            return False
        return around == [
            legs(new)[(legs(new).index(around[0]) + step) % len(legs(new))]
            for step in range(len(around))
        ]

    assert all(corner in new.corners for corner in old.corners if untouched(corner.legs))
    if untouched((legs(old) * 2)[:5]):
        assert (new.starts, new.route.lines) == (old.starts, old.route.lines)


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("seed", range(4))
def test_a_run_of_changes_keeps_the_circuit_legal_its_locks_still_and_its_marks(game, seed):
    track, chance, done = generated(game, seed), random.Random(seed), 0
    for _change in range(8):
        locked = {leg.segment for leg in chance.sample(legs(track), chance.randrange(3))}
        try:
            new = some_change(locking(track, *locked), chance)
        except ReshapeError:
            continue
        assert error_codes(new) == []
        assert all(new.by_id[at] == track.by_id[at] for at in locked)
        assert_keeps_what_it_leaves(track, new)
        assert new.locked == locked
        new = locking(new)
        track, done = new, done + (new != track)
    assert done >= 3


def test_an_open_table_refuses_nothing_on_a_straight():
    track = generated(Game.FORMULE, 0)
    on_straights = ("Lengthen", "Chicane, left", "Chicane, right", "Hairpin")
    assert all(job() != track for name, job in jobs(track, 4) if name in on_straights)


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("seed", [0, 2, 3])
def test_one_click_keeps_the_distant_bends_and_changes_the_lap_as_it_says(game, seed):
    track, done = generated(game, seed), 0
    ring, old_turns = legs(track), turns(track)
    for place in range(1, len(ring), 2):
        on_bend = bool(old_turns[place])
        site = {place}
        for step in 1, -1:
            at = place
            while bool(old_turns[at := (at + step) % len(ring)]) == on_bend:
                site.add(at)
        near = {(at + step) % len(ring) for at in site for step in range(-4, 5)}
        distant = {ring[at].segment for at, turn in enumerate(old_turns) if turn and at not in near}
        on_straight = [(lengthen, 1), (shorten, -1), (add_hairpin, 0)]
        for action, sense in [(take_bend_out, 0)] if on_bend else on_straight:
            try:
                new = action(track, ring[place].segment)
            except ReshapeError:
                continue
            assert sense * (len(analyse(new).lap.fields) - len(analyse(track).lap.fields)) >= 0
            assert not on_bend or np.count_nonzero(turns(new)) < np.count_nonzero(old_turns)
            assert distant <= new.by_id.keys()
            done += 1
    assert done >= 8


@pytest.mark.slow
def test_a_tight_table_refuses_a_change_rather_than_rebuild_the_circuit():
    roomy = formule(MONZA)
    tight = replace(roomy, table_mm=(1600, 900))
    for action, segment in (lengthen, 19), (lengthen, 6), (add_hairpin, 2):
        assert action(roomy, segment) != roomy
        assert reason(action, tight, segment) is RefusalReason.TABLE


def test_taking_a_bend_out_does_not_take_the_wiggles_on_both_sides_of_it():
    track = formule("START S*3 R60*2 L90 R90 R60 S R60 L60 S CL S*3 R60*2 S R60 S*2")
    assert np.count_nonzero(turns(track)) - np.count_nonzero(turns(take_bend_out(track, 9))) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("table", [None, (1600, 900)])
def test_taking_a_bend_out_never_collapses_the_circuit(table):
    track = formule("START S*3 R60*2 L90 R90 R60 S R60 L60 S CL S*3 R60*2 S R60 S*2")
    sizes = []
    for bend in 5, 8, 11, 12, 18:
        with suppress(ReshapeError):
            new = take_bend_out(replace(track, table_mm=table), bend)
            assert "CL" in code(new)
            sizes.append(len(new.segments))
    assert min(sizes) >= len(track.segments) - 4


def test_opposite_straights_grow_and_shrink_together():
    track = formule(RECTANGLE)
    longer, shorter = lengthen(track, BACK_STRAIGHT), shorten(track, BACK_STRAIGHT)
    assert turns(longer, track) == [0, 0]
    assert straight_length(longer, BACK_STRAIGHT) == straight_length(longer, 1) == 7
    assert (len(shorter.segments), turns(shorter, track)) == (len(track.segments) - 2, [])
    assert straight_length(shorter, 1) == 5


@pytest.mark.parametrize("segment", [2, 8, 14])
def test_a_straight_with_no_opposite_grows_too(segment):
    track = formule("START S*3 L60*2 S*4 L60*2 S*4 L60*2")
    assert straight_length(lengthen(track, segment), segment) == 5


def test_a_corner_that_is_pulled_apart_becomes_two():
    track = gp(GP_OVAL)
    track = with_corner(track, 0, replace(track.corners[0], name="Loop"))
    new = pulled(track, 10, 0, 3)
    assert sorted(corner.name for corner in new.corners) == ["", "", "", "Loop"]
    assert all(new.way(leg).turn for corner in new.corners for leg in corner.legs)


def test_shortening_the_main_straight_leaves_the_line_legal():
    track = gp(GP_OVAL)
    shorter = shorten(track, 2)
    assert straight_length(shorter, 1) == 5
    assert error_codes(shorter) == []


@pytest.mark.parametrize("left", [True, False])
def test_a_chicane_from_bends_sets_off_to_the_chosen_side_and_is_marked(left):
    track = gp(SHORT_WAY)
    faces = tuple(face for face in track.segment_set.faces if not face.chicane)
    track = replace(track, segment_set=replace(track.segment_set, faces=faces))
    new = add_chicane(track, BACK_STRAIGHT, left=left)
    bends = [turn for turn in turns(new, track) if turn]
    assert (bends[0] > 0, sum(bends)) == (left, 0)
    assert new.corners[:4] == track.corners
    assert len(new.corners) > 4
    assert all(new.by_id[at] == track.by_id[at] for at in track.by_id.keys() & new.by_id.keys())


def test_a_chicane_just_after_the_line_leaves_the_line_legal():
    new = add_chicane(gp(SHORT_WAY), 3, left=False)
    assert error_codes(new) == []


def test_the_sets_chicane_takes_the_place_of_one_straight_and_becomes_a_corner():
    track = gp(SHORT_WAY)
    new = add_chicane(track, BACK_STRAIGHT, left=True)
    assert [at for at in track.by_id if new.by_id[at] != track.by_id[at]] == [BACK_STRAIGHT]
    assert new.corners[-1].segments == (BACK_STRAIGHT,)
    assert "CL" in code(shorten(new, BACK_STRAIGHT))
    assert take_chicane_out(new, BACK_STRAIGHT) == track
    assert reason(take_chicane_out, locking(new, 11), 11) is RefusalReason.LOCKED
    aside = add_chicane(locking(track, BACK_STRAIGHT), BACK_STRAIGHT, left=False)
    assert aside.way(legs(track)[9]).token == "CR"


def test_without_a_piece_for_it_the_chicane_is_built_from_bends():
    track = replace(formule(RECTANGLE), boxes=4)
    new = add_chicane(track, BACK_STRAIGHT, left=True)
    assert "CL" not in code(new)
    assert any(turns(new, track))


@pytest.mark.slow
@pytest.mark.parametrize("tokens", ["S", "S S", "L60", "R90 S", "R60 L60", "CR S"])
@pytest.mark.parametrize("after", [2, 6, 11, 20])
def test_inserted_segments_stay_in_a_row_and_the_rest_makes_room(tokens, after):
    track = formule(RECTANGLE)
    ways = [track.segment_set.way(token) for token in tokens.split()]
    new = insert_closed(track, after, ways)
    at = [leg.segment for leg in legs(new)].index(after) + 1
    assert [new.way(leg) for leg in (legs(new) * 2)[at : at + len(ways)]] == ways
    assert error_codes(new) == []
    assert len(track.by_id.keys() - new.by_id.keys()) <= 4


@pytest.mark.slow
@pytest.mark.parametrize("tokens", ["R60 L60", "L60 R60", "R60 S L60", "R90 L90"])
def test_inserted_bends_get_corners(tokens):
    track = gp("START S*5 [L90] S*4 [L90] S*10 [L90] S*4 [L90] S*4")
    new = insert_closed(track, 16, [track.segment_set.way(token) for token in tokens.split()])
    marked = {leg for corner in new.corners for leg in corner.legs}
    assert marked >= {leg for leg in legs(new) if new.way(leg).turn}
    assert error_codes(new) == []


def test_a_hairpin_turns_right_round():
    track = formule(RECTANGLE)
    headings = np.cumsum(turns(add_hairpin(track, BACK_STRAIGHT, left=False), track))
    assert (headings[0] < 0, np.ptp(headings), headings[-1]) == (True, 6, 0)


def test_taking_a_bend_out_undoes_a_chicane():
    track = formule("START S*3 L90 S*2 L90 S*2 R90 L90*2 R90 S*2 L90 S*2 L90 S*2")
    new = take_bend_out(track, 12)
    assert 12 not in new.by_id
    assert np.count_nonzero(turns(new)) < np.count_nonzero(turns(track))


@pytest.mark.slow
def test_refusals_name_their_cause():
    track = formule(RECTANGLE)
    assert reason(lengthen, formule("START S L90"), 2) is RefusalReason.OPEN
    assert reason(lengthen, locking(track, 5, 8, 15, 18), 2) is RefusalReason.LOCKED
    assert reason(pulled, locking(track, 5), 5, 1, 0) is RefusalReason.LOCKED
    tight = replace(formule(GP_OVAL), table_mm=(8 * EDGE_MM, 2 * EDGE_MM))
    assert reason(add_hairpin, tight, BACK_STRAIGHT, left=False) is RefusalReason.TABLE
    assert reason(pulled, tight, BACK_STRAIGHT, 0, 2) is RefusalReason.TABLE
    assert reason(add_hairpin, replace(formule(WHOLE_BOX), boxes=1), 4) is RefusalReason.BOX
    assert reason(shorten, formule("START L90*2 S L90*2"), 1) is RefusalReason.NO_PLAIN_STRAIGHT
    assert reason(lengthen, track, 5) is RefusalReason.NOT_A_STRAIGHT
    assert reason(take_bend_out, track, 2) is RefusalReason.NOT_A_BEND
    assert reason(take_bend_out, formule("START L90*2 S L90*2"), 2) is RefusalReason.BEND_NEEDED


def test_an_error_that_the_track_already_has_does_not_stop_a_change():
    track = replace(formule(RECTANGLE), boxes=1, table_mm=(500, 500))
    assert error_codes(lengthen(track, 2)) == error_codes(track) == ["over-box", "over-table"]


def test_road_that_another_route_needs_stays():
    track = replace(gp(SHORT_WAY, LONG_WAY), chosen=1)
    other = replace(track, chosen=0)
    own = [
        leg.segment for leg in legs(track) if leg.segment not in {g.segment for g in legs(other)}
    ]
    new = pulled(track, own[2], 2, 0)
    assert len(legs(new)) == len(legs(track)) + 4
    assert all(new.by_id[leg.segment] == track.by_id[leg.segment] for leg in legs(other))
    assert error_codes(new) == error_codes(replace(new, chosen=0)) == []
    assert reason(add_hairpin, track, 17) is RefusalReason.OTHER_ROUTES
    assert reason(lengthen, other, own[0]) is RefusalReason.OFF_ROUTE


def test_a_bridge_moves_as_one():
    track = formule(EIGHT)
    new = pulled(track, 5, 0, 1)
    assert middle(new, 5) == pytest.approx(middle(track, 5, 0, 1))
    assert error_codes(new) == []


def test_the_ghost_follows_the_pointer_and_comes_home():
    track = formule(RECTANGLE)
    drag = RoadDrag(track, 8, middle(track, 8))
    assert drag.ghost(middle(track, 8, 0.2, 0.1)) is track
    for pull in (1, 0), (3, 2), (-1, 1), (0, -1):
        ghost = drag.ghost(middle(track, 8, *pull))
        assert middle(ghost, 8) == pytest.approx(middle(track, 8, *pull))
        assert not any(turns(ghost, track))
    assert drag.drop(middle(track, 8, 0.1, 0)) is track


def test_a_chosen_stretch_is_dragged_as_one():
    track, stretch = formule("START S*9 L90 S*2 L90 S*12 L90 S*2 L90 S*2"), range(18, 23)
    new = pulled(locking(track, 14, 27), 20, 0, 2, stretch)
    assert all(middle(new, at) == pytest.approx(middle(track, at, 0, 2)) for at in stretch)


@pytest.mark.parametrize(
    ("means", "obstacle"),
    [({}, None), ({"table_mm": (1500, 950)}, RefusalReason.TABLE)],
)
def test_a_drag_names_what_holds_it_back(means, obstacle):
    track = replace(formule(RECTANGLE), **means)
    drag, pointer = RoadDrag(track, 12, middle(track, 12)), middle(track, 12, 0, 6)
    assert drag.ghost(pointer) is not track
    assert drag.obstacle(pointer) is obstacle


def test_a_short_pull_that_only_the_table_stops_names_the_table():
    track = formule(RECTANGLE)
    assert pulled(track, 12, 0, 0.8) != track
    tight = replace(track, table_mm=(8 * EDGE_MM, 4 * EDGE_MM))
    assert reason(pulled, tight, 12, 0, 0.8) is RefusalReason.TABLE


def test_a_trembling_pointer_does_not_make_the_ghost_flicker():
    track, chance = gp(SKETCH), random.Random(1)
    drag = RoadDrag(track, 6, middle(track, 6))
    for right in np.linspace(0, 3, 25):
        shakes = [(right + chance.uniform(-0.01, 0.01), right / 2) for _shake in range(5)]
        ghosts = [drag.ghost(middle(track, 6, *shake)) for shake in shakes * 2]
        assert all(ghost is ghosts[4] for ghost in ghosts[5:])
    assert ghosts[-1] != track
    assert drag.drop(middle(track, 6, *shakes[-1])).segments == ghosts[-1].segments


def bulge(track, one, other, up):
    return [
        middle(track, one),
        middle(track, one, 0, up),
        middle(track, other, 0, up),
        middle(track, other),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("direction", [1, -1])
def test_a_shaky_line_drawn_either_way_gives_straights_and_square_bends(direction):
    track, chance = formule(RECTANGLE), np.random.default_rng(1)
    line = resampled_by_step(from_mm(bulge(track, 10, 14, 3)), 0.05) * EDGE_MM
    shaky = np.column_stack([line.real, line.imag]) + chance.normal(0, 8, (len(line), 2))
    new = redraw(track, shaky[::direction].tolist())
    assert turns(new, track) == [-3, 0, 0, 3, 0, 0, 0, 3, 0, 0, -3]
    assert all(new.by_id[at] == track.by_id[at] for at in track.by_id.keys() & new.by_id.keys())


@pytest.mark.slow
@pytest.mark.parametrize("board", [formule, gp])
@pytest.mark.parametrize("turned", [False, True])
def test_redrawing_the_main_straight_puts_the_start_on_the_new_road(board, turned):
    track = board("START S*5 [L90] S*2 [L90] S*10 [L90] S*2 [L90] S*4")
    line = bulge(track, 25, 6, -2)
    new = redraw(moving.reverse(track) if turned else track, line)
    assert error_codes(new) == []
    assert middle(new, new.starts[0].segment)[1] == pytest.approx(-2 * EDGE_MM)
    assert sum(turns(new)) == (-12 if turned else 12)


def test_lines_that_cannot_be_used():
    track = formule(RECTANGLE)
    line = bulge(track, 10, 14, 3)
    for adrift in [], line[:1], line[:2], [line[0]] * 2:
        assert reason(redraw, track, adrift) is RefusalReason.LINE_OFF_ROAD
    assert reason(redraw, locking(track, 12), line) is RefusalReason.LOCKED
    assert reason(redraw, formule(EIGHT), bulge(formule(EIGHT), 3, 6, -2)) is RefusalReason.BRIDGE
    for wild in math.nan, 1e5, 1e300:
        with pytest.raises(InputError):
            redraw(track, [line[0], (wild, 0), line[-1]])


@pytest.mark.slow
@pytest.mark.parametrize("board", [formule, gp])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_bridge_that_the_line_passes_is_kept(board, direction):
    track = board(
        "START S*9 B S*7 [L90] S*4 [L90] S*7 [L90] S*4 U S*4 [R90] S*12 [R90] S*4 [R90] S*2"
    )
    line = [*bulge(track, 5, 8, -2), *bulge(track, 14, 17, -2)]
    new = redraw(track, line[::direction])
    assert error_codes(new) == []
    assert new.by_id[11] == track.by_id[11]
    assert turns(new, track) == [-3, 0, 3, 0, 0, 3, 0, -3] * 2


def test_drawing_over_the_road_changes_nothing():
    track = gp(SKETCH)
    assert redraw(track, centre_line(track, legs(track)[6:14])) == track


def test_slow_work_can_be_cancelled():
    def cancel(_done, _total):
        raise CancelledError

    track = formule(RECTANGLE)
    for work in (
        partial(lengthen, track, 2),
        partial(redraw, track, bulge(track, 10, 14, 3)),
        partial(RoadDrag(track, 8, middle(track, 8)).ghost, middle(track, 8, 2, 0)),
    ):
        with pytest.raises(CancelledError):
            work(cancel)


def test_the_closer_can_keep_to_the_old_road():
    track = formule("START S*3 L90 S*2 L90 S*2 R90 S L90*2 S R90 S*2 L90 S*2 L90 S*2")
    hairpin = legs(track)[10:16]
    gap = gap_in(laying.delete(track, [leg.segment for leg in hairpin]))
    assert len(completions(gap, 8, 1)[0].added) == 2
    for old_road in hairpin, legs(track):
        ways = completions(gap, 8, 3, near=centre_line(track, old_road))
        assert len(ways) == 3
        assert code(ways[0].track) == code(track)
