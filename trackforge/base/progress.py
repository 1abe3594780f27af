"""How slow work reports to whoever waits for it."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (steps done, steps in all). It raises `CancelledError` to stop the work."""


def unwatched(done: int, total: int) -> None:
    """The progress callback for work that nobody watches."""
