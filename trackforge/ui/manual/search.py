"""Finding words in the manual, whatever their accents and endings."""

import re
import unicodedata
from collections.abc import Iterable

from trackforge.ui.manual.pages import ManualPage, Section

_SHORTEST_STEM = 4
_ENDING = re.compile(r"(?<=\w{3})[aeiouy]*s?$")
"""A final vowel or plural, without which “zatáčka” finds “zatáčky” and “tyres” finds “tyre”."""


def folded(text: str) -> str:
    """Drop accents and capitals, keeping each letter in its place."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower() for letter in text)


def word_patterns(query: str) -> list[re.Pattern[str]]:
    """Return a pattern for each word, which matches the folded words that begin like it."""
    return [re.compile(rf"\b{_stem(word)}\w*") for word in _words(query)]


def find_sections(pages: Iterable[ManualPage], query: str) -> list[Section]:
    """Return the sections that have every word, with those that are most about them first.

    A word counts most in a heading, then in the page's title, and then as it was typed.
    """
    patterns, words = word_patterns(query), set(_words(query))
    scores = {}
    for page in pages:
        in_title = _count_found(patterns, page.title)
        for section in page.sections:
            text = folded(f"{section.title} {section.text}")
            counts = [len(pattern.findall(text)) for pattern in patterns]
            if counts and all(counts):
                in_heading = _count_found(patterns, section.title)
                as_typed = len(words.intersection(re.findall(r"\w+", text)))
                scores[section] = in_heading, in_title, as_typed, min(counts), sum(counts)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _words(query: str) -> list[str]:
    return re.findall(r"\w+", folded(query))


def _stem(word: str) -> str:
    """Keep about two thirds of a word, so that “odinstalovat” finds “odinstalace”."""
    return _ENDING.sub("", word)[: max(_SHORTEST_STEM, round(2 * len(word) / 3))]


def _count_found(patterns: list[re.Pattern[str]], text: str) -> int:
    return sum(bool(pattern.search(folded(text))) for pattern in patterns)
