"""How a GP race is shown: its fields and lanes, its dice and its gauges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trackforge.base.colours import Lane, LaneColour
from trackforge.base.i18n import _, pgettext
from trackforge.course.gp.spots import Spot, Zone
from trackforge.drawing.gp.places import GpPlaces
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.theme import FULL_COLOUR, blend
from trackforge.engine import GpRace
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import GpMove, GpPosition, TrainingRun
from trackforge.engine.race import LogEntry
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.gp.landmarks import landmark, landmark_sentence
from trackforge.ui.gp.rethrows import explain_driver, explain_stable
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
            note = _note(race, result.car) if car.position else ""
            rows.append(StandingsRow(result.car, result.place, gauges, result.place is None, note))
        rows += (
            StandingsRow(car, None, (), out=True) for car in self._drivers if car not in race.cars
        )
        return StandingsData(_("Standings, round {round}").format(round=race.round), headings, rows)

    def detailed_table(self, race: GpRace) -> StandingsData:
        table = self.table(race)
        headings = [(_("Stable"), "")]
        if race.cars:
            headings += (
                (_("Field"), _("The field's number from the line")),
                (_("Lane"), _("The lane, counted from the driver's left")),
                (_("Where"), _("Fields before (−), into or after (+) a corner or the line")),
            )
        rows = [self._detailed(race, row) for row in table.rows]
        wordy = (3,) if race.cars else ()
        return StandingsData(table.title, (*headings, *table.headings), rows, wordy, has_teams=True)

    def _detailed(self, race: GpRace, row: StandingsRow) -> StandingsRow:
        team, car = self._drivers[row.car].team, race.cars.get(row.car)
        row = row._replace(note=f"{team}\n{row.note}".strip())
        if car is None or (at := car.position) is None:
            return row._replace(gauges=(team, *[""] * (3 * bool(race.cars)), *row.gauges))
        field = str(at.field) if at.zone is Zone.ROAD else "–"
        lap, penalty, rethrows, pit = row.gauges
        rethrows += "*" * bool(explain_stable(race, row.car))
        where = field, str(at.lane), self.landmark(race, row.car)
        return row._replace(
            gauges=(team, *where, lap, penalty, rethrows, pit), swatches=((2, swatch(at.colours)),)
        )

    def landmark(self, race: GpRace, car: int) -> str:
        state = race.cars.get(car)
        return landmark(state.spot, race.setup.course) if state and state.position else ""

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


def lane_title(number: int, lane: Lane) -> str:
    names = {
        LaneColour.RED: pgettext("a lane is", "red"),
        LaneColour.WHITE: pgettext("a lane is", "white"),
        LaneColour.BLUE: pgettext("a lane is", "blue"),
    }
    colours = "/".join(names[colour] for colour in lane)
    return _("Lane {number}: {colours}").format(number=number, colours=colours)


def swatch(lane: Lane) -> tuple[str, ...]:
    return tuple(FULL_COLOUR.lane(colour)[0] for colour in lane)


def _note(race: GpRace, car: int) -> str:
    where = landmark_sentence(race.cars[car].spot, race.setup.course)
    return "\n".join(filter(None, [where, explain_driver(race, car), explain_stable(race, car)]))
