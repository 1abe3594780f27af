"""A footnote mark set beside a number, so that the number keeps its place in a table or dial."""

from trackforge.drawing.shapes import Text

_DIGIT_WIDTHS = {"plain": 0.696, "display": 0.68}
"""The width of the widest bold digit of each typeface, as a share of its size."""


def footnoted(number: Text, sign: str, size: float) -> list[Text]:
    """Returns a bold, centred, upright number, followed by its mark if it has one."""
    if not sign:
        return [number]
    width = _DIGIT_WIDTHS[number.face] * number.size * len(number.text)
    width = min(width, number.fit or width)
    at = number.at[0] + width / 2 + 0.05, number.at[1] + 0.15 * number.size
    return [number, Text(at, sign, size, number.fill, anchor="start")]
