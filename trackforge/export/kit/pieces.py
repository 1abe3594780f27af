"""Which pieces each game needs, and how many."""

from collections import Counter
from collections.abc import Callable, Iterator

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.units import Size
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.formule.speedometer import pointer, speedometer
from trackforge.drawing.formule.tokens import TOKEN_SIDE, lap_token, token_values, tyre_token
from trackforge.drawing.kit.folded_car import folded_car, unfolded_size
from trackforge.drawing.kit.liveries import Livery, liveries
from trackforge.drawing.kit.strips import KitPiece, piece_grids
from trackforge.drawing.theme import Theme
from trackforge.export.cutting.fitting import frame_of
from trackforge.export.gp.throw_cards import throw_cards
from trackforge.export.options import ExportOptions
from trackforge.export.scale import CAR_MM
from trackforge.track.model import Track

MIN_LAPS_COUNTED = 5
"""Formule's players agree on the laps at the table, and may want more than the track's."""
_MAX_CUT_LENGTH = 165
_MAX_BORDER = 16
"""The most that bleed and a label add to a piece."""


def formule_pieces(track: Track, rules: FormuleRules, options: ExportOptions) -> list[Cutout]:
    theme = options.theme
    cars = liveries(len(rules.grid_tyres))
    tyres = [
        worth for start in rules.grid_tyres for worth in token_values(max(start, rules.pit_tyres))
    ]
    laps = token_values(max(track.route.terms.laps, MIN_LAPS_COUNTED) - 1) * len(cars)
    return [
        *(speedometer(livery, rules, theme) for livery in cars),
        *[pointer(theme)] * len(cars),
        *car_cutouts(cars, track, options),
        *_tokens(_("Tyre tokens"), tyres, tyre_token, options),
        *_tokens(_("Lap tokens"), laps, lap_token, options),
    ]


def gp_pieces(track: Track, rules: GpRules, options: ExportOptions) -> list[Cutout]:
    cars = liveries(rules.grid_places, rules.stable_size)
    return [*throw_cards(rules, options.theme), *car_cutouts(cars, track, options)]


def car_cutouts(cars: list[Livery], track: Track, options: ExportOptions) -> list[Cutout]:
    footprint = CAR_MM[0] * track.scale, CAR_MM[1] * track.scale
    pieces = [folded_car(livery, footprint, options.theme) for livery in cars]
    return piece_grids(_("Cars"), pieces, unfolded_size(footprint), grid_room(options))


def _tokens(
    label: str, worths: list[int], token: Callable[[int, Theme], KitPiece], options: ExportOptions
) -> Iterator[Cutout]:
    for worth, count in Counter(worths).items():
        pieces = [token(worth, options.theme)] * count
        yield from piece_grids(label, pieces, (TOKEN_SIDE, TOKEN_SIDE), grid_room(options))


def grid_room(options: ExportOptions) -> Size:
    frame = frame_of(options.paper, options.margin)
    return min(frame.width - _MAX_BORDER, _MAX_CUT_LENGTH), min(
        frame.height - _MAX_BORDER, _MAX_CUT_LENGTH
    )
