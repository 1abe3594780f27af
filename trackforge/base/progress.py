"""How slow work reports to whoever waits for it."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (steps done, steps in all). It raises `CancelledError` to stop the work."""

_STEPS = 1000


def ignore_progress(done: int, total: int) -> None:
    """The progress callback for work that nobody watches."""


def subprogress(progress: Progress, start: float, end: float) -> Progress:
    """Report one stage of the work as that share of the whole."""
    return lambda done, total: progress(
        round(_STEPS * (start + (end - start) * done / max(total, 1))), _STEPS
    )
