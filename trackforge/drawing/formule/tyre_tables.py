"""The tables of what a change of speed costs in Formule."""

from functools import lru_cache

from trackforge.base.footnotes import footnote, footnote_mark
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import _, current_language
from trackforge.base.languages import Language
from trackforge.base.speeds import SPEED_STEP
from trackforge.drawing.footnote_marks import footnoted
from trackforge.drawing.panels.plate import (
    BODY_BOTTOM,
    BODY_RIGHT,
    BODY_TOP,
    ROW_HEIGHT,
    ROWS,
    headed_plate,
)
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Figure, Line, Polygon, Text
from trackforge.drawing.theme import Theme, blend

_FIRST_COLUMN = -46.0


def tyre_tables(rules: FormuleRules, theme: Theme) -> Figure:
    """Draws the cost in tyres of each change of speed, about the origin."""
    return _tyre_tables(rules, theme, current_language())


@lru_cache(maxsize=16)
def _tyre_tables(rules: FormuleRules, theme: Theme, _language: Language) -> Figure:
    changes = range(SPEED_STEP, rules.top_speed + 1, SPEED_STEP)
    pink = theme.paper if theme.outlined else blend(theme.red, theme.paper, 0.84)
    green = blend(theme.grass, theme.paper, 0.62)
    faster, slower = (
        [footnote_mark(rules, field, index) for index in range(len(changes))]
        for field in ("speeding_up", "braking")
    )
    rows = [
        (_("Change, km/h"), changes, [""] * len(changes), theme.asphalt, theme.road_paint),
        (_("Speeding up"), rules.speeding_up, faster, green, theme.ink),
        (_("Braking"), rules.braking, slower, pink, theme.ink),
    ]
    column = (BODY_RIGHT - _FIRST_COLUMN) / len(changes)
    lefts = [_FIRST_COLUMN + index * column for index in range(len(changes))]
    shapes = headed_plate(_("Tyres to pay"), footnote(faster + slower, short=True), theme)
    for y, (heading, values, signs, fill, ink) in zip(ROWS, rows, strict=True):
        top, bottom = y + ROW_HEIGHT / 2, y - ROW_HEIGHT / 2
        if theme.outlined:
            shapes.append(Line(((-BODY_RIGHT, top), (BODY_RIGHT, top)), theme.ink, 0.3))
        else:
            shapes.append(Polygon(rectangle(-BODY_RIGHT, bottom, BODY_RIGHT, top), fill))
        shapes.append(
            Text((2 - BODY_RIGHT, y), heading, 4.2, ink, 0, "start", True, 35, face="display")
        )
        for left, value, sign in zip(lefts, values, signs, strict=True):
            number = Text(
                (left + column / 2, y),
                str(value),
                6,
                ink,
                bold=True,
                fit=column - 3.5,
                face="display",
            )
            shapes += footnoted(number, sign, min(column / 3.2, 3.6))
    shapes += (Line(((x, BODY_BOTTOM), (x, BODY_TOP)), theme.ink, 0.25) for x in lefts)
    return Figure(tuple(shapes))
