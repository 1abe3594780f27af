"""The sheets that the example boards take, beside those of plakativ's complex layouter.

plakativ covers a board's bounding box, and its sheets abut. Taking one overlap off both the board
and the printable area makes its sheets overlap as ours do. It has only the bare segments to cover,
where our poster also has its ground. It is then favoured step by step:

- same borders: the same printable area as ours, inside the margin and the rulers' band;
- no band: it prints right up to the margin, as it has no rulers;
- best turn: the board is also turned by whichever whole degree suits it best;
- no blanks: we also drop its sheets that hold no board, which it cannot do itself.

It runs for some minutes, nearly all of them spent on plakativ's 360 turns.
"""

import time
from collections.abc import Iterator

import shapely
from plakativ import complex_cover
from shapely.affinity import rotate

from trackforge.base.progress import ignore_progress
from trackforge.drawing.board import draw_board
from trackforge.export.options import ExportOptions, paper_named
from trackforge.export.poster.ground import plan_ground
from trackforge.export.rulers import BORDER_BAND
from trackforge.files.examples import example_paths, open_track
from trackforge.track.games import analyse

CASES = "same borders", "no band", "best turn", "no blanks"


def their_sheets(ink: shapely.Polygon, options: ExportOptions, rim: float) -> list[shapely.Polygon]:
    """The part of the board that each of plakativ's sheets would show."""
    left, bottom, right, top = ink.bounds
    overlap = options.overlap
    width, height = options.paper.width - 2 * rim, options.paper.height - 2 * rim
    sheets = []
    for x, y, upright in complex_cover(
        right - left - overlap, top - bottom - overlap, width - overlap, height - overlap
    ):
        across, down = (width, height) if upright else (height, width)
        sheets.append(shapely.box(left + x, top - y - down, left + x + across, top - y))
    assert ink.difference(shapely.union_all(sheets)).area < 0.01
    return sheets


def their_counts(ink: shapely.Polygon, options: ExportOptions) -> Iterator[int]:
    yield len(their_sheets(ink, options, options.margin + BORDER_BAND))
    turns = [rotate(ink, angle) for angle in range(360)]
    covers = [their_sheets(turn, options, options.margin) for turn in turns]
    yield len(covers[0])
    yield min(map(len, covers))
    yield min(
        sum(sheet.intersection(turn).area > 0.01 for sheet in cover)
        for turn, cover in zip(turns, covers, strict=True)
    )


def main() -> None:
    tracks = {name: open_track(name) for name in example_paths()}
    for paper in "A4", "Letter":
        options = ExportOptions(paper=paper_named(paper))
        print(f"\n| {paper} | trackforge | plakativ: {' | '.join(CASES)} |")
        print("|---" * (2 + len(CASES)) + "|")
        rows, slowest = [], 0.0
        for name, track in tracks.items():
            began = time.process_time()
            plan = plan_ground(track, options, ignore_progress).plan
            slowest = max(slowest, time.process_time() - began)
            bare = draw_board(analyse(track))
            ink = shapely.union_all([shapely.Polygon(points) for points in bare.cover])
            rows.append([len(plan.sheets), *their_counts(ink, options)])
            print(f"| {name} | {' | '.join(map(str, rows[-1]))} |")
        ours, *theirs = map(sum, zip(*rows, strict=True))
        print(f"| Total | {ours} | {' | '.join(map(str, theirs))} |")
        print(f"| Ours ÷ theirs | | {' | '.join(f'{ours / total:.2f}' for total in theirs)} |")
        print(f"\nOur slowest search took {slowest:.2f} s of CPU time.")


if __name__ == "__main__":
    main()
