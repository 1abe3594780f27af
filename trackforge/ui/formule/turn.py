"""A player's Formule turn: the speed and path together, then the dice one by one."""

from collections.abc import Iterable
from functools import lru_cache, partial

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import _, ngettext
from trackforge.course.formule.cells import Cell
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.shapes import Circle, Figure, Text
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.engine import FormuleRace
from trackforge.engine.formule.actions import NoWay, SetSpeed
from trackforge.engine.formule.paths import CellPath, PathEnding
from trackforge.playtest.estimates import percent
from trackforge.playtest.formule.hints import FormuleHint
from trackforge.playtest.game import Hint
from trackforge.ui.formule.scene import FormuleScene
from trackforge.ui.formule.speedometer import DialSpeed, SpeedDial, SpeedPrompt
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.prompt import (
    DANGEROUS,
    RISKY,
    SAFE,
    MarkStyle,
    PlaceMark,
    Prompt,
    TurnChoice,
    TurnPresenter,
)

_DANGER = 0.35
"""From this chance of going off, a path is shown in red."""


class FormuleTurnPresenter(TurnPresenter):
    """The presenter of a Formule turn, which holds the speed and the path picked so far."""

    def __init__(self, controller: RaceController, scene: FormuleScene) -> None:
        super().__init__(controller)
        self._scene, self._places = scene, scene.places
        self._picked_in: object = None
        self._speed = 0
        self._path: CellPath | None = None

    @property
    def _race(self) -> FormuleRace:
        race = self._controller.session.race
        assert isinstance(race, FormuleRace)
        return race

    def prompt(self) -> Prompt:
        race = self._race
        here = self._scene.placed_cars(race)[race.turn].place
        if race.path:
            return self._dice_prompt(race.path, here)
        if race.returning:
            return self._return_prompt(here)
        if not self._speeds():
            return Prompt(self._blocked_text(), self._no_way(), focus=(here,))
        if self._picked_in != self._controller.session.moment:
            self._picked_in = self._controller.session.moment
            self._speed = max(self._speeds(), key=self._preference)
            self._path = race.safest(self._speed)
        route, marks = self._route(here, self._path), self._marks()
        hint = _(
            "Pick a speed on the dial (↑ ↓) and a lit cell (← →), then press Enter. "
            "Green needs no dice; a percentage is the chance of going off."
        )
        return SpeedPrompt(
            self._summary(),
            self._choices(),
            marks,
            route,
            (*route, *(mark.place for mark in marks if mark.style is MarkStyle.SOLID)),
            dial=SpeedDial(self._dial_speeds(), self._speed, self._choose_speed),
            hint=hint if marks else "",
            signs=self._signs(path for speed in self._speeds() for path in race.paths(speed)),
        )

    def follow(self, hint: Hint) -> str:
        if isinstance(hint.action, NoWay):
            return "no-way"
        if isinstance(hint.action, SetSpeed):
            self._speed = hint.action.speed
        assert isinstance(hint, FormuleHint)
        self._path = hint.path
        return "drive"

    def steer(self, faster: int, aside: int) -> None:
        speeds = self._speeds()
        if self._race.path or self._race.returning or not speeds:
            return
        if faster:
            index = speeds.index(self._speed) + faster
            self._choose_speed(speeds[min(max(index, 0), len(speeds) - 1)])
        elif paths := sorted(self._race.paths(self._speed), key=_left_to_right):
            self._pick(self._speed, self._after(paths, aside))

    def _speeds(self) -> tuple[int, ...]:
        """Return the speeds on offer. A race saved between the speed and the path has one."""
        race = self._race
        return race.speeds() if race.speed is None else (race.speed,)

    def _preference(self, speed: int) -> tuple[bool, int, int, int]:
        """The dial starts at the cheapest speed that needs no dice, and the fastest of those."""
        path = self._race.safest(speed)
        cost = self._race.rules.change_cost(self._race.car.speed, speed)
        return bool(path and not path.drive.pit), -len(path.throws) if path else 0, -cost, speed

    def _choose_speed(self, speed: int) -> None:
        self._pick(speed, self._race.safest(speed))

    def _pick(self, speed: int, path: CellPath | None) -> None:
        self._speed, self._path = speed, path
        self.changed.emit()

    def _after(self, paths: list[CellPath], step: int = 1) -> CellPath:
        """Return the path after the chosen one, or else the first."""
        drives = [path.drive for path in paths]
        if self._path and self._path.drive in drives:
            return paths[(drives.index(self._path.drive) + step) % len(paths)]
        return paths[0]

    def _go(self) -> None:
        speed = [SetSpeed(self._speed)] if self._race.speed is None else []
        self._controller.act(*speed, *([self._path.drive] if self._path else []))

    def _colour(self, speed: int, path: CellPath | None) -> str:
        if not path or not path.throws:
            return SAFE
        return DANGEROUS if self._race.risk(speed, path).off >= _DANGER else RISKY

    def _dial_speeds(self) -> tuple[DialSpeed, ...]:
        speeds = []
        for speed, cost, refusal in self._race.speedometer():
            allowed = speed in self._speeds()
            colour = self._colour(speed, self._race.safest(speed)) if allowed else None
            speeds.append(DialSpeed(speed, cost, colour, refusal or _cost_text(speed, cost)))
        return tuple(speeds)

    def _marks(self) -> tuple[PlaceMark, ...]:
        """Mark every cell that the car can end on, and those of other speeds only faintly."""
        race = self._race
        under_route = self._path.drive.path[:-1] if self._path else ()
        ends: dict[Cell | None, PlaceMark] = {}
        for speed in sorted(self._speeds(), key=lambda speed: speed != self._speed):
            ways: dict[Cell | None, list[CellPath]] = {}
            for path in race.paths(speed):
                ways.setdefault(None if path.drive.pit else path.end, []).append(path)
            for end, paths in ways.items():
                chosen = self._path if speed == self._speed else None
                path = next((p for p in paths if chosen and p.drive == chosen.drive), paths[0])
                faint = speed != self._speed
                worded = path.throws and not faint and end not in under_route
                mark = PlaceMark(
                    self._places.cell(end) if end else self._places.pits,
                    self._colour(speed, path),
                    percent(race.risk(speed, path).off) if worded else "",
                    partial(self._pick, speed, self._after(paths)),
                    MarkStyle.FAINT if faint else MarkStyle.SOLID,
                )
                ends.setdefault(end, mark)
        return tuple(ends.values())

    def _signs(self, paths: Iterable[CellPath]) -> tuple[tuple[BoardPlace, Figure], ...]:
        cells = self._race.cells
        return tuple(
            (self._places.cell(cells.name[cell]), _sign(limit))
            for cell in sorted({cell for path in paths for cell in path.cells})
            if (limit := cells.limit[cell]) is not None
        )

    def _route(self, here: BoardPlace, path: CellPath | None) -> tuple[BoardPlace, ...]:
        if not path:
            return (here,)
        pits = [self._places.pits] if path.drive.pit else []
        return here, *map(self._places.cell, path.drive.path), *pits

    def _summary(self) -> str:
        race, speed, path = self._race, self._speed, self._path
        sentences = [self._blocked_text()] if race.stuck or self._speeds() == (0,) else []
        sentences.append(_cost_text(speed, race.rules.change_cost(race.car.speed, speed)))
        if path and path.throws:
            message = ngettext(
                "{count} die for speeding: the chance of going off is {risk}.",
                "{count} dice for speeding: the chance of going off is {risk}.",
                len(path.throws),
            )
            risk = percent(race.risk(speed, path).off)
            sentences.append(message.format(count=len(path.throws), risk=risk))
        elif path:
            sentences.append(_("This path needs no dice."))
        return "\n".join(sentences)

    def _choices(self) -> tuple[TurnChoice, ...]:
        speed, path = self._speed, self._path
        text = {
            None: _("Brake to a stop"),
            PathEnding.ROAD: _("Drive at {speed} km/h"),
            PathEnding.PITS: _("Drive into the pits"),
            PathEnding.FINISH: _("Cross the line at {speed} km/h"),
        }[path.ending if path else None]
        dangerous = self._colour(speed, path) == DANGEROUS
        drive = TurnChoice("drive", text.format(speed=speed), self._go, dangerous=dangerous)
        other = self._stay_out() if path and path.drive.pit else self._turn_in()
        return drive, *other, *self._no_way()

    def _turn_in(self) -> tuple[TurnChoice, ...]:
        """Offer the pits at the speed that needs the fewest dice and is nearest the chosen."""
        race = self._race
        ways = [(s, path) for s in self._speeds() for path in race.paths(s) if path.drive.pit]
        if not ways:
            return ()
        way = min(ways, key=lambda way: (len(way[1].throws), abs(way[0] - self._speed)))
        tyres = race.rules.pit_tyres
        text = ngettext("Pit, for {count} tyre", "Pit, for {count} tyres", tyres)
        return (TurnChoice("pit", text.format(count=tyres), partial(self._pick, *way), "P"),)

    def _stay_out(self) -> tuple[TurnChoice, ...]:
        for speed in self._speed, max(self._speeds(), key=self._preference):
            if (path := self._race.safest(speed)) and not path.drive.pit:
                stay_out = partial(self._pick, speed, path)
                return (TurnChoice("pit", _("Stay out of the pits"), stay_out, "P"),)
        return ()

    def _blocked_text(self) -> str:
        if self._race.stuck and self._race.car.speed:
            return _("The road is blocked, and the car has too few tyres to brake in time.")
        return _("The way ahead is blocked.")

    def _no_way(self) -> tuple[TurnChoice, ...]:
        if not self._race.stuck or self._race.speed is not None:
            return ()
        moving = bool(self._race.car.speed)
        text = _("Go off the track") if moving else _("Wait")
        return (
            TurnChoice("no-way", text, partial(self._controller.act, NoWay()), dangerous=moving),
        )

    def _return_prompt(self, here: BoardPlace) -> Prompt:
        race = self._race
        beside = self._places.cell(race.cells.name[race.car.cell])
        if race.stuck:
            text = _("The car is on the verge, and another car stands on the cell beside it.")
            return Prompt(text, self._no_way(), focus=(here, beside))
        step_back = partial(self._controller.act, SetSpeed(0))
        return Prompt(
            _(
                "The car is on the verge. Getting back on the track takes this whole turn, "
                "and it sets off from speed 0 on the next."
            ),
            (TurnChoice("drive", _("Return to the track"), step_back),),
            (PlaceMark(beside, SAFE, pick=step_back),),
            (here, beside),
            (here, beside),
        )

    def _dice_prompt(self, path: CellPath, here: BoardPlace) -> Prompt:
        race, thrown = self._race, len(self._race.dice)
        step = path.throws[thrown]
        text = _("Die {number} of {count}, for {speed} km/h on a cell marked {limit}.").format(
            number=thrown + 1,
            count=len(path.throws),
            speed=race.speed,
            limit=race.cells.limit[path.cells[step]],
        )
        route = self._route(here, path)
        return Prompt(
            f"{text}\n{_die_rules(race.rules)}",
            self._throw_choice(_("Throw the die")),
            (PlaceMark(route[step + 1], RISKY, style=MarkStyle.FAINT),),
            route,
            route,
            hint=_("Every 40 km/h above a marked cell's safe speed costs one throw of the die."),
            signs=self._signs([path]),
        )


