"""The edit that makes a GP corner longer or shorter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.track.gp.analysis import GpAnalysis
from trackforge.track.gp.checks import CHECKS
from trackforge.track.gp.edits import with_corner
from trackforge.track.marks import Field
from trackforge.track.model import Track
from trackforge.track.network import Network


def set_corner_length(track: Track, index: int, length: int) -> Track:
    """Give a corner so many fields, by moving its exit or else its entry.

    It grows only where that brings no new finding, and shrinks from a straight first.
    """
    while len(track.corners[index].fields) < length:
        track = _lengthened(track, index)
    fields = track.corners[index].fields
    while len(fields) > length:
        entry_bends, exit_bends = (track.way(fields[end].leg).turn for end in (0, -1))
        fields = fields[1:] if exit_bends and not entry_bends else fields[:-1]
    return _with_fields(track, index, fields)


def _lengthened(track: Track, index: int) -> Track:
    known = _finding_codes(track)
    for fields in _longer_runs(track, index):
        longer = _with_fields(track, index, fields)
        if _finding_codes(longer) <= known:
            return longer
    raise InputError(
        _("There is no room for a longer corner. Lengthen a straight beside it first.")
    )


def _longer_runs(track: Track, index: int) -> Iterator[tuple[Field, ...]]:
    network, fields = GpAnalysis.cached(track).network, track.corners[index].fields
    marked = {field for corner in track.corners for field in corner.fields}
    marked |= {field.reversed() for field in marked}
    if (after := _only_next(network, fields[-1])) and after not in marked:
        yield *fields, after
    if (before := _only_next(network, fields[0].reversed())) and before not in marked:
        yield before.reversed(), *fields


def _only_next(network: Network, field: Field) -> Field | None:
    """Return the next field, unless roads part or join here and a route could miss either."""
    onward = network.fields_after(field)
    if len(onward) == 1 and len(network.fields_after(onward[0].reversed())) == 1:
        return onward[0]
    return None


def _with_fields(track: Track, index: int, fields: tuple[Field, ...]) -> Track:
    return with_corner(track, index, replace(track.corners[index], fields=fields))


def _finding_codes(track: Track) -> Counter[str]:
    analysis = GpAnalysis.cached(track)
    return Counter(finding.code for check in CHECKS for finding in check(analysis))
