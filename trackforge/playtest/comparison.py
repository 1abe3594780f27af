"""The comparison of two playtests."""

from collections.abc import Iterator
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.metrics import grid_groups
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Measure


class Difference(NamedTuple):
    """One figure in two playtests."""

    label: str
    before: Estimate
    after: Estimate
    share: bool = False
    """Whether the figures read as percentages."""
    corner: int | None = None
    """The number, in the later playtest, of the corner that the figure is about."""

    @property
    def change(self) -> int:
        """The change is 1 for higher and -1 for lower, and 0 while the intervals overlap."""
        return self.after.against(self.before)

    @property
    def verdict(self) -> str:
        return {1: _("Higher"), -1: _("Lower"), 0: _("No clear change")}[self.change]


def compare(
    before: Report, after: Report, same_corners: dict[int, int] | None = None
) -> list[Difference]:
    """Set two reports' figures side by side.

    `same_corners` maps a corner's later number to its earlier one. Without it,
    corners are matched by number, but only if both courses have as many.
    """
    if same_corners is None:
        alike = len(before.corners) == len(after.corners)
        same_corners = {each.corner.number: each.corner.number for each in after.corners if alike}
    rows = [
        Difference(m.label, before.measures[m], after.measures[m], m is Measure.CLOSE_FINISHES)
        for m in Measure
    ]
    if before.cars == after.cars:
        for earlier, later in zip(grid_groups(before), grid_groups(after), strict=True):
            label = later.name + ": " + _("Races won")
            rows.append(Difference(label, earlier.share, later.share, share=True))
    if before.setup.game is after.setup.game:
        for total in after.spec.totalled:
            rows.append(Difference(after.label(total), before.totals[total], after.totals[total]))
        rows += _corners(before, after, same_corners)
    return rows


def _corners(before: Report, after: Report, same: dict[int, int]) -> Iterator[Difference]:
    for corner, incidents in after.corners:
        if corner.number in same:
            earlier = before.corners[same[corner.number] - 1].incidents
            for incident in after.incidents:
                label = f"{corner.name}: {after.label(incident)}"
                yield Difference(
                    label, earlier[incident], incidents[incident], corner=corner.number
                )
