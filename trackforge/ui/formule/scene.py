"""How a Formule race is shown: its cells, its dice and its gauges."""

from collections.abc import Mapping

from trackforge.base.i18n import _
from trackforge.drawing.formule.places import FormulePlaces
from trackforge.drawing.places import BoardPlace
from trackforge.engine import FormuleRace
from trackforge.engine.formule.actions import CourseArea, FormuleMove, FormulePosition
from trackforge.engine.race import LogEntry
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.scene import (
    DiceFaces,
    RaceScene,
    StandingsData,
    StandingsRow,
    lap_text,
    progress_text,
)


class FormuleScene(RaceScene):
    """The scene of a Formule race, whose cars stand on cells, on the verge or in the pits."""

    def __init__(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> None:
        super().__init__(drivers)
        self.places = FormulePlaces(analysis)

    def _place(self, race: FormuleRace, position: FormulePosition) -> BoardPlace:
        if position.area is CourseArea.PITS:
            return self.places.pit(position.depth)
        if position.area is CourseArea.VERGE:
            return self.places.verge(position.cell, position.depth)
        return self.places.cell(position.cell)

    def way(self, race: FormuleRace, entry: LogEntry) -> list[BoardPlace]:
        assert isinstance(entry, FormuleMove)
        way = [self._place(race, entry.start), *map(self.places.cell, entry.path)]
        if entry.end and entry.end.area is not CourseArea.ROAD:
            way.append(self._place(race, entry.end))
        return way

    def dice(self, race: FormuleRace, entry: LogEntry | None) -> DiceFaces:
        if isinstance(entry, FormuleMove):
            return entry.dice
        due = len(race.path.throws) if race.path else 0
        return (*race.dice, *[None] * (due - len(race.dice)))

    def table(self, race: FormuleRace) -> StandingsData:
        headings = (
            (_("Lap"), _("The lap that the car is on")),
            (_("km/h"), _("Speed")),
            (_("Tyres"), _("Tyres left")),
        )
        rows = []
        for result in race.standings():
            car = race.cars[result.car]
            gauges = progress_text(result, race.setup.laps), str(car.speed), str(car.tyres)
            rows.append(StandingsRow(result.car, result.place, gauges, result.place is None))
        return StandingsData(_("Standings, round {round}").format(round=race.round), headings, rows)

    def gauges(self, race: FormuleRace, car: int) -> str:
        state = race.cars[car]
        speed = race.speed if car == race.turn and race.speed else state.speed
        return _("Lap {lap} · {speed} km/h · Tyres: {tyres}").format(
            lap=lap_text(state.laps, race.setup.laps), speed=speed, tyres=state.tyres
        )
