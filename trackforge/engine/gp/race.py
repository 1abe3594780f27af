"""A GP: training if there is any, then turns of dice, a decision on the throw, and a lane."""

from collections.abc import Sequence
from enum import Enum
from functools import cache

from trackforge.base.colours import Lane, LaneColour
from trackforge.base.errors import RuleError
from trackforge.base.game import Game
from trackforge.base.gp.house_rules import card_colours
from trackforge.base.i18n import N_, _
from trackforge.course.gp.spots import Spot, Zone, spots_of
from trackforge.engine.gp import jury
from trackforge.engine.gp.actions import (
    Accept,
    DieFell,
    Exclude,
    GpAction,
    GpSetup,
    JuryCall,
    JuryFix,
    OutOfTurn,
    PlaceCar,
    Rethrow,
    Skip,
    TakeDice,
    TakeLane,
)
from trackforge.engine.gp.dice import colours_by_total, fourfold, longest_move, penalty_for
from trackforge.engine.gp.records import GpEntry, GpMove, GpOutcome, JuryRuling, LandingReason
from trackforge.engine.gp.traffic import GpCar, GpTraffic, Landing
from trackforge.engine.gp.training import Training
from trackforge.engine.race import Correction, Race, Result, Status, Throw, require_dice, throws


class Phase(Enum):
    """The step that a race waits for. A phase that offers no choice is passed over."""

    TRAINING = "training"
    TAKE_DICE = "take-dice"
    THROW = "throw"
    DECIDE = "decide"
    PIT_THROW = "pit-throw"
    LANE = "lane"


_AWAITED = {
    Phase.TRAINING: N_("A training throw is due now."),
    Phase.TAKE_DICE: N_("The driver must first choose the dice, and whether to pit."),
    Phase.THROW: N_("The dice must be thrown now."),
    Phase.DECIDE: N_("The driver must accept the throw or take it back."),
    Phase.PIT_THROW: N_("The pit-stop die must be thrown now."),
    Phase.LANE: N_("The driver must choose a lane now."),
}
_ACCEPT, _FOURFOLD, _RETHROW = Accept(), Accept(fourfold=True), Rethrow()
_take_dice = cache(TakeDice)
# Looking a member up in its enum is slow in Python 3.11, and every move needs these.
_TAKE_DICE, _THROW, _DECIDE, _LANE = Phase.TAKE_DICE, Phase.THROW, Phase.DECIDE, Phase.LANE
_MOVED, _ROAD = GpOutcome.MOVED, Zone.ROAD


