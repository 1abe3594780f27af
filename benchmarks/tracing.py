"""Tracing a folder of real circuits, in likeness and CPU time.

Each outline is the likeliest line of a file, as `trackforge trace` reads it. Misfit is measured
here from the finished track's roads. A circuit is recognised when no other outline of the folder is
closer to it.
The baseline for time is generating 20 circuits of the same size and game, with no shape to follow.
"""

import argparse
import math
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.assist.tracing import TracedCircuit, trace
from trackforge.assist.tracing.likeness import match, sampled
from trackforge.base.errors import RuleError
from trackforge.base.game import Game
from trackforge.base.units import parse_size
from trackforge.files.outlines.formats import format_of
from trackforge.files.outlines.reading import read_outlines
from trackforge.geometry.point import EDGE_MM
from trackforge.track.checks import check, errors
from trackforge.track.games import analyse
from trackforge.track.model import Track, empty_track
from trackforge.track.ribbon import Ribbon

CELL, COLUMNS = 500, 8


class TracingResult(NamedTuple):
    name: str
    outline: np.ndarray
    traced: TracedCircuit
    misfit: float
    recognised: bool
    bends: float
    seconds: float


def road_of(track: Track) -> np.ndarray:
    """The centre line from the start, as complex points."""
    points = []
    for leg in analyse(track).lap.legs:
        entry, ribbon = track.entry(leg), Ribbon.even(track.way(leg).turn, 0)
        turn = np.exp(1j * math.radians(entry.degrees))
        points += (
            complex(*entry.point.mm) + complex(*ribbon.point(t / 8)) * turn for t in range(8)
        )
    return np.array(points)


def misfit(track: Track, outline: np.ndarray) -> float:
    return match(sampled(road_of(track)), sampled(outline @ (1, 1j))).misfit


def measure(
    name: str, outlines: dict[str, np.ndarray], like: Track, size: int | None
) -> TracingResult:
    began = time.thread_time()
    circuits = trace(outlines[name], like, size)
    seconds = time.thread_time() - began
    track = circuits[0].track
    assert not any(errors(analyse(circuit.track)) for circuit in circuits)
    misfits = {other: misfit(track, outline) for other, outline in outlines.items()}
    recognised = misfits[name] == min(misfits.values())
    legs = analyse(track).lap.legs
    bends = sum(bool(track.way(leg).turn) for leg in legs) / len(track.segments)
    print(
        f"| {name} | {len(circuits)} | {len(track.segments)} | {len(legs) - len(track.segments)} "
        f"| {misfits[name]:.3f} | {'yes' if recognised else 'no'} | {bends:.0%} "
        f"| {len(check(analyse(track)))} | {seconds:.2f} |",
        flush=True,
    )
    return TracingResult(
        name, outlines[name], circuits[0], misfits[name], recognised, bends, seconds
    )


def picture(result: TracingResult) -> Image.Image:
    """The circuit over its outline, with a dot on the start."""
    track, image = result.traced.track, Image.new("RGB", (CELL, CELL), "white")
    left, bottom, right, top = analyse(track).bounds
    middle, span = complex(left + right, bottom + top) / 2, max(right - left, top - bottom)

    def pixels(points: np.ndarray) -> list[tuple[float, float]]:
        scaled = (points - middle).conj() * 0.85 * CELL / span + CELL * (0.5 + 0.5j)
        return [(point.real, point.imag) for point in np.append(scaled, scaled[0])]

    pen = ImageDraw.Draw(image)
    for segment in track.segments:
        pen.polygon(pixels(np.array(segment.outline_mm) @ (1, 1j)), "#eef3e6", "#ccd5c0")
    pen.line(pixels(result.traced.placement.apply(result.outline) @ (1, 1j)), "#999", 8, "curve")
    road = pixels(road_of(track))
    pen.line(road, "#d00", 5, "curve")
    x, y = road[4]
    pen.ellipse((x - 8, y - 8, x + 8, y + 8), "black")
    pen.text((6, 4), f"{result.name}  {result.misfit:.2f}", "black", font_size=24)
    return image


def write_sheet(results: list[TracingResult], path: Path) -> None:
    size = min(len(results), COLUMNS) * CELL, math.ceil(len(results) / COLUMNS) * CELL
    sheet = Image.new("RGB", size, "white")
    for index, result in enumerate(results):
        sheet.paste(picture(result), (index % COLUMNS * CELL, index // COLUMNS * CELL))
    sheet.reduce(2).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="trace only these, named without a suffix")
    parser.add_argument("--rules", type=Game, choices=list(Game), default=Game.FORMULE)
    parser.add_argument("--size", type=int)
    parser.add_argument("--box", action="store_true")
    parser.add_argument("--table", type=parse_size)
    parser.add_argument("--edge", type=float, default=EDGE_MM, help="in mm")
    parser.add_argument("--sheet", type=Path, help="write a picture of every circuit here")
    asked = parser.parse_args()
    like = empty_track(asked.rules)
    like = replace(like, boxes=int(asked.box), table_mm=asked.table, edge_mm=asked.edge)
    paths = sorted(filter(format_of, asked.folder.iterdir()))
    outlines = {path.stem: read_outlines(path).lines[0].points for path in paths}
    names, results = asked.names or list(outlines), []
    print(
        "| Outline | Offered | Segments | Bridges | Misfit | Recognised "
        "| Bends | Warnings | CPU, s |"
    )
    print("|---" * 9 + "|")
    for name in names:
        try:
            results.append(measure(name, outlines, like, asked.size))
        except RuleError as error:
            print(f"| {name} | {error} |")
    if not results:
        return
    began = time.thread_time()
    generate(empty_track(asked.rules), GeneratorOptions(size=40))
    baseline, seconds = time.thread_time() - began, median(r.seconds for r in results)
    print(
        f"\nLegal: {len(results)} of {len(names)}. "
        f"Recognised: {sum(r.recognised for r in results)}. "
        f"Median misfit: {median(r.misfit for r in results):.3f}. "
        f"Bends: {mean(r.bends for r in results):.0%}. "
        f"Median CPU: {seconds:.2f} s, {seconds / baseline:.1f} times the baseline."
    )
    if asked.sheet:
        write_sheet(results, asked.sheet)


if __name__ == "__main__":
    main()
