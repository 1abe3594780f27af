"""The pieces that a game of GP needs, and how many of each."""

from trackforge.base.gp.house_rules import GpRules
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.kit.liveries import liveries
from trackforge.drawing.theme import Theme
from trackforge.export.gp.throw_cards import throw_cards
from trackforge.export.kit.cars import car_cutouts, cars_from_above, kit_liveries
from trackforge.export.options import ExportOptions
from trackforge.track.model import Track


def gp_pieces(track: Track, rules: GpRules, options: ExportOptions) -> list[Cutout]:
    cars = kit_liveries(options.race, rules.grid_places, rules.stable_size)
    return [*throw_cards(rules, options.theme), *car_cutouts(cars, track, options)]


def gp_tabletop_pieces(track: Track, rules: GpRules, theme: Theme) -> list[Cutout]:
    return cars_from_above(liveries(rules.grid_places, rules.stable_size), track, theme)
