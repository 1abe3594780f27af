"""Reshaping generated circuits, in CPU time.

The baseline is what the closer alone can do: take out the chosen segment and two on each side of
it, and search for the ways across the gap. A refusal's time counts like any other.
"""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from trackforge.assist import reshaping
from trackforge.assist.closing import completions, gap_in
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.assist.reshaping import ReshapeError, RoadDrag
from trackforge.assist.road_lines import road_points
from trackforge.base.game import Game
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.checks import errors
from trackforge.track.edits.laying import delete
from trackforge.track.games import analyse
from trackforge.track.model import Track, empty_track

Job = Callable[[], Track]

ON_STRAIGHTS = {
    "Lengthen": reshaping.lengthen,
    "Shorten": reshaping.shorten,
    "Chicane, left": partial(reshaping.add_chicane, left=True),
    "Chicane, right": partial(reshaping.add_chicane, left=False),
    "Hairpin": reshaping.add_hairpin,
}


def circuits(size: int, count: int, **means: object) -> list[Track]:
    """So many of each game, and one of each with a bridge if no box forbids it."""
    found = []
    for game in Game:
        like = replace(empty_track(game), **means)
        found += generate(like, GeneratorOptions(size=size), count)
        found += [] if like.boxes else generate(like, GeneratorOptions(size=size, bridge=True), 1)
    return found


def outwards(track: Track, place: int) -> tuple[complex, complex]:
    """The middle of a segment's road, and the direction away from the board's centre."""
    road = road_points(track, analyse(track).lap.legs, 2)[:, 1] * EDGE_MM
    away = road[place] - road.mean()
    return road[place], away / abs(away)


def xy(point: complex) -> XY:
    return point.real, point.imag


def dragged(track: Track, place: int, edges: float) -> Track:
    """The track as it was, unless the road comes to within half an edge of the pointer."""
    pressed, away = outwards(track, place)
    pointer = pressed + away * edges * EDGE_MM
    new = RoadDrag(track, analyse(track).lap.legs[place].segment, xy(pressed)).drop(xy(pointer))
    road = road_points(new, analyse(new).lap.legs, 8)
    return new if abs(road - pointer / EDGE_MM).min() <= 0.5 else track


def pen_line(track: Track, place: int) -> list[XY]:
    """Three straight strokes: out from the road by three edges, along it, and back."""
    size = len(analyse(track).lap.legs)
    (one, _), (_, away), (other, _) = (outwards(track, (place + at) % size) for at in (-3, 0, 3))
    return [xy(p) for p in (one, one + 3 * EDGE_MM * away, other + 3 * EDGE_MM * away, other)]


def jobs(track: Track, every: int) -> Iterator[tuple[str, Job]]:
    for place, leg in list(enumerate(analyse(track).lap.legs))[1::every]:
        if track.way(leg).turn:
            yield "Take a bend out", partial(reshaping.take_bend_out, track, leg.segment)
        else:
            for name, action in ON_STRAIGHTS.items():
                yield name, partial(action, track, leg.segment)
        yield "Drag out by 2 edges", partial(dragged, track, place, 2)
        yield "Redraw", partial(reshaping.redraw, track, pen_line(track, place))


def timed(work: Callable[[], object]) -> tuple[float, object]:
    began = time.thread_time()
    try:
        answer = work()
    except ReshapeError as error:
        answer = error.reason.name.lower()
    return 1000 * (time.thread_time() - began), answer


def actions(title: str, tracks: list[Track], every: int) -> None:
    results: dict[str, list[tuple[Track, float, object]]] = {}
    for track in tracks:
        for name, job in jobs(track, every):
            results.setdefault(name, []).append((track, *timed(job)))
    print(f"\n{title}. Counts and times are medians.\n")
    print("| Action | Places | Done | Laid | Taken away | Shifted | CPU, ms | Worst | Refusals |")
    print("|---" * 9 + "|")
    for name, tried in sorted(results.items()):
        done = [(old, new) for old, _ms, new in tried if isinstance(new, Track) and new != old]
        assert not any(errors(analyse(new)) for _old, new in done)
        counts = np.median([changes(*pair) for pair in done] or [(0, 0, 0)], axis=0)
        times = [ms for _old, ms, _new in tried]
        refusals = Counter(new for _old, _ms, new in tried if isinstance(new, str))
        refusals += Counter("fell short" for old, _ms, new in tried if new == old)
        cells = [name, len(tried), f"{len(done) / len(tried):.0%}", *(f"{n:g}" for n in counts)]
        cells += [f"{statistics.median(times):.0f}", f"{max(times):.0f}"]
        cells.append(", ".join(f"{reason} {n}" for reason, n in refusals.most_common()))
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def changes(old: Track, new: Track) -> tuple[int, int, int]:
    kept = old.by_id.keys() & new.by_id.keys()
    shifted = sum(old.by_id[at] != new.by_id[at] for at in kept)
    return len(new.segments) - len(kept), len(old.segments) - len(kept), shifted


def ghosts(tracks: list[Track]) -> None:
    times: dict[str, list[float]] = {"Press and first ghost": [], "Each later ghost": []}
    firsts, laters = times.values()
    baselines = times["Baseline: the closer"] = []
    for track in tracks:
        legs = analyse(track).lap.legs
        for place in range(4, len(legs) - 3, 6):
            pressed, away = outwards(track, place)
            began = time.thread_time()
            drag = RoadDrag(track, legs[place].segment, xy(pressed))
            drag.ghost(xy(pressed + away * EDGE_MM))
            firsts.append(1000 * (time.thread_time() - began))
            for pull in np.linspace(1, 4, 10) * np.exp(1j * np.linspace(0, 1.5, 10)):
                laters.append(timed(partial(drag.ghost, xy(pressed + away * pull * EDGE_MM)))[0])
            opened = delete(track, {leg.segment for leg in legs[place - 2 : place + 3]})
            baselines.append(timed(partial(completions, gap_in(opened)))[0])
    print("| On 40 segments | Times | Median CPU, ms | 95th percentile | Worst |")
    print("|---" * 5 + "|")
    for name, ms in times.items():
        figures = " | ".join(f"{figure:.0f}" for figure in np.percentile(ms, [50, 95, 100]))
        print(f"| {name} | {len(ms)} | {figures} |")
    ratio = statistics.median(firsts) / statistics.median(baselines)
    print(f"\nFirst ghost ÷ baseline: {ratio:.2f}.", flush=True)


def main() -> None:
    large = circuits(40, 2)
    ghosts(large)
    actions("An open table, 24 and 40 segments", circuits(24, 2) + large, 3)
    actions("A table of 160 × 90 cm", circuits(20, 1, table_mm=(1600, 900)), 4)
    actions("One box", circuits(14, 2, boxes=1), 4)


if __name__ == "__main__":
    main()
