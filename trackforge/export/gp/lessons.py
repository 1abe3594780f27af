"""GP's lessons. Every throw in them is played through the engine.

They speak of pips and never of colours, so that they suit a board in any theme.
"""

from collections import defaultdict
from collections.abc import Sequence

from trackforge.base.footnotes import footnote_mark
from trackforge.base.game import Game
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext, pgettext
from trackforge.course.gp.spots import Spot, Zone, spots_of
from trackforge.drawing.diagram import BadgeStyle, Diagram, badge, car_letter
from trackforge.drawing.gp.places import GpPlaces
from trackforge.drawing.primitives import moved
from trackforge.drawing.theme import Theme
from trackforge.engine.gp.actions import Accept
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import GpMove, LandingReason
from trackforge.engine.gp.staged import StagedGpRace
from trackforge.engine.race import Throw, throws
from trackforge.export.kit.lessons import Lesson, LessonNote
from trackforge.geometry.point import XY
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse
from trackforge.track.gp.course import gp_course

_CIRCUIT = "START S*4 [R90]:3 S*2 R90 S*5 R90 S*2 R90"
_TWO_PIP_LANE = 2
_STRAIGHT = 8
"""The index of a field with a long straight before and behind it."""
_BADGE_OFFSETS = {Zone.ROAD: -37.0, Zone.BRAKE: 23.0, Zone.RETURN: 0.0}
"""How far to the driver's left of a field its badge lies. A return lane has no room beside it."""
_CRASH_DISTANCE = 42.0
_EXAMPLE_DICE = 2, 3

_Staged = tuple[Spot, int]


class _Scene:
    """A corner with its run-off, after a long straight."""

    def __init__(self, rules: GpRules, theme: Theme) -> None:
        self.rules, self.theme = rules, theme
        self._analysis = analyse(track_from_codes(Game.GP, [_CIRCUIT], lanes=3))
        self._course = gp_course(self._analysis.lap)
        self.spots = spots_of(self._course)
        self.corner = self._course.corners[0]
        self.places = GpPlaces(self._analysis)

    def diagram(self, cars: Sequence[_Staged], turn: float = 0) -> Diagram:
        """Starts a diagram with these cars on it, and with the straight rising by `turn`."""
        heading = self.places.field(self.spots.road[_STRAIGHT]).degrees - turn
        diagram = Diagram(self._analysis, self.theme, heading)
        for number, (spot, lane) in enumerate(cars, 1):
            diagram.car(self.places.lane(spot, lane), number)
            diagram.show([self.places.field(spot)])
        return diagram

    def race(self, cars: Sequence[_Staged]) -> StagedGpRace:
        return StagedGpRace(self._course, self.rules, *cars)

    def totals(self, cars: Sequence[_Staged]) -> dict[LandingReason, list[GpMove]]:
        """Plays each total that the first car can throw, and sorts the moves by how they end."""
        dice = self.race(cars).dice_due
        moves = defaultdict(list)
        for throw in {sum(throw.dice): throw for throw in throws(dice)}.values():
            move = _play(self.race(cars), throw)
            moves[move.reason].append(move)
        return moves

    def beside(self, spot: Spot) -> XY:
        """Returns a place for a field's badge."""
        place = self.places.field(spot)
        return moved([(0, _BADGE_OFFSETS[spot.zone])], place.at, place.degrees)[0]


def gp_lessons(rules: GpRules, theme: Theme) -> list[list[Lesson]]:
    scene = _Scene(rules, theme)
    return [
        [_example_turn(scene)],
        [_into_a_corner(scene)],
        [_out_of_the_brake_zone(scene), _collision(scene)],
    ]


def _play(race: StagedGpRace, throw: Throw) -> GpMove:
    """Throws, accepts, and takes the fastest lane on offer."""
    race.apply(throw)
    race.apply(Accept())
    if not race.log:
        race.apply(race.legal_actions()[0])
    return race.moves[0]


