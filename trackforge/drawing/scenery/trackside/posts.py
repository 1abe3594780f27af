"""Where the start gantry, the marshals, the braking boards and the standing crowds go."""

from itertools import product

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.posts import GANTRY_LENGTH
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.trackside.bends import Bend
from trackforge.drawing.scenery.trackside.claims import Claims, beside
from trackforge.drawing.scenery.trackside.home_straight import HomeStraight
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET
from trackforge.drawing.scenery.trackside.traps import TRAP_REACH, WALL_WIDTH
from trackforge.track.artwork import SceneryKind

_BOARD_DISTANCES = 62, 102, 142
_BEHIND_THE_RAIL = RAIL_OFFSET + 10
_BEHIND_THE_TRAP = TRAP_REACH + WALL_WIDTH + 10


def start_gantry(straight: HomeStraight, line: float) -> SceneryObject:
    """Returns the gantry opposite the pits. Its arm ends at the asphalt, and hides no cell."""
    offset = -straight.pit_side * (straight.edge + 1 + GANTRY_LENGTH / 2)
    return beside(straight.path, line, offset, SceneryKind.START_GANTRY)


def add_braking_boards(claims: Claims, bend: Bend) -> None:
    """Adds the three boards on the straight before a bend, if all of them have room."""
    if bend.after_straight and bend.turn > 2:
        for side in bend.outside, -bend.outside:
            offset = side * (RAIL_OFFSET + 6)
            boards = [
                beside(bend.path, bend.start - distance, offset, SceneryKind.BRAKING_BOARD, bars)
                for bars, distance in enumerate(_BOARD_DISTANCES)
            ]
            if all(map(claims.fits, boards)):
                claims.add(boards)
                return


def add_bend_posts(claims: Claims, bend: Bend, seed: int) -> None:
    """Adds a marshal's post and, by chance, a recovery crane and a standing crowd."""
    random, path, out = chance(seed, "posts", bend.key), bend.path, bend.outside

    def add(kind: SceneryKind, places: list[tuple[float, float]]) -> None:
        variant = random.randrange(100)
        within = ((at, offset) for at, offset in places if 0 <= at <= path.length)
        claims.add_first(beside(path, at, offset, kind, variant) for at, offset in within)

    def near(distances: list[float], *offsets: float) -> list[tuple[float, float]]:
        return list(product(distances, offsets))

    entry, way_out = (
        [bend.start - at for at in (32, 20, 45)],
        [bend.end + at for at in (85, 110, 60)],
    )
    inside = near([bend.middle, bend.start, bend.end], -out * (_BEHIND_THE_RAIL + 2))
    add(SceneryKind.MARSHAL_POST, near(entry + way_out, out * _BEHIND_THE_RAIL) + inside)
    if random.random() < 0.45:
        places = near([bend.end + at for at in (70, 95, 120)], out * 64, out * 74)
        add(SceneryKind.RECOVERY_CRANE, places)
    if random.random() < 0.8:
        outside = near([bend.middle, bend.middle + 25, bend.middle - 25], out * _BEHIND_THE_TRAP)
        add(SceneryKind.SPECTATORS, outside + near(way_out, -out * 59, out * 60))
