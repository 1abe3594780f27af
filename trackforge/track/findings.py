"""What a check reports."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Finding:
    code: str
    """A fixed name that scripts can rely on, such as `open-end`."""
    message: str
    segments: tuple[int, ...] = ()
    severity: Severity = Severity.ERROR
    corner: int | None = None
    """The index of the corner concerned, among the board's."""
    gap_mm: float | None = None

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR
