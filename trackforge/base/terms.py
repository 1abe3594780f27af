"""The terms that a sponsor sets for one race."""

from dataclasses import dataclass

from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_name

MAX_TERM_VALUE = 99
ASSUMED_STARTERS = 3


@dataclass(frozen=True)
class Terms:
    """A race's sponsor, laps, penalty limit and re-throws.

    Terms that break the rules can be held and saved, and the checks report them.
    """

    sponsor: str = ""
    laps: int = 2
    penalty_limit: int = 5
    rethrows: int | None = None
    """The re-throws of a stable of three starters. None means the least that the laps allow."""

    def __post_init__(self) -> None:
        require_name(_("The sponsor's name"), self.sponsor)
        require_between(_("The number of laps"), self.laps, 0, MAX_TERM_VALUE)
        require_between(_("The penalty limit"), self.penalty_limit, 0, MAX_TERM_VALUE)
        require_between(_("The number of re-throws"), self.rethrows or 0, 0, MAX_TERM_VALUE)

    @property
    def least_rethrows(self) -> int:
        """The fewest re-throws that a stable may get: the laps plus its starters (G22)."""
        return self.laps + ASSUMED_STARTERS

    @property
    def stable_rethrows(self) -> int:
        return self.least_rethrows if self.rethrows is None else self.rethrows
