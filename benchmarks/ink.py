"""The ink that each theme puts on the example boards, as a share of full colour's.

A pixel's ink is the mean of its cyan, magenta and yellow, so solid black counts as 1.
"""

import pypdfium2 as pdfium

from trackforge.drawing.board import draw_board
from trackforge.drawing.shapes import Drawing
from trackforge.drawing.theme import THEMES
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.page import Page
from trackforge.files.examples import example_paths, open_track
from trackforge.track.games import analyse

DOTS_PER_MM = 5
"""The finest line is a pixel wide. With fewer dots it would be drawn too thick."""


def ink(drawing: Drawing) -> float:
    """In square millimetres of solid black."""
    with pdfium.PdfDocument(render_pdf([Page.showing(drawing)], "")) as document:
        pixels = document[0].render(scale=DOTS_PER_MM * 25.4 / 72).to_numpy()
        return float(255 * pixels.size - pixels.sum()) / 255 / 3 / DOTS_PER_MM**2


def show(name: str, inks: list[float]) -> None:
    print(f"{name:20}", *(f"{used / inks[0]:16.1%}" for used in inks))


def main() -> None:
    print(" " * 20, *(f"{theme.name:>16}" for theme in THEMES))
    rows = []
    for name in example_paths():
        rows.append([ink(draw_board(analyse(open_track(name)), theme)) for theme in THEMES])
        show(name, rows[-1])
    show("all", [sum(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
