import numpy as np
import pytest

from tests.files.outlines.shapes import (
    as_complex,
    circuit,
    eight,
    even,
    misfit,
    ring,
    shaken,
    track_day,
    xy,
)
from trackforge.base.errors import InputError
from trackforge.files.outlines.laps import clean_stroke

both_shapes = pytest.mark.parametrize("shape", [circuit(), eight()], ids=["circuit", "eight"])


@both_shapes
def test_a_clean_loop_keeps_its_place_size_start_and_direction(shape):
    lap = as_complex(clean_stroke(xy(ring(shape))))
    assert abs(lap - even(shape, len(lap))).max() < 0.01


@pytest.mark.parametrize("corners", [[0, 100, 50 + 80j], [0, 300, 300 + 20j, 20j]])
def test_a_few_corners_are_all_kept(corners):
    corners = np.array(corners)
    assert misfit(clean_stroke(xy(ring(corners))), corners) < 0.005


@pytest.mark.slow
@both_shapes
@pytest.mark.parametrize("rounds", [0.95, 1, 1.05, 1.3, 1.48, 1.6, 2, 3.4])
@pytest.mark.parametrize("start", [0, 130, 410])
def test_an_unsteady_stroke_gives_one_smooth_lap(shape, rounds, start):
    drawn = np.resize(np.roll(even(shape / 3, 500), start), int(500 * rounds))
    drawn = drawn + np.linspace(0, 6 * rounds, len(drawn))
    lap = clean_stroke(xy(shaken(drawn, 1, np.random.default_rng(start))).round())
    assert misfit(lap, shape) < 0.04
    steps = np.diff(ring(as_complex(lap)))
    assert abs(np.angle(steps[1:] / steps[:-1])).max() < np.radians(15)


def test_tails_that_cross_are_cut_off():
    square = np.array([0, 400, 400 + 300j, 300j])
    drawn = np.array([-70, *square[1:], -70j])
    assert misfit(clean_stroke(xy(drawn)), square) < 0.01


@pytest.mark.slow
@both_shapes
@pytest.mark.parametrize("laps", [1, 2, 6])
@pytest.mark.parametrize("step", [4, 30])
def test_a_track_day_gives_one_lap(shape, laps, step):
    assert misfit(clean_stroke(xy(track_day(shape, laps, step, seed=laps))), shape) < 0.03


def test_repeated_laps_win_over_a_longer_round_trip_from_home():
    lap = circuit()
    there = np.linspace(9000 + 5000j, lap[0], 300)
    back = np.append(np.linspace(lap[0], 9000 - 5000j, 300), np.linspace(9000 - 5000j, there[0]))
    assert misfit(clean_stroke(xy(np.concatenate([there, np.tile(lap, 3), back]))), lap) < 0.01


def test_a_lap_through_the_pits_is_not_the_one_chosen():
    log = np.tile(circuit(), 5)
    log[900:940] *= 1 + 0.15 * np.sin(np.linspace(0, np.pi, 40))
    assert misfit(clean_stroke(xy(log)), circuit()) < 0.005


@pytest.mark.slow
@pytest.mark.parametrize(
    "drawn",
    [
        np.array([], dtype=complex),
        np.full(60, 5 + 5j),
        np.linspace(0, 300 + 100j, 80),
        np.append(np.linspace(0, 300, 80), np.linspace(300, 0, 80)),
        100 * np.exp(1j * np.linspace(0, np.pi, 80)),
        shaken(np.zeros(500), 50, np.random.default_rng(1)),
    ],
    ids=["nothing", "a click", "straight", "there and back", "half a circle", "scribble"],
)
def test_what_is_no_loop_is_refused(drawn):
    with pytest.raises(InputError, match="Draw a loop"):
        clean_stroke(xy(drawn))
