"""The breaking of a user's name into the few lines that a plate has room for."""

import textwrap

from trackforge.base.wording import one_line


def wrapped(text: str, per_line: int, max_lines: int, longest: int) -> list[str]:
    """Breaks text into lines, which grow to `longest` characters before the text is cut short."""
    text = one_line(text)
    for width in range(per_line, longest + 1):
        lines = textwrap.wrap(text, width, break_long_words=False)
        if len(lines) <= max_lines and all(len(line) <= longest for line in lines):
            return lines
    return textwrap.wrap(text, longest, max_lines=max_lines, placeholder="…")
