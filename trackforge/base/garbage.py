"""The garbage collector's settings for a process that races many cars."""

import atexit
import gc
from functools import cache

_ALLOCATIONS_BETWEEN_COLLECTIONS = 500_000


@cache
def collect_garbage_rarely() -> None:
    """Spare the collector from searching modules and caches over and over, and again at exit.

    Reference counting still frees at once whatever is in no cycle, which is nearly everything.
    """
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
