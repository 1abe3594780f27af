"""Formule's lessons. Every move, throw and cost in them is played through the engine."""

import math
from collections.abc import Sequence

from trackforge.base.footnotes import footnote_mark
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.game import Game
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _, ngettext
from trackforge.base.speeds import SPEED_STEP
from trackforge.course.formule.cells import Cell, cells_of
from trackforge.drawing.diagram import CLEAR_OF_CAR, CLEAR_OF_SIGN, Diagram
from trackforge.drawing.dice import die
from trackforge.drawing.formule.places import FormulePlaces
from trackforge.drawing.primitives import moved
from trackforge.drawing.theme import Theme
from trackforge.engine.formule.actions import (
    CourseArea,
    Drive,
    FormuleMove,
    FormuleOutcome,
    SetSpeed,
)
from trackforge.engine.formule.staged import StagedCar, StagedFormuleRace
from trackforge.engine.race import Throw
from trackforge.export.kit.lessons import Lesson, LessonNote
from trackforge.track.code import track_from_codes
from trackforge.track.formule.course import formule_course
from trackforge.track.games import analyse

_CIRCUIT = "START S*2 R90{{speeds={}/{}/{}}} S*2 R90 S*3 R90 S*2 R90"
_OUTER, _MIDDLE, _INNER = 1, 2, 3
_BEND = 16
"""The number of each lane's first cell in the bend."""
_EXAMPLE_SPEED, _EXAMPLE_BRAKING, _EXAMPLE_DICE = 200, 120, 2


class _Scene:
    """A bend between two straights, slow enough for a car to speed in it if any bend can be."""

    def __init__(self, rules: FormuleRules, theme: Theme) -> None:
        self.rules, self.theme = rules, theme
        self.speed = min(_EXAMPLE_SPEED, rules.top_speed)
        middle = max(self.speed - _EXAMPLE_DICE * SPEED_STEP, SPEED_STEP)
        code = _CIRCUIT.format(max(middle - SPEED_STEP, SPEED_STEP), middle, middle + SPEED_STEP)
        self._analysis = analyse(track_from_codes(Game.FORMULE, [code]))
        self._course = formule_course(self._analysis.lap)
        self.cells = cells_of(self._course)
        self.places = FormulePlaces(self._analysis)

    def race(self, *cars: StagedCar) -> StagedFormuleRace:
        return StagedFormuleRace(self._course, self.rules, *cars)

    def marked(self, lane: int) -> Cell:
        return min(
            cell for cell in map(self.cells.name.__getitem__, self.cells.verge) if cell[0] == lane
        )

    def straight(self) -> Diagram:
        return Diagram(self._analysis, self.theme, self.places.cell((_MIDDLE, _BEND - 1)).degrees)

    def bend(self) -> Diagram:
        heading = self.places.cell((_MIDDLE, _BEND - 1)).degrees - 45
        diagram = Diagram(self._analysis, self.theme, heading)
        diagram.show(self.places.cell(self.marked(lane)) for lane in (_OUTER, _MIDDLE, _INNER))
        diagram.show(self.places.cell((_INNER, _BEND + row)) for row in range(3))
        return diagram

    def draw_move(self, diagram: Diagram, move: FormuleMove) -> None:
        """Draws where the car stood, each cell that it entered, and where it ended."""
        assert move.end is not None
        start, end = (
            self.places.verge(at.cell) if at.area is CourseArea.VERGE else self.places.cell(at.cell)
            for at in (move.start, move.end)
        )
        way = [start, *map(self.places.cell, move.path)]
        diagram.car(start, gone=True)
        diagram.car(end)
        if move.outcome is FormuleOutcome.OFF:
            diagram.steps(way, to_car=False)
            diagram.arrow(way[-1].at, end.at, (CLEAR_OF_SIGN, 11), bow=19)
        elif move.outcome is FormuleOutcome.RETURNED:
            tail, tip = (moved([(-CLEAR_OF_CAR, 0)], at.at, at.degrees)[0] for at in (start, end))
            diagram.arrow(tail, tip, (0, 0), bow=11)
        else:
            diagram.steps(way)


def formule_lessons(rules: FormuleRules, theme: Theme) -> list[list[Lesson]]:
    scene = _Scene(rules, theme)
    return [
        [_changing_lane(scene), _changing_lane_in_a_bend(scene)],
        [_example_turn(scene)],
        [*_going_off(scene), _coming_back(scene)],
    ]


