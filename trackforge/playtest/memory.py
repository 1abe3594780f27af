"""The memory that computer drivers may use, estimated before they start.

The sizes are rounded up. `python -m benchmarks.memory` measures the real peak beside the budget.
"""

from trackforge.base.caching import MAX_CACHED_BYTES
from trackforge.base.errors import InputError
from trackforge.base.house_rules import SPEED_STEP
from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.course.cells import cells_of
from trackforge.course.formule import LANES
from trackforge.course.spots import spots_of
from trackforge.engine import FormuleSetup, GpSetup
from trackforge.playtest import formule_plan, gp_plan
from trackforge.playtest.plan_cache import SPARE_PLAN_BYTES
from trackforge.playtest.report import lap_length

BUDGET = 1_000_000_000
"""Bytes for a playtest, a race or the odds, over all their processes."""

_INTERPRETER = 90_000_000
_PLACE = 4500
"""A cell's or a field's part of the track, the course's tables and the tallies."""
_MOVE = 450
"""A move in a race's log."""
_SLOW_PACE = 3
"""Cells or fields a move. Computer drivers average more on any circuit."""


def require_room(setup: FormuleSetup | GpSetup) -> None:
    """Refuse a race that drivers of all three styles could not drive within the budget."""
    needed = _idle_bytes(setup) + _racing_bytes(setup)
    if needed <= BUDGET:
        return
    if isinstance(setup, FormuleSetup):
        advice = _("Try a shorter circuit, fewer laps, or house rules with fewer tyres or speeds.")
    else:
        advice = _("Try a shorter circuit, or fewer laps or cars.")
    message = _(
        "Computer drivers would need about {needed:.1f} GB of memory for this race, "
        "and may use {budget:g} GB."
    ).format(needed=max(needed / 1e9, BUDGET / 1e9 + 0.1), budget=BUDGET / 1e9)
    raise InputError(f"{message} {advice}")


def max_processes(setup: FormuleSetup | GpSetup) -> int:
    """How many workers fit in the budget beside their parent, or 1 for racing in the parent."""
    idle = _idle_bytes(setup)
    return max((BUDGET - idle) // (idle + _racing_bytes(setup)), 1)


def _idle_bytes(setup: FormuleSetup | GpSetup) -> int:
    return _INTERPRETER + _PLACE * LANES * lap_length(setup.course)


def _racing_bytes(setup: FormuleSetup | GpSetup) -> int:
    if isinstance(setup, FormuleSetup):
        laps, caches = setup.laps, MAX_CACHED_BYTES
        plan = formule_plan.plan_bytes(cells_of(setup.course), setup.rules, laps)
        pace = min(_SLOW_PACE, setup.rules.top_speed // SPEED_STEP)
    else:
        laps, caches, pace = setup.terms.laps, 0, _SLOW_PACE
        plan = gp_plan.plan_bytes(spots_of(setup.course), laps)
    log = _MOVE * len(setup.entrants) * laps * lap_length(setup.course) // pace
    return max(len(Style) * plan, SPARE_PLAN_BYTES) + caches + log
