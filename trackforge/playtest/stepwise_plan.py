"""The base of the drivers' plans, which take seconds to solve on a long circuit."""

from abc import ABC, abstractmethod
from threading import Lock
from typing import Self

from trackforge.base.progress import Progress, ignore_progress


class StepwisePlan(ABC):
    """A plan that is solved a step at a time.

    Threads that need the same plan share the work, and a cancelled solve goes on next time.
    """

    def __init__(self, steps: int) -> None:
        self._done, self._steps = 0, steps
        self._lock = Lock()

    def solved(self, progress: Progress = ignore_progress) -> Self:
        """Finish solving the plan, and return it. Call this before reading it."""
        while self._done < self._steps:
            progress(self._done, self._steps)
            with self._lock:
                if self._done < self._steps:
                    self._take_step(self._done)
                    self._done += 1
        return self

    @abstractmethod
    def _take_step(self, step: int) -> None: ...
