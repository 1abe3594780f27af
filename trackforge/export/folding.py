"""The division of a rectangular board into equal panels, and the order in which they fold."""

import math
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.units import format_size
from trackforge.drawing.shapes import Rect
from trackforge.export.options import LargestPanel, PanelGrid

MIN_PANEL_SIDE = 80
MAX_PANELS = 200


class FoldingBoard(NamedTuple):
    """A board in panels of one size, so that it folds into an even stack."""

    trim: Rect
    grid: PanelGrid

    @classmethod
    def of(cls, trim: Rect, wanted: PanelGrid | LargestPanel) -> "FoldingBoard":
        """Divides a board, or refuses panels that are too small or too many."""
        grid = wanted if isinstance(wanted, PanelGrid) else _fewest(trim, wanted)
        width, height = trim.width / grid.across, trim.height / grid.down
        if min(width, height) < MIN_PANEL_SIDE:
            message = _(
                "Each panel would measure only {size}, and its sides must be at least {least} mm. "
                "Choose fewer or larger panels."
            )
            raise InputError(message.format(size=format_size(width, height), least=MIN_PANEL_SIDE))
        if grid.across * grid.down > MAX_PANELS:
            message = _("This board would have more than {most} panels. Choose larger ones.")
            raise InputError(message.format(most=MAX_PANELS))
        return cls(trim, grid)

    @property
    def folds(self) -> tuple[list[float], list[float]]:
        """The x of each upright line between panels, and the y of each level one from the top."""
        trim, (across, down) = self
        return (
            [trim.left + trim.width * column / across for column in range(1, across)],
            [trim.top - trim.height * row / down for row in range(1, down)],
        )

    @property
    def panels(self) -> list[Rect]:
        """The panels in a chain that runs down one column and up the next.

        Hinged along it, on the front and on the back by turns, they fold like a concertina, and no
        hinge has to reach round other panels.
        """
        xs, ys = self.folds
        xs, ys = [self.trim.left, *xs, self.trim.right], [self.trim.top, *ys, self.trim.bottom]
        return [
            Rect(xs[column], ys[row + 1], xs[column + 1], ys[row])
            for column in range(self.grid.across)
            for row in range(self.grid.down)[:: -1 if column % 2 else 1]
        ]


def _fewest(trim: Rect, largest: LargestPanel) -> PanelGrid:
    sides = max(largest.width, 1), max(largest.height, 1)
    grids = (
        PanelGrid(math.ceil(trim.width / width - 1e-6), math.ceil(trim.height / height - 1e-6))
        for width, height in (sides, sides[::-1])
    )
    return min(grids, key=lambda grid: (grid.across * grid.down, sum(grid)))
