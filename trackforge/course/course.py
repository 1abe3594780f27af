"""The base type of each game's course."""

from abc import ABC, abstractmethod
from typing import ClassVar

from trackforge.base.game import Game


class Course(ABC):
    """One lap as a race sees it, with no coordinates. Each game's is a frozen dataclass."""

    game: ClassVar[Game]

    @property
    @abstractmethod
    def lap_length(self) -> int:
        """The number of cells or fields in a lap. Where lanes differ, it is their average."""
