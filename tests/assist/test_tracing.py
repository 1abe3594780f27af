from dataclasses import replace

import numpy as np
import pytest
import shapely

from benchmarks.tracing import misfit, road_of
from trackforge.assist.tracing import size_limits, trace
from trackforge.assist.tracing.cleaning import crossings_of, steadied, untangled
from trackforge.assist.tracing.easing import eased
from trackforge.assist.tracing.likeness import match, sampled
from trackforge.base.errors import CancelledError, InputError, RuleError
from trackforge.base.game import Game
from trackforge.base.terms import Terms
from trackforge.geometry.polyline import resampled_loop, to_xy
from trackforge.track.checks import check, errors
from trackforge.track.games import analyse
from trackforge.track.model import empty_track
from trackforge.track.segment import SegmentKind
from trackforge.track.table import table_fit

pytestmark = pytest.mark.slow

FORMULE, GP = empty_track(Game.FORMULE), empty_track(Game.GP)
LAP = np.linspace(0, 2 * np.pi, 300, endpoint=False)


OVAL = to_xy(np.exp(1j * LAP) + 1.5 * np.sign(np.cos(LAP + 0.001)))
L_SHAPE = np.array([(0, 0), (8, 0), (8, 2), (3, 2), (3, 5), (0, 5)])
EIGHT = to_xy(2 * np.cos(LAP) + 1j * np.sin(2 * LAP))
HAIRPIN = np.array([(0, 0), (10, 0), (10, 0.2), (3, 0.2), (3, 3), (0, 3)])


def turns(track):
    return [track.way(leg).turn for leg in analyse(track).lap.legs]


def best(points, like=FORMULE, size=24):
    (circuit,) = trace(points, like, size, count=1)
    assert not errors(analyse(circuit.track))
    assert size is None or len(circuit.track.segments) <= size
    return circuit


def bridges(track):
    return sum(segment.kind is SegmentKind.BRIDGE for segment in track.segments)


@pytest.fixture(scope="module")
def l_shapes():
    return trace(L_SHAPE, FORMULE, 26, count=3)


def test_an_l_has_its_six_corners_and_no_other_bend(l_shapes):
    assert [turn for turn in turns(l_shapes[0].track) if turn] == [3, 3, -3, 3, 3, 3]


def test_the_start_is_on_the_longest_straight(l_shapes):
    track, _misfit, placement = l_shapes[0]
    x, y = placement.inverse().apply(track.by_id[track.starts[0].segment].centre.mm)
    assert 1 < x < 5
    assert abs(y) < 0.5


def test_circuits_are_legal_different_and_best_first(l_shapes):
    assert len(l_shapes) == 3
    assert not any(errors(analyse(circuit.track)) for circuit in l_shapes)
    misfits = [circuit.misfit for circuit in l_shapes]
    assert misfits == sorted(misfits)
    assert misfits == pytest.approx([misfit(c.track, L_SHAPE) for c in l_shapes], abs=0.003)
    lines = [sampled(road_of(circuit.track)) for circuit in l_shapes]
    assert min(match(lines[at - 1], lines[at]).misfit for at in range(3)) > 0.035


def test_the_same_line_gives_the_same_circuits(l_shapes):
    assert trace(L_SHAPE, FORMULE, 26, count=3) == l_shapes


@pytest.mark.parametrize(("degrees", "scale"), [(100, 1e-4), (-140, 1e5)])
def test_the_outline_is_laid_over_a_board_that_is_turned_like_it(degrees, scale):
    drawn = to_xy((L_SHAPE @ (1, 1j) + 500 - 70j) * scale * np.exp(1j * np.radians(degrees)))
    track, _misfit, placement = best(drawn, replace(FORMULE, edge_mm=90))
    assert abs(placement.degrees) <= 15
    laid, road = (
        shapely.LinearRing(placement.apply(drawn)),
        shapely.LinearRing(to_xy(road_of(track))),
    )
    assert laid.hausdorff_distance(road) < 120


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("game", Game)
def test_an_oval_keeps_its_direction_and_does_not_wiggle(game, direction):
    track = best(OVAL[::direction], empty_track(game), 18).track
    assert track.game is game
    assert sum(turns(track)) == 12 * direction
    assert sum(map(abs, turns(track))) == 12


def test_a_gp_circuit_has_corners_and_nothing_to_warn_of():
    track = best(L_SHAPE, replace(GP, lanes=3), 30).track
    assert len(track.corners) >= 5
    assert not check(analyse(track))
    assert {segment.roads[0].lanes for segment in track.segments} == {3}


def test_a_circle_is_given_a_straight_for_the_start():
    assert best(to_xy(np.exp(1j * LAP)), GP).misfit < 0.12


@pytest.mark.parametrize("game", Game)
def test_a_figure_of_eight_gets_a_bridge(game):
    circuit = best(EIGHT, empty_track(game), 28)
    assert bridges(circuit.track) == 1
    assert circuit.misfit < 0.15


def test_two_crossings_get_two_bridges():
    assert bridges(best(to_xy(3 * np.cos(LAP) + 1j * np.sin(3 * LAP)), size=40).track) == 2


def test_a_shaky_line_is_traced_like_a_steady_one():
    line = to_xy(resampled_loop(L_SHAPE @ (1, 1j), 1500))
    track = best(line + np.random.default_rng(1).normal(0, 0.05, line.shape), size=26).track
    assert not bridges(track)
    assert misfit(track, L_SHAPE) < 0.08
    assert sum(map(bool, turns(track))) <= 8


@pytest.mark.parametrize(
    "points",
    [
        [(-0.3, 0), (8, 0), (8, 5), (0, 5), (0, -0.3)],
        [(0, 0), (3, 0), (4, 1.55), (6, 1.55), (7, 0), (10, 0), (10, 3), (7, 3), (6, 1.45),
         (4, 1.45), (3, 3), (0, 3)],
    ],
    ids=["ends that overshoot", "roads that brush"],
)  # fmt: skip
def test_a_slip_of_the_hand_is_no_crossing(points):
    line = steadied(points)
    assert len(crossings_of(line))
    assert not len(crossings_of(untangled(line)))
    assert match(untangled(line), line).misfit < 0.03


def test_roads_too_close_together_are_eased_apart():
    line = eased(steadied(HAIRPIN), 24).line
    assert abs(line - np.roll(line, 6)).min() > 0.9
    assert best(HAIRPIN, size=28).misfit < 0.15


@pytest.mark.parametrize("game", Game)
def test_the_box_is_respected(game):
    like = replace(empty_track(game), boxes=1)
    track = best(L_SHAPE, like, size=None).track
    assert track.boxes == 1
    assert 10 <= len(track.segments) <= size_limits(like).maximum == 16


@pytest.mark.parametrize("game", Game)
def test_with_no_size_the_circuit_fills_the_table(game):
    track = best(L_SHAPE, replace(empty_track(game), table_mm=(1600, 1100)), size=None).track
    assert 0.85 < table_fit(track).size_ratio <= 1


def test_sizes_follow_the_game_the_box_and_the_table():
    assert size_limits(FORMULE) == (8, 40, 100)
    assert size_limits(replace(GP, boxes=2)) == (12, 32, 32)
    table = replace(FORMULE, table_mm=(1600, 900))
    assert (
        size_limits(table).default
        == size_limits(table).maximum
        < size_limits(replace(table, edge_mm=150)).maximum
    )


@pytest.mark.parametrize("game", Game)
def test_the_least_size_is_enough(game):
    like = empty_track(game)
    assert (
        len(best(OVAL, like, size_limits(like).minimum).track.segments) == size_limits(like).minimum
    )


@pytest.mark.parametrize(
    ("points", "like", "reason"),
    [
        (EIGHT, replace(FORMULE, boxes=1), "the box has no bridge"),
        (OVAL, replace(FORMULE, table_mm=(400, 300)), "shorten the edge length"),
        (OVAL, GP.with_terms(Terms(laps=99)), "number of laps is 99"),
        (OVAL, FORMULE.with_terms(Terms(laps=0)), "number of laps is 0"),
        (np.random.default_rng(1).random((40, 2)), FORMULE, "crosses itself .* times"),
    ],
    ids=["box", "table", "too many laps", "no laps", "scribble"],
)
def test_a_refusal_says_what_to_change(points, like, reason):
    with pytest.raises(RuleError, match=reason):
        trace(points, like, 16)


@pytest.mark.parametrize(
    "points",
    [[], [(1, 1)] * 5, [(0, 0), (1, 1)], [(0, 0), (1, 2), (2, 4)], [(0, 0), (1, 0), (0, np.nan)]],
)
def test_a_line_that_is_no_loop_is_refused(points):
    with pytest.raises(InputError, match="line"):
        trace(points, FORMULE)


@pytest.mark.parametrize("options", [{"size": 3}, {"size": 101}, {"count": 0}])
def test_absurd_numbers_are_refused(options):
    with pytest.raises(InputError, match="must be from"):
        trace(OVAL, FORMULE, **options)


def test_progress_only_rises_and_can_cancel():
    shares = []

    def watch(done, total):
        shares.append(done / total)
        if done > total / 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        trace(OVAL, FORMULE, 12, progress=watch)
    assert len(shares) > 10
    assert shares == sorted(shares)
