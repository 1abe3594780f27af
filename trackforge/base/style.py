"""The driving styles of the computer drivers."""

from enum import StrEnum

from trackforge.base.i18n import _


class Style(StrEnum):
    """A computer driver's attitude to risk."""

    CAREFUL = "careful"
    BALANCED = "balanced"
    BOLD = "bold"

    @property
    def label(self) -> str:
        labels = {Style.CAREFUL: _("Careful"), Style.BALANCED: _("Balanced"), Style.BOLD: _("Bold")}
        return labels[self]
