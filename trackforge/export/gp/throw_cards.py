"""GP's three cards that say what a throw allows."""

from collections.abc import Sequence

from trackforge.base.colours import Lane, LaneColour, lane_of
from trackforge.base.footnotes import footnote, footnote_mark
from trackforge.base.gp.house_rules import MAX_DICE, CardRow, GpRules
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.base.wording import dice_count
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.gp.legend import swatch_drawing
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Line, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import (
    Block,
    beside,
    centred_block,
    display_line,
    long_paragraph,
    paragraph,
    stacked,
)
from trackforge.export.page import items_of

_WIDTH, _MIN_HEIGHT, _PADDING = 80.0, 68.0, 4.0
_INSIDE = _WIDTH - 2 * _PADDING
_THROWS, _SWATCH = 18.0, 18.0
_MAX_ROW_HEIGHT, _MAX_TABLE_HEIGHT = 11.5, 115.0
_FONT_SIZE = 3.1
_FOOTNOTE_SIZE = 2.6
_LANE_CARDS = 2
"""There is one lane card for each end of the table."""


def throw_cards(rules: GpRules, theme: Theme) -> list[Cutout]:
    highest = MAX_DICE * DIE_FACES
    lane_card = _card(
        _("Lane card"),
        footnote_mark(rules, "lane_card"),
        _("The total that you threw allows these lanes."),
        _rows(rules.lane_card, highest, theme),
        _("If none is free, take the nearest slower lane, or else the slowest that is left."),
        theme,
    )
    pit_table = _card(
        _("Pit-stop table"),
        footnote_mark(rules, "pit_table"),
        _("The pit-stop die allows these lanes."),
        _rows(rules.pit_table, DIE_FACES, theme),
        _("This throw cannot be taken back."),
        theme,
    )
    training_table = _card(
        _("Training table"),
        footnote_mark(rules, "training_table"),
        _("The total that you threw earns the dice for your next throw."),
        _rows(rules.training_table, highest, theme, as_dice=True),
        _("A run begins with one die."),
        theme,
    )
    return [*[lane_card] * _LANE_CARDS, pit_table, training_table]


def _rows(
    card: Sequence[CardRow], highest: int, theme: Theme, *, as_dice: bool = False
) -> list[Block]:
    height = min(_MAX_ROW_HEIGHT, _MAX_TABLE_HEIGHT / len(card))
    rule = Line(((0, -height), (_INSIDE, -height)), theme.soft_ink, 0.15)
    lasts = [row.least - 1 for row in card[1:]] + [highest]
    rows = []
    for row, last in zip(card, lasts, strict=True):
        totals = str(last) if last == row.least else f"{row.least}–{last}"
        colours = lane_of(*row.colours)
        cells = [_words(totals, 4.8, _THROWS, height, theme)]
        if as_dice:
            cells.append(_swatch(colours[0], height, theme))
            cells.append(_words(dice_count(colours[0].dice), 4.2, 2 * _SWATCH, height, theme))
        else:
            cells += _swatches(colours, height, theme)
        line = beside(cells)
        rows.append(Block(_INSIDE, height, line.items + Block.of(0, 0, [rule]).items))
    return rows


def _swatches(colours: Lane, height: float, theme: Theme) -> list[Block]:
    """Each colour keeps to a column of its own, the slowest first."""
    return [
        _swatch(colour, height, theme) if colour in colours else Block(_SWATCH, height)
        for colour in reversed(LaneColour)
    ]


def _swatch(colour: LaneColour, height: float, theme: Theme) -> Block:
    drawing = swatch_drawing((colour,), theme).scaled(min(0.92, height / 11))
    return centred_block(items_of(drawing), _SWATCH, height)


def _words(text: str, size: float, width: float, height: float, theme: Theme) -> Block:
    words = paragraph(text, size, width, anchor="middle", bold=True, fill=theme.ink)
    return Block(width, height, words.at(0, (height - words.height) / 2))


def _card(title: str, sign: str, lead: str, rows: list[Block], note: str, theme: Theme) -> Cutout:
    """Makes a card whose footnote mark, `sign`, stands for its whole table."""
    band, on_band = theme.area(theme.ink)
    name = display_line(title + sign, 5.6, _INSIDE, on_band)
    head = name.height + 5
    body = stacked(
        [
            long_paragraph(lead, _FONT_SIZE, _INSIDE, fill=theme.ink),
            stacked(rows),
            long_paragraph(note, _FONT_SIZE, _INSIDE, fill=theme.ink),
            long_paragraph(footnote([sign]), _FOOTNOTE_SIZE, _INSIDE, fill=theme.soft_ink),
        ],
        1.8,
    )
    height = max(head + 2.5 + body.height + _PADDING, _MIN_HEIGHT)
    ground: list[Shape] = [
        Polygon(rectangle(-5, -head, _WIDTH + 5, 5), band),
        Line(((-5, -head), (_WIDTH + 5, -head)), theme.red, 0.8),
    ]
    items = *Block.of(0, 0, ground).items, *name.at(_PADDING, 2.6), *body.at(_PADDING, head + 2.5)
    return Cutout(title, rectangle(0, -height, _WIDTH, 0), items)