def _changing_lane(scene: _Scene) -> Lesson:
    """Shows rules F3 and F4."""
    diagram, row = scene.straight(), _BEND - 8
    for cars in [(_MIDDLE, row)], [(_MIDDLE, row + 3), (_MIDDLE, row + 4)]:
        _draw_choices(scene, diagram, cars)
    text = _(
        "Each step goes straight on, or diagonally into the next lane. A car never moves sideways, "
        "and never onto or over another car."
    )
    return Lesson(_("Changing lane"), diagram, [LessonNote(text)])


def _changing_lane_in_a_bend(scene: _Scene) -> Lesson:
    """Shows rule F3 where the lanes' cells are out of step."""
    diagram = scene.bend()
    _draw_choices(scene, diagram, [(_MIDDLE, _BEND)])
    text = _(
        "Here the cells are out of step. Take the one that touches yours and has its front edge "
        "further on, even if it lies almost beside you."
    )
    return Lesson(_("Changing lane in a bend"), diagram, [LessonNote(text)])


def _draw_choices(scene: _Scene, diagram: Diagram, cars: Sequence[Cell]) -> None:
    """Draws the cars, and an arrow to each cell that the first may enter."""
    race = scene.race(*map(StagedCar, cars))
    for number, cell in enumerate(cars, 1):
        diagram.car(scene.places.cell(cell), number)
    start = scene.places.cell(cars[0])
    for cell in race.next_cells():
        place = scene.places.cell(cell)
        diagram.highlight(place)
        if cell == scene.marked(cell[0]):
            diagram.arrow(start.at, place.at, (CLEAR_OF_CAR, CLEAR_OF_SIGN))
        else:
            (ahead,) = moved([(place.length / 5, 0)], place.at, place.degrees)
            tail = min(CLEAR_OF_CAR, math.dist(start.at, ahead) / 2.6)
            diagram.arrow(start.at, ahead, (tail, 0))


def _example_turn(scene: _Scene) -> Lesson:
    """Plays rules F6 to F9: a car brakes, changes lane and is still too fast for the bend."""
    rules, speed, tyres = scene.rules, scene.speed, scene.rules.grid_tyres[0]
    faster = range(speed, min(speed + _EXAMPLE_BRAKING, rules.top_speed) + 1, SPEED_STEP)
    before = max(each for each in faster if rules.change_cost(each, speed) <= tyres / 2)
    count = speed // SPEED_STEP
    first = scene.marked(_MIDDLE)[1] - (count - 1) // 2
    path = tuple((_MIDDLE, first + step) for step in range(count))
    cells = scene.cells
    start = next(
        name
        for name, onward in zip(cells.name, cells.successors, strict=True)
        if name[0] == _OUTER and cells.index[path[0]] in onward
    )
    race = scene.race(StagedCar(start, before, tyres))
    car = race.car
    race.apply(SetSpeed(speed))
    notes = [LessonNote(_speed_text(rules, before, speed, tyres - car.tyres), _("Speed"))]
    race.apply(Drive(path))
    cells_text = ngettext(
        "At {speed} km/h it drives {count} cell, and changes lane as it sets off.",
        "At {speed} km/h it drives {count} cells, and changes lane as it sets off.",
        len(path),
    )
    notes.append(LessonNote(cells_text.format(speed=speed, count=len(path)), _("Path")))
    due = len(race.path.throws) if race.path else 0
    throws: list[LessonNote] = []
    while race.dice_due:
        had, face = car.tyres, _example_face(rules, car.tyres, costly=not throws)
        move = race.apply(Throw((face,)))
        off = move is not None and move.outcome is FormuleOutcome.OFF
        throws.append(LessonNote(_throw_text(had - car.tyres, off), die(face, scene.theme)))
    (move,) = race.log
    notes += [LessonNote(_bend_text(move, due), _("Bend")), *throws]
    result = ngettext(
        "It has {count} tyre left of {before}, and begins its next turn at {speed} km/h.",
        "It has {count} tyres left of {before}, and begins its next turn at {speed} km/h.",
        move.tyres,
    ).format(count=move.tyres, before=move.tyres_before, speed=car.speed)
    notes.append(LessonNote(result, _("Result")))
    diagram = scene.bend()
    scene.draw_move(diagram, move)
    diagram.dice(scene.places.verge(scene.marked(_INNER), 2).at, move.dice)
    return Lesson(_("An example turn"), diagram, notes)


