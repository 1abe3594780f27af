"""The kit's paper cars, in grids of a size that is easy to cut."""

from trackforge.base.i18n import _
from trackforge.base.units import Size
from trackforge.drawing.cars import CAR_LENGTH
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.kit.folded_car import folded_car, unfolded_size
from trackforge.drawing.kit.liveries import Livery, liveries
from trackforge.drawing.kit.strips import piece_grids
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.theme import Theme
from trackforge.engine.race import teams
from trackforge.export.cutting.fitting import frame_of
from trackforge.export.options import ExportOptions
from trackforge.export.scale import CAR_MM
from trackforge.files.races import SavedRace
from trackforge.track.model import Track

_MAX_CUT_LENGTH = 165
_MAX_BORDER = 16
"""The most that bleed and a label add to a piece."""


def kit_liveries(saved: SavedRace | None, cars: int, stable_size: int = 1) -> list[Livery]:
    """Lists a race's cars, stable by stable. With no race, so many are numbered from 1."""
    if saved is None:
        return liveries(cars, stable_size)
    entrants = saved.race.setup.entrants
    colours = {car.number: seat.colour for car, seat in zip(entrants, saved.seats, strict=False)}
    return [
        Livery(number, stable, colours.get(number, ""))
        for stable, numbers in enumerate(teams(entrants))
        for number in numbers
    ]


def car_cutouts(cars: list[Livery], track: Track, options: ExportOptions) -> list[Cutout]:
    footprint = CAR_MM[0] * track.scale, CAR_MM[1] * track.scale
    pieces = [folded_car(livery, footprint, options.theme) for livery in cars]
    return piece_grids(_("Cars"), pieces, unfolded_size(footprint), grid_room(options))


def cars_from_above(cars: list[Livery], track: Track, theme: Theme) -> list[Cutout]:
    """Draws each car alone, as large as a folded one stands on the board."""
    length, width = CAR_MM[0] * track.scale, CAR_MM[1] * track.scale
    outline = rectangle(-length / 2, -width / 2, length / 2, width / 2)
    return [
        Cutout(
            _("Car {number}").format(number=livery.number),
            outline,
            livery.from_above(theme, (0, 0), length / CAR_LENGTH),
        )
        for livery in cars
    ]


def grid_room(options: ExportOptions) -> Size:
    """Returns the size of the largest grid of small pieces that suits the paper."""
    frame = frame_of(options.paper, options.margin)
    width, height = frame.width - _MAX_BORDER, frame.height - _MAX_BORDER
    return min(width, _MAX_CUT_LENGTH), min(height, _MAX_CUT_LENGTH)
