"""The checks that a track can be built from the chosen box, and fits the chosen table."""

import math
from collections import Counter
from collections.abc import Iterator

from trackforge.base.i18n import _, ngettext
from trackforge.base.units import format_exact_size
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.box import allocate_pieces
from trackforge.track.findings import Finding
from trackforge.track.model import MIN_EDGE_MM
from trackforge.track.table import table_fit

_MIN_LIKELY_TABLE_MM = 300


def box(analysis: TrackAnalysis) -> Iterator[Finding]:
    if analysis.track.boxes and (lacking := allocate_pieces(analysis.track).lacking):
        faces = Counter(part.face for part in lacking)
        message = ngettext(
            "The box is {count} piece short: {faces}. Replace that segment or add a box.",
            "The box is {count} pieces short: {faces}. Replace those segments or add a box.",
            len(lacking),
        ).format(count=len(lacking), faces=", ".join(f"{n} × {face}" for face, n in faces.items()))
        yield Finding("over-box", message, tuple(part.segment for part in lacking))


def table(analysis: TrackAnalysis) -> Iterator[Finding]:
    size, fit = analysis.track.table_mm, table_fit(analysis.track)
    if size and fit and not fit.fits:
        message = _("The board does not fit a table of {table}, however it is turned.")
        edge = math.floor(analysis.track.edge_mm / fit.size_ratio)
        if max(size) < _MIN_LIKELY_TABLE_MM:
            advice = _("A size with no unit is in millimetres; did you mean centimetres?")
        elif edge >= MIN_EDGE_MM:
            advice = _("Make the circuit more compact, or shorten the edge length to {edge} mm.")
        else:
            advice = _("Make the circuit more compact.")
        text = message.format(table=format_exact_size(*size))
        yield Finding("over-table", f"{text} {advice.format(edge=edge)}")
