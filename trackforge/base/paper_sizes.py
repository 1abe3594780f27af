"""Standard paper sizes, by the names that people call them."""

import re
from typing import NamedTuple


class Paper(NamedTuple):
    """A named size of paper, in millimetres."""

    name: str
    width: float
    height: float

    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)

    def upright(self) -> "Paper":
        return self.turned() if self.width > self.height else self


_SERIES_MM = {
    "A": (1189, 841, 594, 420, 297, 210, 148, 105),
    "B": (1414, 1000, 707, 500, 353, 250, 176, 125),
    "JIS B": (1456, 1030, 728, 515, 364, 257, 182, 128),
    "RA": (1220, 860, 610, 430, 305, 215),
    "SRA": (1280, 900, 640, 450, 320, 225),
}
"""From size 0 down. Each size's width is the next one's height."""
_INCHES = {
    "Letter": (8.5, 11),
    "Legal": (8.5, 14),
    "Tabloid": (11, 17),
    "Super B": (13, 19),
    "ANSI C": (17, 22),
    "ANSI D": (22, 34),
    "ANSI E": (34, 44),
    "Arch A": (9, 12),
    "Arch B": (12, 18),
    "Arch C": (18, 24),
    "Arch D": (24, 36),
    "Arch E": (36, 48),
}
_ALIASES = {"Ledger": "Tabloid", "ANSI A": "Letter", "ANSI B": "Tabloid", "Super A3": "A3+"}
_FILLER = re.compile(
    r"\b(?:din|iso|us|paper|size|format|landscape|portrait|papír|formát|na\s+šířku|na\s+výšku)\b"
    r"|[\s_,()-]"
)

STANDARD_PAPERS = {
    paper.name: paper
    for paper in (
        *(
            Paper(f"{series}{number}", sides[number + 1], sides[number])
            for series, sides in _SERIES_MM.items()
            for number in range(len(sides) - 1)
        ),
        *(Paper(name, round(w * 25.4, 1), round(h * 25.4, 1)) for name, (w, h) in _INCHES.items()),
        Paper("A3+", 329, 483),
    )
}


def standard_paper(text: str) -> Paper | None:
    """Return the upright paper that a name such as `din a 4` or `A3+ landscape` means."""
    wanted = _key(text)
    for name in *STANDARD_PAPERS, *_ALIASES:
        if _key(name) == wanted:
            return STANDARD_PAPERS[_ALIASES.get(name, name)]
    return None


def _key(name: str) -> str:
    return _FILLER.sub("", name.casefold()).replace("plus", "+")