def _span(moves: Sequence[GpMove]) -> str:
    least, most = moves[0].distance, moves[-1].distance
    return str(least) if least == most else f"{least}–{most}"


def _example_turn(scene: _Scene) -> Lesson:
    """Plays rules G2, G12 and G13."""
    start = scene.spots.road[_STRAIGHT], _TWO_PIP_LANE
    preview = scene.race([start])
    preview.apply(Throw(_EXAMPLE_DICE))
    landing = preview.preview()
    lanes = range(1, len(landing.spot.lanes) + 1)
    refused = [lane for lane in lanes if lane not in preview.lanes_after(landing)]
    race = scene.race([start])
    move = _play(race, Throw(_EXAMPLE_DICE))
    assert move.end is not None
    assert race.phase is Phase.THROW

    diagram, way = scene.diagram([]), race.way(move)
    stood, stands = scene.places.lane(*start), scene.places.lane(way[-1], move.end.lane)
    diagram.car(stood, gone=True)
    diagram.car(stands)
    diagram.steps([stood, *(scene.places.lane(spot, start[1]) for spot in way[:-1]), stands])
    diagram.show(map(scene.places.field, way))
    diagram.dice(scene.beside(start[0]), move.dice)
    for count, spot in enumerate(way, 1):
        diagram.badge(scene.beside(spot), str(count))
    for lane in refused:
        diagram.cross(scene.places.lane(way[-1], lane).at)

    dice = ngettext(
        "Car A stands in a lane with {count} pip, so it throws {count} die.",
        "Car A stands in a lane with {count} pips, so it throws {count} dice.",
        len(move.dice),
    ).format(count=len(move.dice))
    distance = ngettext(
        "It throws {dice} and moves {count} field.",
        "It throws {dice} and moves {count} fields.",
        move.steps,
    ).format(dice=" + ".join(map(str, move.dice)), count=move.steps)
    if refused:
        choice = _("For a total of {total}, the lane card{mark} rules out each lane with a cross.")
    else:
        choice = _("For a total of {total}, the lane card{mark} allows every lane.")
    choice = choice.format(total=move.distance, mark=footnote_mark(scene.rules, "lane_card"))
    result = ngettext(
        "It takes a lane with {count} pip, so its next throw is {count} die.",
        "It takes a lane with {count} pips, so its next throw is {count} dice.",
        race.dice_due,
    ).format(count=race.dice_due)
    notes = [
        LessonNote(dice, _("Dice")),
        LessonNote(distance, pgettext("part of a turn", "Move")),
        LessonNote(choice, _("Lane")),
        LessonNote(result, _("Result")),
    ]
    return Lesson(_("An example turn"), diagram, notes)


def _into_a_corner(scene: _Scene) -> Lesson:
    """Plays rules G3 and G14 for every total."""
    start = scene.spots.road[scene.corner.first - 3], _TWO_PIP_LANE
    outcomes = {
        LandingReason.ROAD: (
            BadgeStyle.PLAIN,
            _("Short of the corner. It must still stop there."),
        ),
        LandingReason.CORNER: (
            BadgeStyle.BOXED,
            _("In the corner. It has made its stop."),
        ),
        LandingReason.BRAKE_ZONE: (
            BadgeStyle.DARK,
            _("Into the brake zone. This counts as the stop."),
        ),
        LandingReason.OVERSHOOT: (
            BadgeStyle.BURST,
            _("Past the brake zone. It crashes and is out."),
        ),
    }
    diagram, totals = scene.diagram([start], 20), scene.totals([start])
    notes = [LessonNote(_("A car must end a move in every corner. Car A’s total decides:"))]
    diagram.badge(scene.beside(start[0].ahead[0]), "1")
    for reason, moves in totals.items():
        style, text = outcomes[reason]
        notes.append(LessonNote(text, badge(_span(moves), style, scene.theme)))
        if reason is LandingReason.OVERSHOOT:
            last = start[0].ahead[moves[0].steps - 1]
            (crash,) = moved(
                [(_CRASH_DISTANCE, 0)], scene.beside(last), scene.places.field(last).degrees
            )
            diagram.arrow(scene.beside(last), crash, (9, 13))
            diagram.badge(crash, _span(moves), style)
            continue
        for move in moves:
            spot = start[0].ahead[move.steps - 1]
            diagram.show([scene.places.field(spot)])
            diagram.badge(scene.beside(spot), str(move.distance), style)
    return Lesson(_("A throw into a corner"), diagram, notes)