def _example_face(rules: FormuleRules, tyres: int, *, costly: bool) -> int:
    """Picks the dearest face that the car can bear, or the cheapest of all."""
    costs = {
        face: cost for face, cost in enumerate(rules.die_tyres, 1) if face not in rules.off_faces
    }
    bearable = [face for face, cost in costs.items() if cost <= tyres / 2]
    if costly and bearable:
        return max(bearable, key=costs.__getitem__)
    return min(costs, key=costs.__getitem__)


def _speed_text(rules: FormuleRules, before: int, speed: int, cost: int) -> str:
    if before == speed:
        return _("Car A keeps its speed of {speed} km/h, which is free.").format(speed=speed)
    return ngettext(
        "Car A brakes from {before} to {speed} km/h, which costs {count} tyre.",
        "Car A brakes from {before} to {speed} km/h, which costs {count} tyres.",
        cost,
    ).format(before=before, speed=speed, count=f"{cost}{_braking_mark(rules, before - speed)}")


def _braking_mark(rules: FormuleRules, change: int) -> str:
    return footnote_mark(rules, "braking", change // SPEED_STEP - 1)


def _bend_text(move: FormuleMove, dice: int) -> str:
    (limit,) = move.limits
    if not dice:
        return _("It is not too fast for the cell marked {limit}, so it throws no die.").format(
            limit=limit
        )
    return ngettext(
        "It is {excess} km/h too fast for the cell marked {limit}, so it makes {count} throw.",
        "It is {excess} km/h too fast for the cell marked {limit}, so it makes {count} throws.",
        dice,
    ).format(excess=move.speed - limit, limit=limit, count=dice)


def _throw_text(cost: int, off: bool) -> str:
    if off:
        return _("It cannot pay for this throw, and goes off.")
    if not cost:
        return _("This throw does no harm.")
    return ngettext(
        "This throw costs {count} tyre.", "This throw costs {count} tyres.", cost
    ).format(count=cost)


def _going_off(scene: _Scene) -> list[Lesson]:
    """Plays rules F9 and F10. There is no lesson if no throw can put a car off."""
    rules, speed = scene.rules, scene.speed
    lane, row = scene.marked(_INNER)
    dearest = max(range(1, DIE_FACES + 1), key=lambda face: rules.die_tyres[face - 1])
    face = max(rules.off_faces, default=dearest)
    tyres = rules.change_cost(speed, 0) if rules.off_faces else 0
    race = scene.race(StagedCar((lane, row - 2), speed, tyres))
    race.apply(SetSpeed(speed))
    race.apply(Drive(tuple((lane, row - 1 + step) for step in range(speed // SPEED_STEP))))
    move = race.apply(Throw((face,))) if race.dice_due else None
    if move is None or move.outcome is not FormuleOutcome.OFF:
        return []
    if rules.off_faces:
        cause = ngettext(
            "At {speed} km/h, car A throws a {face} and goes off. Braking to 0 costs {count} tyre.",
            "At {speed} km/h, car A throws a {face} and goes off. "
            "Braking to 0 costs {count} tyres.",
            move.tyres_spent,
        )
    else:
        cause = _("At {speed} km/h, car A throws a {face}, has no tyres to pay, and goes off.")
    cost = f"{move.tyres_spent}{_braking_mark(rules, speed)}"
    place = _("Whichever lane it drove, it stands beside the outer lane’s numbered cell.")
    diagram = scene.bend()
    scene.draw_move(diagram, move)
    diagram.dice(scene.places.verge((lane, row)).at, move.dice)
    text = f"{cause.format(speed=speed, face=face, count=cost)} {place}"
    return [Lesson(_("Going off"), diagram, [LessonNote(text)])]


def _coming_back(scene: _Scene) -> Lesson:
    """Plays rule F12."""
    race = scene.race(StagedCar(scene.marked(_OUTER), area=CourseArea.VERGE))
    if race.returning:
        race.apply(SetSpeed(0))
        text = _(
            "Car A’s next turn is only a step onto the cell beside it, at speed 0 and with no "
            "throw. If that cell is taken, it waits."
        )
    else:
        race.apply(SetSpeed(SPEED_STEP))
        race.apply(Drive(tuple(race.next_cells())))
        text = _(
            "Car A’s next turn is an ordinary move from speed 0, here at {speed} km/h. It joins "
            "the road one cell further on. If that cell is taken, it waits."
        ).format(speed=race.log[0].speed)
    diagram = scene.bend()
    scene.draw_move(diagram, race.log[0])
    text += footnote_mark(scene.rules, "verge_return")
    return Lesson(_("Coming back from the verge"), diagram, [LessonNote(text)])
