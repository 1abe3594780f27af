"""The part of a sheet that pieces may take, and what to tell a user whose pieces are too large."""

from bisect import bisect_left
from collections.abc import Sequence

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.paper_sizes import STANDARD_PAPERS, Paper
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.shapes import Rect
from trackforge.export.cutting.footprint import packing_shape
from trackforge.export.options import PAPERS, ExportOptions
from trackforge.track.model import MIN_EDGE_MM

RULER_BAND = 3.8


def frame_of(paper: Paper, margin: float) -> Rect:
    """Returns the part of a sheet within the margin and clear of the two rulers."""
    _name, width, height = paper.upright()
    return Rect(margin, margin + RULER_BAND, width - margin - RULER_BAND, height - margin)


def require_fit(cutouts: Sequence[Cutout], options: ExportOptions, edge_mm: float | None) -> None:
    """Refuses pieces that are too large for the paper, and says what would do.

    `edge_mm` is the edge length that the pieces grow and shrink with, if they do.
    """
    frame = frame_of(options.paper, options.margin)
    shapes = {packing_shape(cutout, options.piece_bleed): cutout for cutout in reversed(cutouts)}
    large = [cutout for shape, cutout in shapes.items() if not shape.fits(frame)]
    if not large:
        return

    def fit(paper: Paper, scale: float = 1) -> bool:
        room = frame_of(paper, options.margin)
        return all(
            packing_shape(cutout.scaled(scale), options.piece_bleed).fits(room) for cutout in large
        )

    sentences = [
        _(
            "The piece “{label}” does not fit on {paper} paper with a margin of {margin:g} mm "
            "and a bleed of {bleed:g} mm."
        ).format(
            label=large[0].label,
            paper=options.paper.name,
            margin=options.margin,
            bleed=options.piece_bleed,
        )
    ]
    usual = *PAPERS, STANDARD_PAPERS["A1"], STANDARD_PAPERS["A0"]
    if papers := [paper.name for paper in usual if fit(paper)]:
        sentences.append(_("Paper that would do: {papers}.").format(papers=", ".join(papers)))
    else:
        sentences.append(_("It is too large even for A0."))
    if edge_mm:
        edges = range(MIN_EDGE_MM, int(edge_mm) + 1)
        if fitting := bisect_left(edges, True, key=lambda e: not fit(options.paper, e / edge_mm)):
            advice = _("On this paper, choose an edge length of {edge} mm or less.")
            sentences.append(advice.format(edge=edges[fitting - 1]))
    raise InputError(" ".join(sentences))