def _out_of_the_brake_zone(scene: _Scene) -> Lesson:
    """Plays rule G4."""
    start = scene.spots.find(Zone.BRAKE, 2, 1), 1
    move = scene.totals([start])[LandingReason.ROAD][0]
    assert move.end is not None
    way = start[0].ahead[: move.steps]
    diagram = scene.diagram([], 90)
    diagram.show(scene.places.field(spot) for spot in scene.spots.every if spot.zone is Zone.BRAKE)
    diagram.show(map(scene.places.field, [scene.spots.road[scene.corner.last], *way]))
    diagram.car(scene.places.field(start[0]), gone=True)
    diagram.car(scene.places.lane(way[-1], move.end.lane))
    for count, spot in enumerate(way, 1):
        diagram.badge(scene.beside(spot), str(count))
    diagram.dice(scene.beside(start[0]), move.dice)
    zones = _(
        "The brake zone’s fields have a plus, and the return lane follows them. In both, a field "
        "holds two cars and gives one die."
    )
    example = _(
        "From +{field}, a throw of {total} takes car A to the first field after the corner."
    ).format(field=move.start.field, total=move.distance)
    notes = [LessonNote(zones), LessonNote(example)]
    return Lesson(_("Brake zone and return lane"), diagram, notes)


def _collision(scene: _Scene) -> Lesson:
    """Plays rule G15 for every total."""
    start, full = scene.spots.road[_STRAIGHT], scene.spots.road[_STRAIGHT + 3]
    lanes = sorted(range(1, len(full.lanes) + 1), key=lambda lane: lane == _TWO_PIP_LANE)
    cars = [(start, _TWO_PIP_LANE), *((full, lane) for lane in lanes)]
    diagram, totals = scene.diagram(cars), scene.totals(cars)
    hits, alone = totals[LandingReason.COLLISION], totals[LandingReason.PAST_FULL_FIELD]
    assert hits[0].victim is not None
    way = [start, *start.ahead[: hits[0].steps]]
    diagram.steps([scene.places.lane(spot, _TWO_PIP_LANE) for spot in way])
    for count, spot in enumerate(way[1:-1], 1):
        diagram.badge(scene.beside(spot), str(count))
    diagram.badge(scene.beside(full), _span(hits), BadgeStyle.BURST)
    diagram.badge(scene.beside(full.ahead[0]), _span(alone), BadgeStyle.BURST)
    both = _(
        "It hits {car}, which filled the field last, and both are out. Each lane takes one step, "
        "so {totals} all end here."
    ).format(car=car_letter(hits[0].victim), totals=", ".join(str(hit.distance) for hit in hits))
    outcomes = {
        LandingReason.ROAD: (BadgeStyle.PLAIN, _("It stops short of the full field.")),
        LandingReason.COLLISION: (BadgeStyle.BURST, both),
        LandingReason.PAST_FULL_FIELD: (BadgeStyle.BURST, _("Only car A is out.")),
    }
    notes = [
        LessonNote(text, badge(_span(totals[reason]), style, scene.theme))
        for reason, (style, text) in outcomes.items()
    ]
    lead = LessonNote(_("A field with a car in every lane is full. Car A’s total decides:"))
    return Lesson(_("A collision"), diagram, [lead, *notes])
