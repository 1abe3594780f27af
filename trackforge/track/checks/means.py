"""Whether the track can be built from the chosen box, and fits the chosen table."""

import math
from collections import Counter
from collections.abc import Iterator

from trackforge.base.i18n import _, ngettext
from trackforge.base.units import format_exact_size
from trackforge.track.box import packing
from trackforge.track.checks.finding import Finding
from trackforge.track.model import SHORTEST_EDGE_MM
from trackforge.track.survey import Survey
from trackforge.track.table import seating

_SMALLEST_LIKELY_TABLE_MM = 300


def box(survey: Survey) -> Iterator[Finding]:
    if survey.track.boxes and (lacking := packing(survey.track).lacking):
        faces = Counter(part.face for part in lacking)
        message = ngettext(
            "The box is {count} piece short: {faces}. Replace that segment or add a box.",
            "The box is {count} pieces short: {faces}. Replace those segments or add a box.",
            len(lacking),
        ).format(count=len(lacking), faces=", ".join(f"{n} × {face}" for face, n in faces.items()))
        yield Finding("over-box", message, tuple(part.segment for part in lacking))


def table(survey: Survey) -> Iterator[Finding]:
    size, seat = survey.track.table_mm, seating(survey.track)
    if size and seat and not seat.fits:
        message = _("The board does not fit a table of {table}, however it is turned.")
        edge = math.floor(survey.track.edge_mm / seat.crowding)
        if max(size) < _SMALLEST_LIKELY_TABLE_MM:
            advice = _("A size with no unit is in millimetres; did you mean centimetres?")
        elif edge >= SHORTEST_EDGE_MM:
            advice = _("Make the circuit more compact, or shorten the edge length to {edge} mm.")
        else:
            advice = _("Make the circuit more compact.")
        text = message.format(table=format_exact_size(*size))
        yield Finding("over-table", f"{text} {advice.format(edge=edge)}")
