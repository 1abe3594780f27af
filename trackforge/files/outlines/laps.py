"""The cutting of one clean lap from a line that goes round several times, or not quite once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.outlines import noise
from trackforge.files.outlines.lines import from_xy
from trackforge.geometry.polyline import (
    ComplexPoints,
    Floats,
    directions,
    distances_along,
    distances_to_loop,
    enclosed_area,
    extent,
    is_closed,
    length,
    loop_length,
    resampled,
    resampled_loop,
    to_xy,
    without_repeats,
)

LAP_POINTS = 1024
_MAX_GAP = 1 / 3
"""This is a share of the line that the gap closes."""
_SAME_ROAD = 0.015
"""Two passes nearer than this share of the lap, and heading alike, are on the same road."""
_SAME_HEADING = 0.7
"""Two headings are alike if the cosine of the angle between them is above this."""
_TRIAL_STARTS = 100


def clean_stroke(points: ArrayLike) -> Floats:
    """Return one lap, as rows of x and y at equal steps, from a loop drawn by hand."""
    lap = one_lap(from_xy(points))
    if lap is None:
        raise InputError(_("Draw a loop that ends near where it began."))
    return to_xy(lap)


def one_lap(points: ComplexPoints) -> ComplexPoints | None:
    """Return a lap of equal steps in the line's own direction, or None if it makes no loop."""
    recorded = without_repeats(points)
    points = noise.steadied(recorded)
    if len(points) < 4:
        return None
    loop = _repeated_lap(points)
    if loop is None:
        loop = points if is_closed(points) else _best_closing(points)
    if loop is None:
        return None
    lap = noise.untangled(resampled_loop(loop, LAP_POINTS))
    if noise.is_jittery(recorded):
        lap = noise.smoothed(lap)
    return lap if _could_be_circuit(lap) else None


def _could_be_circuit(lap: ComplexPoints) -> bool:
    """Rule out a scribble, and a way there and back, which encloses next to nothing."""
    return not _is_scribble(lap) and enclosed_area(lap) > 0.003 * loop_length(lap) ** 2


def _is_scribble(points: ComplexPoints) -> bool:
    """Tell whether a line is far too long for its size to be one lap."""
    return length(points) > 12 * extent(points)