@lru_cache(maxsize=32)
def _sign(limit: int) -> Figure:
    """Draw a safe speed as large as a lane allows, with a thinner ring than in print."""
    ring = Circle((0, 0), 9.2, FULL_COLOUR.paper, FULL_COLOUR.red, 1.2)
    return Figure((ring, Text((0, 0), str(limit), 9, FULL_COLOUR.ink, bold=True, fit=15.5)))


def _left_to_right(path: CellPath) -> tuple[bool, Cell]:
    return path.drive.pit, path.end or (0, 0)


def _cost_text(speed: int, cost: int) -> str:
    if not cost:
        return _("{speed} km/h costs no tyres.").format(speed=speed)
    message = ngettext(
        "{speed} km/h costs {count} tyre.", "{speed} km/h costs {count} tyres.", cost
    )
    return message.format(speed=speed, count=cost)


def _die_rules(rules: FormuleRules) -> str:
    sentences = []
    for face, cost in enumerate(rules.die_tyres, 1):
        if face in rules.off_faces:
            sentences.append(_("A {face} puts the car off.").format(face=face))
        elif cost:
            message = ngettext(
                "A {face} costs {count} tyre.", "A {face} costs {count} tyres.", cost
            )
            sentences.append(message.format(face=face, count=cost))
    return " ".join(sentences)
