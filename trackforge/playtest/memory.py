"""The memory that computer drivers may use, estimated before they start.

The sizes are rounded up. `python -m benchmarks.memory` measures the real peak beside the budget.
"""

from trackforge.base.caching import MAX_CACHED_BYTES
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.speeds import SPEED_STEP
from trackforge.base.style import Style
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import LANES
from trackforge.course.gp.spots import spots_of
from trackforge.engine import FormuleSetup
from trackforge.engine.race import Setup
from trackforge.playtest.formule import plan as formule_plan
from trackforge.playtest.gp import plan as gp_plan
from trackforge.playtest.plan_cache import SPARE_PLAN_BYTES
from trackforge.playtest.report import lap_length

MAX_MEMORY_BYTES = 1_000_000_000
"""Bytes for a playtest, a race or the odds, over all their processes."""

_INTERPRETER_BYTES = 90_000_000
_PLACE_BYTES = 4500
"""A cell's or a field's part of the track, the course's tables and the tallies."""
_MOVE_BYTES = 450
"""A move in a race's log."""
_SLOW_PACE = 3
"""Cells or fields a move. Computer drivers average more on any circuit."""


def require_room(setup: Setup) -> None:
    """Refuse a race that drivers of all three styles could not drive within the budget."""
    needed = _idle_bytes(setup) + _racing_bytes(setup)
    if needed <= MAX_MEMORY_BYTES:
        return
    if isinstance(setup, FormuleSetup):
        advice = _("Try a shorter circuit, fewer laps, or house rules with fewer tyres or speeds.")
    else:
        advice = _("Try a shorter circuit, or fewer laps or cars.")
    message = _(
        "Computer drivers would need about {needed:.1f} GB of memory for this race, "
        "and may use {budget:g} GB."
    ).format(needed=max(needed / 1e9, MAX_MEMORY_BYTES / 1e9 + 0.1), budget=MAX_MEMORY_BYTES / 1e9)
    raise InputError(f"{message} {advice}")


def max_processes(setup: Setup) -> int:
    """How many workers fit in the budget beside their parent, or 1 for racing in the parent."""
    idle = _idle_bytes(setup)
    return max((MAX_MEMORY_BYTES - idle) // (idle + _racing_bytes(setup)), 1)


def _idle_bytes(setup: Setup) -> int:
    return _INTERPRETER_BYTES + _PLACE_BYTES * LANES * lap_length(setup.course)


def _racing_bytes(setup: Setup) -> int:
    if isinstance(setup, FormuleSetup):
        laps, caches = setup.laps, MAX_CACHED_BYTES
        plan = formule_plan.plan_bytes(cells_of(setup.course), setup.rules, laps)
        pace = min(_SLOW_PACE, setup.rules.top_speed // SPEED_STEP)
    else:
        laps, caches, pace = setup.terms.laps, 0, _SLOW_PACE  # type: ignore
        plan = gp_plan.plan_bytes(spots_of(setup.course), laps)
    log = _MOVE_BYTES * len(setup.entrants) * laps * lap_length(setup.course) // pace
    return max(len(Style) * plan, SPARE_PLAN_BYTES) + caches + log