def _repeated_lap(points: ComplexPoints) -> ComplexPoints | None:
    """Return the most typical lap of a line that goes round at least one and a half times."""
    along = distances_along(points)
    places = np.linspace(0, along[-1], _TRIAL_STARTS, endpoint=False)
    starts = np.unique(np.searchsorted(along, places, side="right") - 1)
    steps = np.diff(points)
    headings = steps / np.abs(steps)
    trials = [_lap_from(start, points, along, headings) for start in starts]
    laps = sorted((lap for lap in trials if lap is not None), key=length)
    if not laps:
        return None
    usual = length(laps[len(laps) // 2])
    return _joined(_most_typical([lap for lap in laps if abs(length(lap) / usual - 1) < 0.2]))


def _most_typical(laps: list[ComplexPoints]) -> ComplexPoints:
    """Return the lap that strays least from the others, so none with a spin or a pit stop."""
    laps = laps[:: len(laps) // 16 + 1]
    coarse = [resampled_loop(lap, 128) for lap in laps]
    strays = np.array([[distances_to_loop(one, other).max() for other in coarse] for one in coarse])
    return laps[int(np.median(strays + strays.T, axis=1).argmin())]


def _lap_from(
    start: int, points: ComplexPoints, along: Floats, headings: ComplexPoints
) -> ComplexPoints | None:
    """Return the line from one point until it passes there again and keeps to the same road."""
    # The start as each later step sees it: ahead along the real axis, aside along the other.
    seen = (points[start] - points[start:-1]) * headings[start:].conj()
    ahead = np.clip(seen.real, 0, np.diff(along[start:]))
    driven = along[start:-1] - along[start] + ahead
    miss = np.abs(seen - ahead)
    alike = (headings[start:] * headings[start].conj()).real > _SAME_HEADING
    near = np.flatnonzero((miss < _SAME_ROAD * driven) & alike)
    if not len(near):
        return None
    # Later laps are ever easier to come near, so only the first few passes are tried.
    breaks = np.flatnonzero(driven[near[1:]] > 1.05 * driven[near[:-1]]) + 1
    for steps in np.split(near, breaks)[:3]:
        steps = steps[driven[steps] < 1.1 * driven[steps[0]]]
        step = steps[miss[steps].argmin()]
        last = start + step
        lap = np.append(points[start : last + 1], points[last] + ahead[step] * headings[last])
        beyond = np.linspace(0, driven[step], 24)[1:]
        places = np.append(along[start] - beyond, along[start] + driven[step] + beyond)
        places = places[(places >= 0) & (places <= along[-1])]
        heading = np.interp(places, (along[:-1] + along[1:]) / 2, headings)
        following = _on_road(lap, np.interp(places, along, points), heading)
        if following.sum() >= max(12, 0.4 * len(places)):
            return lap
    return None


def _on_road(
    lap: ComplexPoints, places: ComplexPoints, headings: ComplexPoints
) -> NDArray[np.bool_]:
    """Tell which places lie on the lap and head the way that it does there."""
    road = resampled(lap, 300)
    nearest = np.abs(places[:, None] - road).argmin(axis=1)
    alike = np.cos(np.angle(headings) - np.angle(directions(road)[nearest])) > _SAME_HEADING
    return np.asarray(alike & (np.abs(places - road[nearest]) < _SAME_ROAD * length(lap)))


def _best_closing(points: ComplexPoints) -> ComplexPoints | None:
    """Return the stretch with the most road, less what it drives twice and the gap it leaves.

    So an overshoot is cut off, but a figure of eight is not cut at its crossing.
    """
    if _is_scribble(points):  # it is sure to have some loop in it
        return None
    count = 600
    line = resampled(points, count)
    step = length(points) / (count - 1)
    links = (line[:, None] - line) / step
    gaps = np.abs(links)
    first, last = np.indices(gaps.shape)
    heading = directions(line)
    repeats = (
        (gaps < _SAME_ROAD * (last - first))
        & ((heading[:, None] * heading.conj()).real > _SAME_HEADING)
        & (last - first > count / 4)
    )
    repeated = np.where(repeats, first, -1).max(axis=0)
    driven_twice = np.cumsum(repeated >= first, axis=1)
    # A gap costs its length where the road runs straight on over it, and up to five times that
    # where the road would have to turn back.
    onward = (links * (heading[:, None] + heading).conj()).real
    scores = last - first - 1.5 * driven_twice - (3 * gaps - onward)
    scores[gaps > _MAX_GAP * (last - first)] = 0
    start, end = np.unravel_index(scores.argmax(), scores.shape)
    if scores[start, end] < count / 20:
        return None
    along = distances_along(points)
    between = points[(along > start * step) & (along < end * step)]
    return _joined(np.concatenate([[line[start]], between, [line[end]]]))


def _joined(points: ComplexPoints) -> ComplexPoints:
    """Ease together ends that lie side by side, as a jog between them would be a chicane."""
    line = resampled(points, 4 * LAP_POINTS)
    look = len(line) // 50
    leaving, arriving = np.exp(1j * np.angle([line[look] - line[0], line[-1] - line[-look]]))
    heading = np.exp(1j * np.angle(leaving + arriving))
    gap = (line[0] - line[-1]) / heading
    if (leaving * arriving.conjugate()).real > _SAME_HEADING and abs(gap.real) < 2 * abs(gap.imag):
        shift = 0.5j * gap.imag * heading * np.linspace(0, 1, len(line) // 10)
        line[-len(shift) :] += shift
        line[: len(shift)] -= shift[::-1]
    return line