class GpRace(Race[GpSetup, GpAction, GpEntry]):
    """A GP, with the queries that tell a driver where a throw would end."""

    game = Game.GP
    cars: dict[int, GpCar]
    car: GpCar
    """The car whose turn it is, once training is over."""

    def __init__(self, setup: GpSetup) -> None:
        super().__init__(setup)
        self.rules = setup.rules
        self.spots = spots_of(setup.course)
        self.traffic = GpTraffic(setup, self.spots)
        self.cars = self.traffic.cars
        self.training = Training(setup) if setup.training else None
        self._lane_card = colours_by_total(setup.rules.lane_card)
        self._to_play: list[GpCar] = []
        self.dice: tuple[int, ...] = ()
        """The throw on the table."""
        self.announced = False
        self._plain_landing: Landing
        """Where the throw on the table ends, unless it is taken fourfold."""
        self._lanes: tuple[int, ...] = ()
        """The indices of the lanes to choose from, while a lane is due."""
        if self.training:
            self.phase, self.dice_due = Phase.TRAINING, self.training.dice_due
        else:
            self.traffic.line_up(entrant.number for entrant in setup.entrants)
            self._next_turn()

    def _next_turn(self) -> None:
        self.dice = ()
        self.announced = False
        self._taken_back: tuple[tuple[int, ...], ...] = ()
        self._pit_die: int | None = None
        self._pitting = False
        self.dice_due = 0
        while self._to_play and not self._to_play[-1].position:
            self._to_play.pop()
        if not self._to_play:
            self._to_play = self.traffic.order()[::-1]
            self.over = not self._to_play
            if self.over:
                return
            self.round += 1
        self.car = self._to_play.pop()
        self.phase = _TAKE_DICE
        choices = self._dice_choices()
        if len(choices) == 1:
            self.phase, self.dice_due = _THROW, choices[0].count

    @property
    def turn(self) -> int:
        return self.training.turn if self.training and not self.cars else self.car.number

    @property
    def awaited(self) -> str:
        """The step that the race waits for, in words."""
        return _(_AWAITED[self.phase])

    @property
    def moves(self) -> list[GpMove]:
        return [entry for entry in self.log if isinstance(entry, GpMove)]

    def standings(self) -> list[Result]:
        return self.traffic.standings()

    def legal_actions(self) -> Sequence[GpAction]:
        """Return the driver's choices or the throws. The jury's are in `jury_calls`."""
        if self.over:
            return ()
        if self.dice_due:
            return throws(self.dice_due)
        if self.phase is _DECIDE:
            accept = (_ACCEPT, _FOURFOLD) if fourfold(self.dice) else (_ACCEPT,)
            return (*accept, _RETHROW) if self.car.rethrows else accept
        if self.phase is _LANE:
            return list(_lane_actions(self._lanes))
        if self.training and self.phase is Phase.TRAINING:
            return self.training.legal_actions()
        return list(self._dice_choices())

    def jury_calls(self) -> list[JuryCall]:
        """Return the calls that the jury may make now."""
        calls: list[JuryCall] = [DieFell(), Skip()]
        for car in self.cars:
            calls += [OutOfTurn(car), Exclude(car), Exclude(car, stable=False)]
        return [call for call in calls if not self.over and self._jury_refusal(call) is None]

    def way(self, move: GpMove) -> tuple[Spot, ...]:
        """Return the fields that a move drove over, up to where it ended well or badly."""
        start = move.start
        return self.spots.find(start.zone, start.field, start.corner).ahead[: move.steps]

    def finishes_at_line(self, crossings: int) -> bool:
        """Tell whether the next crossing ends the race of a car that has made so many (G23)."""
        return crossings == self.setup.terms.laps or bool(self.traffic.finished)

    @property
    def pit_due(self) -> bool:
        """Whether the car's next crossing is its last occasion to pit, and so compulsory (G18)."""
        if self.phase is Phase.TRAINING:
            return False
        return self._may_pit() and self.car.crossings == self.setup.terms.laps - 1

    def preview(self, accept: Accept = _ACCEPT) -> Landing:
        """Return where the throw on the table would end if it were accepted, and why."""
        if self.phase is not _DECIDE:
            raise RuleError(_("No throw is waiting to be accepted."))
        if not accept.fourfold:
            return self._plain_landing
        if (distance := fourfold(self.dice)) is None:
            raise RuleError(_("Only three equal dice allow a move of four times the number."))
        return self._landing_at(distance)

    def _landing_at(self, distance: int) -> Landing:
        car = self.car
        if car.penalty + penalty_for(self.dice) >= self.setup.terms.penalty_limit:
            return Landing(LandingReason.PENALTY, distance, 0, car.spot)
        return self.traffic.landing(car.spot, distance, self.finishes_at_line(car.crossings))

    def pits_after(self, landing: Landing) -> bool:
        """Tell whether a move that ends so is followed by the car's pit stop."""
        return (
            landing.steps >= self.car.spot.to_line
            and landing.reason.outcome is _MOVED
            and (self.announced or self.pit_due)
        )

    def lanes_after(self, landing: Landing) -> list[int]:
        """Return the lanes, from 1, that the throw allows there, if it sets the lane at all."""
        if landing.reason.outcome is not _MOVED or self.pits_after(landing):
            return []
        lanes = self.traffic.open_lanes(landing.spot, self.card_colours) if landing.steps else ()
        return [lane + 1 for lane in lanes]

    @property
    def card_colours(self) -> tuple[LaneColour, ...]:
        """The colours that the lane card gives for the throw on the table (G13)."""
        return self._lane_card[sum(self.dice)]

    def _may_pit(self) -> bool:
        car = self.car
        return not car.pitted and car.crossings > 0 and not self.finishes_at_line(car.crossings)

    def _dice_choices(self) -> tuple[TakeDice, ...]:
        car = self.car
        if not car.started or car.position is None:
            return (_take_dice(self.rules.start_dice),)
        choices = _dice_of(car.position.colours)
        to_line = car.spot.to_line
        if to_line <= longest_move(choices[0].count) and self._may_pit() and not self.pit_due:
            choices += tuple(_take_dice(choice.count, True) for choice in choices)
        return choices

    def _open_lanes(self) -> tuple[int, ...]:
        spot = self.landing.spot
        lanes = self.traffic.open_lanes(spot, self._colours)
        return lanes if spot.zone is _ROAD else lanes[:1]

    def _apply(self, action: GpAction) -> GpEntry | None:
        phase = self.phase
        if isinstance(action, Throw) and (phase is _THROW or phase is Phase.PIT_THROW):
            return self._throw(action)
        if isinstance(action, Accept) and phase is _DECIDE:
            return self._accept(self.preview(action))
        if isinstance(action, TakeLane) and phase is _LANE:
            if action.lane - 1 not in self._lanes:
                raise RuleError(_("That lane is taken, or the throw does not allow it."))
            return self._end_move(action.lane - 1)
        if isinstance(action, TakeDice) and phase is _TAKE_DICE:
            self._take_dice(action)
        elif isinstance(action, Rethrow) and phase is _DECIDE:
            self._rethrow()
        elif isinstance(action, JuryCall):
            return self._call(action)
        elif isinstance(action, JuryFix):
            return self._put_right(action)
        elif isinstance(action, Correction):
            self._note(action)
        elif self.training and phase is Phase.TRAINING:
            return self._train(self.training, action)
        else:
            raise RuleError(self.awaited)
        return None

    def _train(self, training: Training, action: GpAction) -> GpEntry | None:
        entry = training.apply(action)
        self.dice_due = training.dice_due
        if training.over:
            self.traffic.line_up(training.grid)
            self._next_turn()
        return entry

    def _take_dice(self, action: TakeDice) -> None:
        choices = self._dice_choices()
        if action.count not in [choice.count for choice in choices]:
            raise RuleError(_("The car's lane does not give that number of dice."))
        if action.pit and action not in choices and not self.pit_due:
            raise RuleError(_("The car cannot pit on this move."))
        self.announced = action.pit
        self.phase, self.dice_due = _THROW, action.count

    def _throw(self, throw: Throw) -> GpMove | None:
        require_dice(throw, self.dice_due)
        self.dice_due = 0
        if self.phase is _THROW:
            self.phase, self.dice = _DECIDE, throw.dice
            self._plain_landing = self._landing_at(sum(throw.dice))
            return None
        self._pit_die = throw.dice[0]
        return self._allow(card_colours(self.rules.pit_table, self._pit_die))

    def _rethrow(self) -> None:
        if not self.car.rethrows:
            raise RuleError(_("The driver has no re-throw left."))
        self.car.use_rethrow()
        self._taken_back += (self.dice,)
        self.phase, self.dice_due, self.dice = _THROW, len(self.dice), ()

    def _accept(self, landing: Landing) -> GpMove | None:
        self.landing = landing
        """Where the accepted throw ends. The car moves there once its lane is settled."""
        self.car.penalty += penalty_for(self.dice)
        if landing.reason.outcome is not _MOVED or not landing.steps:
            return self._end_move(None)
        self._pitting = self.pits_after(landing)
        if self._pitting and landing.spot.zone is _ROAD:
            self.phase, self.dice_due = Phase.PIT_THROW, 1
            return None
        return self._allow(self.card_colours)

    def _allow(self, colours: tuple[LaneColour, ...]) -> GpMove | None:
        self.phase, self._colours = _LANE, colours
        lanes = self._lanes = self._open_lanes()
        return self._end_move(lanes[0]) if len(lanes) == 1 else None

    def _end_move(self, lane: int | None) -> GpMove:
        car, landing = self.car, self.landing
        start, outcome, corner = car.position, landing.reason.outcome, landing.spot.corner
        assert start is not None
        car.crossings += landing.steps >= car.spot.to_line
        car.started = True
        car.pitted |= self._pitting
        if landing.victim is not None:
            self.traffic.remove(self.cars[landing.victim], Status.COLLIDED, landing.spot)
        if outcome is not _MOVED:
            self.traffic.remove(car, Status(outcome.value), landing.spot)
            corner = None if outcome is GpOutcome.FINISHED else corner
        elif lane is not None:
            self.traffic.put(car, landing.spot, lane)
        move = GpMove(
            self.round,
            car.number,
            self.dice,
            landing.distance,
            start,
            car.position,
            car.penalty,
            self._pit_die,
            landing.victim,
            outcome,
            landing.reason,
            landing.steps,
            corner,
            self._taken_back,
            self._pitting,
            car.laps,
        )
        self._next_turn()
        return move

    def _jury_refusal(self, call: JuryCall) -> str | None:
        if isinstance(call, DieFell):
            return None if self.dice_due else _("No dice are being thrown now.")
        if self.phase is Phase.TRAINING:
            return _("The jury makes no such call in training.")
        if isinstance(call, Skip):
            may_skip = self.phase in (_TAKE_DICE, _THROW)
            return None if may_skip else _("The driver has already thrown.")
        return jury.refusal(call, self.cars, self.car, self.rules)

    def _call(self, call: JuryCall) -> GpEntry | None:
        if refusal := self._jury_refusal(call):
            raise RuleError(refusal)
        if self.phase is Phase.TRAINING:
            return None
        if isinstance(call, DieFell) and self.phase is Phase.PIT_THROW:
            self.dice_due = 0
            return self._allow((LaneColour.BLUE,))
        car = self.cars[call.car] if isinstance(call, OutOfTurn | Exclude) else self.car
        out = jury.enforce(call, car, self.traffic, self.setup.terms.penalty_limit)
        entry = JuryRuling(self.round, car.number, call, car.penalty, out)
        if isinstance(call, Skip) or not self.car.position:
            self._next_turn()
        elif self.phase is _DECIDE:  # A car that was in the way may be gone.
            self._plain_landing = self._landing_at(sum(self.dice))
        elif self.phase is _LANE:
            self._lanes = self._open_lanes()
        return entry

    def _outlasts_race(self, action: GpAction) -> bool:
        return isinstance(action, JuryFix)

    def _put_right(self, fix: JuryFix) -> JuryRuling:
        if self.phase is Phase.TRAINING:
            raise RuleError(_("The jury makes no such call in training."))
        if not self.over and self.dice:
            raise RuleError(_("Finish or undo the move under way first."))
        out = jury.put_right(fix, self.traffic, self.spots, self.setup.terms)
        car = self.cars[fix.car]
        entry = JuryRuling(self.round, car.number, fix, car.penalty, out)
        if self.over or not self.car.position:
            self._next_turn()
        elif car is self.car and isinstance(fix, PlaceCar):  # Its new lane sets its dice.
            self._to_play.append(car)
            self._next_turn()
        return entry


@cache
def _dice_of(colours: Lane) -> tuple[TakeDice, ...]:
    return tuple(_take_dice(colour.dice) for colour in colours)


@cache
def _lane_actions(lanes: tuple[int, ...]) -> tuple[TakeLane, ...]:
    return tuple(TakeLane(lane + 1) for lane in lanes)
