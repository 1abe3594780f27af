"""The callback through which slow work reports its progress and is cancelled."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""A callback for the steps done and the steps in all. It raises `CancelledError` to stop."""

_STEPS = 1000


def ignore_progress(done: int, total: int) -> None:
    """Do nothing, as the progress callback of work that nobody watches."""


def subprogress(progress: Progress, start: float, end: float) -> Progress:
    """Return a callback that reports one stage as the share from `start` to `end`."""
    return lambda done, total: progress(
        round(_STEPS * (start + (end - start) * done / max(total, 1))), _STEPS
    )
