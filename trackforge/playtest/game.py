"""What the drivers, the odds and the playtest need from each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

from trackforge.base.house_rules import HouseRules
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.course.course import Course
from trackforge.engine.race import Action, Race, Setup
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.judging.verdict import Verdict
from trackforge.playtest.memory import MemoryEstimate
from trackforge.playtest.metrics import Metric
from trackforge.playtest.norms import Norms
from trackforge.playtest.observer import Observer
from trackforge.playtest.report import CourseCorner, Report, ReportSpec

Driver = Callable[[Any, Random], Any]
"""A function that gives a legal action for a race that awaits a decision."""
JsonObject = dict[str, Any]
TextTable = list[Sequence[object]]
"""The rows of a table, with the heading first."""

CourseT = TypeVar("CourseT", bound=Course, contravariant=True)
RulesT = TypeVar("RulesT", bound=HouseRules, contravariant=True)
SetupT = TypeVar("SetupT", bound=Setup, contravariant=True)
RaceT = TypeVar("RaceT", bound=Race, contravariant=True)


@dataclass(frozen=True)
class Odds(ABC):
    """The exact figures for a lone car on a course. Each game has a subclass."""

    course: Course

    def summary(self) -> str:
        """Return a sentence that sums the figures up, or nothing if no one figure does."""
        return ""

    @abstractmethod
    def paragraphs(self) -> Iterator[str | TextTable]:
        """Yield all the figures, as lines of text and tables."""

    @abstractmethod
    def document(self) -> JsonObject:
        """Return the figures as JSON, with keys that people script against."""


@dataclass(frozen=True)
class Hint:
    """The action that a computer driver would take, explained."""

    action: Action
    text: str
    """The advice, then its reason."""


class GamePlaytest(Protocol[CourseT, RulesT, SetupT, RaceT]):
    """One game's computer driver, and its part in odds, reports and verdicts."""

    default_style: Style
    """The style of a driver for whom nobody has chosen one."""
    report_spec: ReportSpec

    def driver(self, race: RaceT, style: Style, progress: Progress) -> Driver:
        """Solve a style's plan, and return a driver who follows it in any race of this setup."""

    def hint(self, race: RaceT, style: Style) -> Hint:
        """Explain what the driver would decide."""

    def memory(self, setup: SetupT) -> MemoryEstimate:
        """Estimate the memory that drivers need for the race."""

    def odds(self, course: CourseT, rules: RulesT, progress: Progress) -> Odds:
        """Work out the exact figures for a lone car."""

    def corners(self, course: CourseT) -> list[CourseCorner]:
        """Return the course's corners in driving order."""

    def corner_design(self, course: CourseT, corner: CourseCorner) -> Hashable:
        """Return a value that changes when the corner does, wherever on the lap it lies."""

    def lap_length(self, course: CourseT) -> int:
        """Return the length by which typical figures and the amount of work are reckoned."""

    def length_text(self, length: int) -> str:
        """Return such a length with its unit."""

    def grid(self, setup: SetupT) -> list[int]:
        """Return the place on the course from which each car starts, pole first."""

    def place_documents(self, course: CourseT) -> list[JsonObject]:
        """Return the JSON that names each place on the course."""

    def observer(self, setup: SetupT) -> Observer[Any]:
        """Return a new observer for races of this setup."""

    def own_metrics(self, report: Report) -> dict[Metric, Estimate]:
        """Return the metrics that the game adds to the common ones."""

    def judge(self, report: Report, norms: Norms, shorten: str) -> Iterator[Verdict]:
        """Yield the verdicts on the corners and on the game's own troubles.

        `shorten` is the advice for a race that asks too much of its cars.
        """

    def rule_setting(self, verdict: Verdict) -> str | None:
        """If the verdict blames a house rule, return the line of a track file that mends it."""
