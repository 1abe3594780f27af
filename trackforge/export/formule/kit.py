"""The pieces that a game of Formule needs, and how many of each."""

from collections import Counter
from collections.abc import Callable, Iterator

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import _
from trackforge.drawing.cutout import Cutout, bleed_fill
from trackforge.drawing.formule.speedometer import pointer, speedometer
from trackforge.drawing.formule.tokens import TOKEN_SIDE, lap_token, token_values, tyre_token
from trackforge.drawing.kit.liveries import liveries
from trackforge.drawing.kit.strips import KitPiece, piece_grids
from trackforge.drawing.primitives import rounded_rect
from trackforge.drawing.theme import Theme
from trackforge.export.kit.cars import car_cutouts, cars_from_above, grid_room, kit_liveries
from trackforge.export.options import ExportOptions
from trackforge.track.model import Track

MIN_LAPS_COUNTED = 5
"""Formule's players agree on the laps at the table, and may want more than the track's."""


def formule_pieces(track: Track, rules: FormuleRules, options: ExportOptions) -> list[Cutout]:
    theme = options.theme
    cars = kit_liveries(options.race, len(rules.grid_tyres))
    agreed = options.race.race.setup.laps if options.race else track.route.terms.laps
    tyres = [
        worth
        for start in rules.grid_tyres[: len(cars)]
        for worth in token_values(max(start, rules.pit_tyres))
    ]
    laps = token_values(max(agreed, MIN_LAPS_COUNTED) - 1) * len(cars)
    return [
        *(speedometer(livery, rules, theme) for livery in cars),
        *[pointer(theme)] * len(cars),
        *car_cutouts(cars, track, options),
        *_tokens(_("Tyre tokens"), tyres, tyre_token, options),
        *_tokens(_("Lap tokens"), laps, lap_token, options),
    ]


def formule_tabletop_pieces(track: Track, rules: FormuleRules, theme: Theme) -> list[Cutout]:
    cars = liveries(len(rules.grid_tyres))
    square = rounded_rect(TOKEN_SIDE, TOKEN_SIDE, 1.5)
    kinds = (_("Tyre token {worth}"), tyre_token), (_("Lap token {worth}"), lap_token)
    cards = [
        *(
            Cutout(label.format(worth=worth), square, token(worth, theme))
            for label, token in kinds
            for worth in (1, 5)
        ),
        *(speedometer(livery, rules, theme) for livery in cars),
        pointer(theme),
    ]
    on_paper = (
        card._replace(items=(bleed_fill(card.outline, theme.paper), *card.items)) for card in cards
    )
    return [*cars_from_above(cars, track, theme), *on_paper]


def _tokens(
    label: str, worths: list[int], token: Callable[[int, Theme], KitPiece], options: ExportOptions
) -> Iterator[Cutout]:
    for worth, count in Counter(worths).items():
        pieces = [token(worth, options.theme)] * count
        yield from piece_grids(label, pieces, (TOKEN_SIDE, TOKEN_SIDE), grid_room(options))
