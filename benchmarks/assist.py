"""Closing, counting and generating, in CPU time.

The baseline is a depth-first search, deepened a segment at a time, that prunes on overlap and on
the distance left. It is timed on the job of `trackforge close`, which is every way of up to 12
segments, and also as far as its first way.
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from trackforge.assist.closing import DEFAULT_MAX_LENGTH, Gap, completions, gap_in
from trackforge.assist.counting import count_circuits
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.base.game import Game
from trackforge.geometry.outline import Outline, exit_pose, outline, overlap
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.code import track_from_codes
from trackforge.track.faces import Way
from trackforge.track.model import empty_track

LONGEST_CASE = "START S*3 L60 S R90 S"
TOKENS = "S", "L90", "R90", "L60", "R60"


def depth_first(gap: Gap, length: int) -> Iterator[tuple[str, ...]]:
    """Every chain of exactly this length that closes the gap."""
    ways = [gap.track.segment_set.way(token) for token in TOKENS]
    goal = gap.tail.about_face()
    laid = [(segment.centre.mm, segment.outline) for segment in gap.track.segments]

    @cache
    def step(pose: Pose, way: Way) -> tuple[Pose, float, XY, Outline]:
        end = pose.then(exit_pose(way.turn))
        ground = tuple(map(pose.place, outline(way.face.shape, way.turn)))
        x, y = (sum(axis) / len(ground) for axis in zip(*(v.mm for v in ground), strict=True))
        return end, math.dist(end.point.mm, goal.point.mm), (x, y), ground

    def onward(pose: Pose, chain: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        if len(chain) == length:
            yield from [chain] * (pose == goal)
            return
        for way in ways:
            end, distance, centre, ground = step(pose, way)
            if distance > (length - len(chain) - 1) * EDGE_MM + 0.001:
                continue
            near = (other for at, other in laid if math.dist(at, centre) < 1.5 * EDGE_MM)
            if not any(overlap(ground, other) for other in near):
                laid.append((centre, ground))
                yield from onward(end, (*chain, way.token))
                laid.pop()

    return onward(gap.head, ())


def timed(title: str, work: Callable[[], int]) -> float:
    import resource  # Windows lacks it, and the tests use this module's baseline there too.

    began = time.thread_time()
    answer = work()
    seconds = time.thread_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"| {title} | {answer} | {seconds:.3f} | {peak:.0f} |", flush=True)
    return seconds


def main() -> None:
    gap = gap_in(track_from_codes("formule", [LONGEST_CASE]))
    print("| Job | Answer | CPU, s | Peak so far, MB |\n|---|---|---|---|")
    ours = timed("Close: ways", lambda: len(completions(gap)))
    timed("Count the box", partial(count_circuits, 8, 8))
    for game in Game:
        for boxes in 0, 1:
            like = replace(empty_track(game), boxes=boxes)
            title = f"Generate {game.label}" + ", in the box" * boxes
            timed(title, lambda like=like: len(generate(like, GeneratorOptions())))

    def ways() -> Iterator[tuple[str, ...]]:
        overlap.cache_clear()
        return (
            way for length in range(1, DEFAULT_MAX_LENGTH + 1) for way in depth_first(gap, length)
        )

    every = timed("Depth first: ways", lambda: len(list(ways())))
    first = timed("Depth first: segments in its first way", lambda: len(next(ways())))
    print(f"\nBaseline ÷ close: {every / ours:.0f} for every way, {first / ours:.0f} to its first.")


if __name__ == "__main__":
    main()
