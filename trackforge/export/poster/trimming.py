"""When a poster is trimmed to save paper, and what that changes on the board."""

from typing import NamedTuple

from trackforge.base.i18n import _, ngettext
from trackforge.export.options import GroundShape
from trackforge.track.model import Track


def poster_ground(track: Track) -> GroundShape:
    """Returns a poster's default shape. Trimming would disturb what a designer has arranged."""
    return GroundShape.OUTLINE if track.artwork.is_arranged else GroundShape.TRIMMED


class Trimming(NamedTuple):
    """The ways in which a trimmed poster differs from the board on screen."""

    opens_infield: bool
    moves_panels: bool
    changes_stands: bool
    whole_sheets: int | None
    """How many sheets the whole outline takes, unless it would be refused as too large."""

    @property
    def summary(self) -> list[str]:
        changes = (
            (self.opens_infield, _("The infield stays open to save paper.")),
            (self.moves_panels, _("The title and the tables move beside the road.")),
            (self.changes_stands, _("Trimming moves or leaves out some stands or garages.")),
        )
        lines = [line for applies, line in changes if applies]
        if self.whole_sheets:
            whole = ngettext(
                "With everything in place, the board takes {count} sheet.",
                "With everything in place, the board takes {count} sheets.",
                self.whole_sheets,
            )
            lines.append(whole.format(count=self.whole_sheets))
        return lines
