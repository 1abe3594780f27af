"""The choice of a few different circuits for a drawn line, or of the reason for none."""

import cmath
from typing import NamedTuple

from numpy.typing import ArrayLike

from trackforge.assist.constraints import PieceSupply, supply_after_start
from trackforge.assist.generating import blank_like, require_legal_terms
from trackforge.assist.road_lines import STEP_RADIANS
from trackforge.assist.tracing.building import built
from trackforge.assist.tracing.cleaning import crossings_of, steadied, untangled
from trackforge.assist.tracing.fitting import ChainFit, ChainFitter
from trackforge.assist.tracing.likeness import Similarity, match
from trackforge.assist.tracing.sizing import MAX_SIZE, size_limits
from trackforge.base.errors import RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.base.units import format_exact_size
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.checks import errors
from trackforge.track.faces import Role
from trackforge.track.findings import Finding
from trackforge.track.games import analyse, game_of
from trackforge.track.model import Track

DEFAULT_COUNT = 4
MAX_CIRCUITS = 20
_MIN_DIFFERENCE = 0.04
"""Two circuits are both offered only if the misfit between them is at least this."""
_SEGMENTS_TO_A_BRIDGE = 7
_MAX_FAULTS = 40
"""Checking a track is slow, so the choice ends after so many illegal ones."""


class TracedCircuit(NamedTuple):
    """A legal circuit, with how well it fits the line and how the line lies over it."""

    track: Track
    misfit: float
    """This runs from 0, for the very shape of the line, to 1."""
    placement: Similarity
    """This maps the line's coordinates to the board's, in mm at the default edge length."""


def trace(
    points: ArrayLike,
    like: Track,
    size: int | None = None,
    count: int = DEFAULT_COUNT,
    progress: Progress = ignore_progress,
) -> list[TracedCircuit]:
    """Return from one to `count` circuits of at most `size` segments, best first.

    `points` are rows of x and y in driving order, with y up. The circuits have the game, rules,
    set, box and table of `like`. With no size, they have the default of `size_limits`.
    """
    require_between(_("The number of circuits"), count, 1, MAX_CIRCUITS)
    require_legal_terms(like)
    limits = size_limits(like)
    size = limits.default if size is None else size
    require_between(_("The number of segments"), size, limits.minimum, MAX_SIZE)
    size, blank = min(size, limits.maximum), blank_like(like)
    outline = untangled(steadied(points))
    bridges = len(crossings_of(outline))
    if bridges * _SEGMENTS_TO_A_BRIDGE > size:
        raise RuleError(_too_many_crossings(bridges, size))
    supply = supply_after_start(blank, bridges)
    if supply is None:
        raise RuleError(_no_bridge(blank))
    fits = ChainFitter(outline, blank, supply, size).fits(subprogress(progress, 0, 0.9))
    if not fits:
        raise RuleError(_failure_advice(blank, size, bridges))
    return _chosen(fits, blank, supply, count, subprogress(progress, 0.9, 1))


def _chosen(
    fits: list[ChainFit], blank: Track, supply: PieceSupply, count: int, progress: Progress
) -> list[TracedCircuit]:
    chosen: list[TracedCircuit] = []
    lines: list[ComplexPoints] = []
    faults: list[Finding] = []
    for fit in fits:
        progress(len(chosen), count)
        if len(chosen) == count or len(faults) == _MAX_FAULTS:
            break
        misfit, (factor, offset), _shift = fit.match
        # One that is closer than the best, and yet scores worse, only wiggles more.
        if chosen and misfit < chosen[0].misfit:
            continue
        if any(match(fit.line, line).misfit < _MIN_DIFFERENCE for line in lines):
            continue
        heading = -round(cmath.phase(factor) / STEP_RADIANS)
        track = built(blank, supply, fit.chain, heading)
        if found := errors(analyse(track)):
            faults.append(found[0])
            continue
        track = game_of(track).with_remaining_bends_marked(track)
        to_board = cmath.rect(EDGE_MM, heading * STEP_RADIANS)
        chosen.append(
            TracedCircuit(track, misfit, Similarity(factor * to_board, offset * to_board))
        )
        lines.append(fit.line)
    if not chosen:
        raise RuleError(faults[0].message)
    return sorted(chosen, key=lambda traced: traced.misfit)


def _no_bridge(blank: Track) -> str:
    if not blank.segment_set.has(Role.OVER):
        return _("The line crosses itself, and this set has no bridge. Draw a line that does not.")
    return _(
        "The line crosses itself, and the box has no bridge for that. "
        "Draw a line that does not, or do without the box."
    )


def _too_many_crossings(bridges: int, size: int) -> str:
    return ngettext(
        "The line crosses itself {count} time, which is too often for {size} segments. "
        "Draw a simpler line, or allow more segments.",
        "The line crosses itself {count} times, which is too often for {size} segments. "
        "Draw a simpler line, or allow more segments.",
        bridges,
    ).format(count=bridges, size=size)


def _failure_advice(blank: Track, size: int, bridges: int) -> str:
    """Name every limit that may be to blame, with what to change."""
    advice = [_("No circuit of this shape turned up.")]
    if blank.table_mm:
        message = _(
            "The table of {table} may be too small: enlarge it, or shorten the edge length."
        )
        advice.append(message.format(table=format_exact_size(*blank.table_mm)))
    if blank.boxes:
        advice.append(_("The box may have too few pieces: add a box, or do without one."))
    if size < size_limits(blank).maximum:
        advice.append(_("Allow more segments."))
    advice.append(_("Try a line with fewer crossings.") if bridges else _("Try a simpler line."))
    return " ".join(advice)
