"""How a GP race is shown: its fields and lanes, its dice and its gauges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trackforge.base.i18n import _
from trackforge.course.gp.spots import Spot
from trackforge.drawing.gp.places import GpPlaces
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.theme import FULL_COLOUR, blend
from trackforge.engine import GpRace
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import GpMove, GpPosition, TrainingRun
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


class GpScene(RaceScene):
    """The scene of a GP race, whose cars stand in the lanes of fields."""

    theme = replace(
        FULL_COLOUR,
        red=blend(FULL_COLOUR.red, FULL_COLOUR.paper, 0.38),
        blue=blend(FULL_COLOUR.blue, FULL_COLOUR.paper, 0.38),
        ink=blend(FULL_COLOUR.ink, FULL_COLOUR.paper, 0.3),
    )
    """Paler lanes, or red and blue cars would be lost on them."""

    def __init__(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> None:
        super().__init__(drivers)
        self.places = GpPlaces(analysis)

    def _place(self, race: GpRace, position: GpPosition) -> BoardPlace:
        spot = race.spots.find(position.zone, position.field, position.corner)
        return self.places.lane(spot, position.lane)

    def places_along(self, spots: Sequence[Spot]) -> list[BoardPlace]:
        return list(map(self.places.field, spots))

    def way(self, race: GpRace, entry: LogEntry) -> list[BoardPlace]:
        if not isinstance(entry, GpMove):
            return []
        way = [self._place(race, entry.start), *self.places_along(race.way(entry))]
        return [*way[:-1], self._place(race, entry.end)] if entry.end else way

    def dice(self, race: GpRace, entry: LogEntry | None) -> DiceFaces:
        if isinstance(entry, GpMove):
            return (*entry.dice, entry.pit_die) if entry.pit_die else entry.dice
        if entry:
            return sum(entry.throws, ()) if isinstance(entry, TrainingRun) else ()
        training = race.training if race.phase is Phase.TRAINING else None
        thrown = sum(training.throws, ()) if training else race.dice
        return (*thrown, *[None] * race.dice_due)

    def table(self, race: GpRace) -> StandingsData:
        if race.training and race.phase is Phase.TRAINING:
            runs = race.training.ranking()
            rows = [
                StandingsRow(run.car, at, (str(run.distance),)) for at, run in enumerate(runs, 1)
            ]
            rows += (
                StandingsRow(car, None, ("",))
                for car in self._drivers
                if car not in race.training.runs
            )
            return StandingsData(_("Training"), ((_("Fields"), _("The length of the run")),), rows)
        headings = (
            (_("Lap"), _("The lap that the car is on")),
            (_("Pen."), _("Penalty points")),
            (_("Re-t."), _("Re-throws that the driver may still use")),
            (_("Pit"), _("Whether the car has made its pit stop")),
        )
        rows = []
        for result in race.standings():
            car = race.cars[result.car]
            lap = progress_text(result, race.setup.terms.laps)
            rethrows = str(car.rethrows) if car.position else "–"
            gauges = lap, str(car.penalty), rethrows, "✓" if car.pitted else "–"
            rows.append(StandingsRow(result.car, result.place, gauges, result.place is None))
        rows += (
            StandingsRow(car, None, (), out=True) for car in self._drivers if car not in race.cars
        )
        return StandingsData(_("Standings, round {round}").format(round=race.round), headings, rows)

    def gauges(self, race: GpRace, car: int) -> str:
        if car not in race.cars:
            return _("Training")
        state, terms = race.cars[car], race.setup.terms
        return _("Lap {lap} · Penalty {points}/{limit} · Re-throws: {rethrows}").format(
            lap=lap_text(state.laps, terms.laps),
            points=state.penalty,
            limit=terms.penalty_limit,
            rethrows=state.rethrows,
        )
