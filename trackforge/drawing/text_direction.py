"""The order in which a line that mixes left-to-right and right-to-left scripts is set.

python-bidi only reorders a string, and does not say where each character went or which way it runs.
So every character is followed by its number, spelt in Unicode's invisible tag characters. The
bidirectional algorithm ignores those, and keeps them with the character before them.
"""

import re
import unicodedata

from bidi import get_base_level, get_display

_TURNING = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
"""The bidirectional classes without which a line simply runs from the left."""
_TO_TAGS = {code: 0xE0000 + code for code in range(0x20, 0x7F)}
_FROM_TAGS = {tag: code for code, tag in _TO_TAGS.items()}
_OWN_TAGS = dict.fromkeys(_FROM_TAGS, "\N{ZERO WIDTH SPACE}")
"""A flag emoji has tags of its own, which must not be taken for a number."""
_END_MARKS = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"


def from_the_left(text: str) -> list[range]:
    """Returns the stretches of the text's indices. One that runs right to left has a step of -1."""
    if _TURNING.isdisjoint(map(unicodedata.bidirectional, text)):
        return [range(len(text))]
    numbered = "".join(
        character + f"<{index}>".translate(_TO_TAGS)
        for index, character in enumerate(text.translate(_OWN_TAGS))
    )
    # Tags at the very end would run as the whole line does, and not as their character does.
    shown = str(get_display(numbered + _END_MARKS[get_base_level(text)]))
    numbers = "".join(chr(_FROM_TAGS[code]) for code in map(ord, shown) if code in _FROM_TAGS)
    stretches: list[range] = []
    for opening, digits in re.findall(r"([<>])(\d+)[<>]", numbers):
        step = 1 if opening == "<" else -1
        start = index = int(digits[::step])
        if stretches and (stretches[-1].stop, stretches[-1].step) == (index, step):
            start = stretches.pop().start
        stretches.append(range(start, index + step, step))
    return stretches
