"""Finding words in the manual, whatever their accents and endings."""

import re
import unicodedata
from collections.abc import Iterable

from trackforge.ui.manual.pages import ManualPage, Section

_TITLE_WEIGHT = 10
_ENDING = re.compile(r"(?<=\w{3})[aeiouy]*s?$")
"""A final vowel or plural, without which “zatáčka” finds “zatáčky” and “tyres” finds “tyre”."""


def folded(text: str) -> str:
    """Drop accents and capitals, keeping each letter in its place."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower() for letter in text)


def word_patterns(query: str) -> list[re.Pattern[str]]:
    """Return a pattern for each word, which matches the folded words that begin like it."""
    stems = (_ENDING.sub("", word) for word in re.findall(r"\w+", folded(query)))
    return [re.compile(rf"\b{stem}\w*") for stem in stems]


def find_sections(pages: Iterable[ManualPage], query: str) -> list[Section]:
    """Return the sections that have every word, with those that are most about them first."""
    patterns = word_patterns(query)
    scores = {}
    for page in pages:
        for section in page.sections:
            title, text = folded(section.title), folded(section.text)
            counts = [
                _TITLE_WEIGHT * len(pattern.findall(title)) + len(pattern.findall(text))
                for pattern in patterns
            ]
            if counts and all(counts):
                scores[section] = min(counts), sum(counts)
    return sorted(scores, key=scores.__getitem__, reverse=True)
