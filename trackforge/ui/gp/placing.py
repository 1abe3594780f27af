"""What the jury means when it points at a place for a car."""

from trackforge.course.gp.spots import Spot, Zone
from trackforge.engine import GpRace
from trackforge.engine.gp.actions import PlaceCar


def free_lanes(race: GpRace, car: int, spot: Spot) -> list[int]:
    """Return the lanes of a field, from 1, in which no other car stands."""
    taken = {lane for lane, other in race.traffic.on(spot).items() if other.number != car}
    return [lane + 1 for lane in range(len(spot.lanes)) if lane not in taken]


def placed(race: GpRace, car: int, spot: Spot, lane: int) -> PlaceCar:
    """Return the action that puts a car there, on the lap that moves it least."""
    state = race.cars[car]
    lap = state.crossings + round((state.spot.index - spot.index) / len(race.spots.every))
    lap = min(max(lap, 0), race.setup.laps)
    corner = None if spot.zone is Zone.ROAD else spot.corner
    return PlaceCar(car, lap, spot.field, lane, spot.zone, corner, state.pitted)
