"""The memory that computer drivers may use, estimated before they start.

The sizes are rounded up. `python -m benchmarks.memory` measures the real peak beside the budget.
"""

from dataclasses import dataclass, replace

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.engine.race import Setup

MAX_MEMORY_BYTES = 1_000_000_000
"""The budget for a playtest, a race or the odds, over all their processes."""
SPARE_PLAN_BYTES = 30_000_000
"""Plans that total less than this are kept, whichever course they are for."""
SLOW_PACE = 3
"""A pace in cells or fields a move. Computer drivers average more on any circuit."""

_INTERPRETER_BYTES = 90_000_000
_WORKER_INTERPRETER_BYTES = 50_000_000
"""A worker imports only what it needs to race."""
_LAP_UNIT_BYTES = 13_500
"""What one cell or field of a lap's length adds to the track, the course's tables and tallies."""
_MOVE_BYTES = 450
"""The size of a move in a race's log."""


@dataclass(frozen=True)
class MemoryEstimate:
    """The memory that one process needs to drive a race."""

    setup: Setup
    lap_length: int
    plan_bytes: int
    """The size of the plan for one style."""
    advice: str
    """What to try if the race does not fit."""
    cache_bytes: int = 0
    pace: int = SLOW_PACE
    styles: int = len(Style)
    """The number of styles in use, each of which has a plan."""

    @property
    def is_large(self) -> bool:
        """Whether its plans are too large for idle workers to keep, or to have beside them."""
        return self.styles * self.plan_bytes > SPARE_PLAN_BYTES

    def with_styles(self, count: int) -> "MemoryEstimate":
        return replace(self, styles=count)

    def max_plans(self) -> int:
        """Return how many styles' plans fit in the budget together, and at least 1."""
        counts = range(len(Style), 1, -1)
        return next((n for n in counts if self.with_styles(n)._bytes() <= MAX_MEMORY_BYTES), 1)

    def require_room(self) -> None:
        """Refuse a race that does not fit in the budget."""
        needed, budget = self._bytes(), MAX_MEMORY_BYTES
        if needed > budget:
            message = _(
                "Computer drivers would need about {needed:.1f} GB of memory for this race, "
                "and may use {budget:g} GB."
            ).format(needed=max(needed / 1e9, budget / 1e9 + 0.1), budget=budget / 1e9)
            raise InputError(f"{message} {self.advice}")

    def max_processes(self) -> int:
        """Return how many workers fit beside their parent, or 1 for racing in the parent."""
        idle = self._idle_bytes()
        worker = self._bytes() - _INTERPRETER_BYTES + _WORKER_INTERPRETER_BYTES
        return max((MAX_MEMORY_BYTES - idle) // worker, 1)

    def _bytes(self) -> int:
        return self._idle_bytes() + self._racing_bytes()

    def _idle_bytes(self) -> int:
        return _INTERPRETER_BYTES + _LAP_UNIT_BYTES * self.lap_length

    def _racing_bytes(self) -> int:
        distance = len(self.setup.entrants) * self.setup.laps * self.lap_length
        plans = max(self.styles * self.plan_bytes, SPARE_PLAN_BYTES)
        return plans + self.cache_bytes + _MOVE_BYTES * distance // self.pace
