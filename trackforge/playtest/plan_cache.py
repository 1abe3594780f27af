"""A cache that keeps the drivers' plans between races, and drops those of earlier courses."""

import gc
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from trackforge.base.style import Style
from trackforge.engine.race import Race
from trackforge.playtest.memory import SPARE_PLAN_BYTES, MemoryEstimate

T = TypeVar("T")
RaceT = TypeVar("RaceT", bound=Race)

_plans: dict[Hashable, tuple[int, Any]] = {}
"""Each plan with its size, the least recently used first."""
_lock = Lock()


def cached_plan(key: Hashable, memory: MemoryEstimate, make: Callable[[], T]) -> T:
    """Return the key's plan. A new one evicts the oldest, to keep within the budget."""
    size = memory.plan_bytes
    with _lock:
        if key in _plans:
            _plans[key] = _plans.pop(key)
        else:
            _evict_down_to(max(memory.max_plans() * size, SPARE_PLAN_BYTES) - size)
            _plans[key] = size, make()
        return cast(T, _plans[key][1])


def forget_plans() -> None:
    with _lock:
        _evict_down_to(0)


def _evict_down_to(room: int) -> None:
    held = before = sum(size for size, _plan in _plans.values())
    while held > room:
        held -= _plans.pop(next(iter(_plans)))[0]
    if held < before > SPARE_PLAN_BYTES:
        gc.collect()  # A plan that is only half solved may refer back to itself.


def per_race(
    find: Callable[[RaceT, Style], T], estimate: Callable[[Any], MemoryEstimate]
) -> Callable[[RaceT, Style], T]:
    """Remember a race's plans while it lives, to save hashing the rules at every decision.

    A style is refused if its plan would not fit beside those that the race already uses.
    """
    found: WeakKeyDictionary[RaceT, dict[Style, T]] = WeakKeyDictionary()

    def remembered(race: RaceT, style: Style) -> T:
        try:
            return found[race][style]
        except KeyError:
            plans = found.setdefault(race, {})
        estimate(race.setup).with_styles(len(plans) + 1).require_room()
        return plans.setdefault(style, find(race, style))

    return remembered
