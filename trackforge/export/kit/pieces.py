"""Which pieces each game needs, and how many."""

from collections import Counter
from collections.abc import Callable, Iterator

from trackforge.base.house_rules import FormuleRules, GpRules
from trackforge.base.i18n import _
from trackforge.base.units import Size
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.kit.folded_car import folded_car, unfolded
from trackforge.drawing.kit.liveries import Livery, liveries
from trackforge.drawing.kit.speedometer import pointer, speedometer
from trackforge.drawing.kit.strips import Piece, strips
from trackforge.drawing.kit.tokens import TOKEN, lap_token, purse, tyre_token
from trackforge.drawing.theme import Theme
from trackforge.export.cutting.fitting import frame_of
from trackforge.export.kit.throw_cards import throw_cards
from trackforge.export.options import ExportOptions
from trackforge.export.scale import CAR_MM
from trackforge.track.model import Track

FEWEST_LAPS_COUNTED = 5
"""Formule's players agree on the laps at the table, and may want more than the track's."""
_LONGEST_CUT = 165
_TRIMMINGS = 16
"""The most that bleed and a label add to a piece."""


def formule_pieces(track: Track, rules: FormuleRules, options: ExportOptions) -> list[Cutout]:
    theme = options.theme
    cars = liveries(len(rules.grid_tyres))
    tyres = [worth for start in rules.grid_tyres for worth in purse(max(start, rules.pit_tyres))]
    laps = purse(max(track.route.terms.laps, FEWEST_LAPS_COUNTED) - 1) * len(cars)
    return [
        *(speedometer(livery, rules, theme) for livery in cars),
        *[pointer(theme)] * len(cars),
        *_cars(cars, track, options),
        *_tokens(_("Tyre tokens"), tyres, tyre_token, options),
        *_tokens(_("Lap tokens"), laps, lap_token, options),
    ]


def gp_pieces(track: Track, rules: GpRules, options: ExportOptions) -> list[Cutout]:
    cars = liveries(rules.grid_places, rules.stable_size)
    return [*throw_cards(rules, options.theme), *_cars(cars, track, options)]


def _cars(cars: list[Livery], track: Track, options: ExportOptions) -> list[Cutout]:
    footprint = CAR_MM[0] * track.scale, CAR_MM[1] * track.scale
    pieces = [folded_car(livery, footprint, options.theme) for livery in cars]
    return strips(_("Cars"), pieces, unfolded(footprint), _room(options))


def _tokens(
    label: str, worths: list[int], token: Callable[[int, Theme], Piece], options: ExportOptions
) -> Iterator[Cutout]:
    for worth, count in Counter(worths).items():
        pieces = [token(worth, options.theme)] * count
        yield from strips(label, pieces, (TOKEN, TOKEN), _room(options))


def _room(options: ExportOptions) -> Size:
    frame = frame_of(options.paper, options.margin)
    return min(frame.width - _TRIMMINGS, _LONGEST_CUT), min(frame.height - _TRIMMINGS, _LONGEST_CUT)
