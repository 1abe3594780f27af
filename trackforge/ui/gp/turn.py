"""A player's GP turn: training, the dice, the decision on a throw, the pit stop and the lane."""

from dataclasses import replace
from functools import partial

from trackforge.base.colours import colour_names
from trackforge.base.i18n import _, ngettext
from trackforge.base.wording import corner_title, dice_count
from trackforge.course.gp.spots import Spot
from trackforge.drawing.places import BoardPlace
from trackforge.engine import GpRace, words
from trackforge.engine.gp.actions import Accept, Repeat, Rethrow, StandIn, TakeDice, TakeLane
from trackforge.engine.gp.dice import CornerOdds, chances, penalty_for
from trackforge.engine.gp.outlook import Outlook, lane_choices, outlook
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import GpOutcome, LandingReason
from trackforge.engine.gp.traffic import Landing
from trackforge.engine.gp.training import Training
from trackforge.playtest.estimates import percent
from trackforge.playtest.game import Hint
from trackforge.ui.gp.likely import likely_lane
from trackforge.ui.gp.scene import GpScene, lane_title
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.prompt import (
    CHOSEN,
    DANGEROUS,
    NEUTRAL,
    RISKY,
    SAFE,
    MarkStyle,
    OddsRow,
    PlaceMark,
    Prompt,
    TurnChoice,
    TurnPresenter,
)

_ODDS_COLOURS = NEUTRAL, SAFE, RISKY, DANGEROUS


class GpTurnPresenter(TurnPresenter):
    """The presenter of a GP turn, which holds whether a pit stop is to be announced."""

    def __init__(self, controller: RaceController, scene: GpScene) -> None:
        super().__init__(controller)
        self._scene, self._places = scene, scene.places
        self._pitting_in: object = None
        """The moment for which the player has ticked the pit stop."""

    @property
    def _race(self) -> GpRace:
        race = self._controller.session.race
        assert isinstance(race, GpRace)
        return race

    @property
    def _here(self) -> BoardPlace:
        return self._scene.placed_cars(self._race)[self._race.turn].place

    def prompt(self) -> Prompt:
        race = self._race
        if race.training and race.phase is Phase.TRAINING:
            return self._training(race.training)
        return {
            Phase.TAKE_DICE: self._take_dice,
            Phase.THROW: self._throw,
            Phase.DECIDE: self._decide,
            Phase.PIT_THROW: self._pit_throw,
            Phase.LANE: self._lane,
        }[race.phase]()

    def follow(self, hint: Hint) -> str:
        match hint.action:
            case TakeDice(count, pit):
                self._pitting_in = self._controller.session.moment if pit else None
                return f"take-{count}"
            case Accept(fourfold):
                return "fourfold" if fourfold else "accept"
            case TakeLane(lane):
                return f"lane-{lane}"
            case Repeat(again):
                return "repeat" if again else "keep"
            case StandIn(replaces):
                return f"stand-in-{replaces or 0}"
        return "rethrow"

    def _training(self, training: Training) -> Prompt:
        race, act = self._race, self._controller.act
        hint = _("Training settles the grid: the longest run starts first.")
        if race.dice_due:
            text = _("Training run, throw {number} of {count}.").format(
                number=len(training.throws) + 1, count=race.rules.training_throws
            )
            return Prompt(text, self._throw_choice(_throw_text(race.dice_due)), hint=hint)
        if not training.grid:
            run = training.runs[race.turn]
            text = _(
                "The run of {distance} is in place {place}. "
                "A repeat costs a fee, and stands even if it is worse."
            ).format(distance=run.distance, place=training.ranking().index(run) + 1)
            keep = TurnChoice("keep", _("Keep this run"), partial(act, Repeat(False)))
            again = TurnChoice("repeat", _("Repeat the run"), partial(act, Repeat(True)), "R")
            return Prompt(text, (keep, again), hint=hint)
        choices = (
            TurnChoice(
                f"stand-in-{action.replaces or 0}",
                _("Start in place of {car}").format(car=words.car_name(action.replaces, race.setup))
                if action.replaces
                else _("Do not start"),
                partial(act, action),
            )
            for action in race.legal_actions()
            if isinstance(action, StandIn)
        )
        text = _("This car has not qualified. It may start last, in place of a stablemate.")
        return Prompt(text, tuple(choices), hint=hint)

    def _take_dice(self) -> Prompt:
        race = self._race
        offers = [action for action in race.legal_actions() if isinstance(action, TakeDice)]
        now = self._controller.session.moment
        pitting = self._pitting_in == now
        takes = [take for take in offers if take.pit == pitting]
        outlooks = [outlook(race, take.count) for take in takes]
        real = self._controller.session.real_dice
        # With real dice a digit is what a die shows, so it must not also choose.
        keys = "ABC" if real else [str(take.count) for take in takes]
        choices = [
            TurnChoice(
                f"take-{take.count}",
                _throw_text(take.count),
                partial(self._controller.throw, take),
                key,
                _collision_text(ahead),
                _bars(ahead),
            )
            for take, ahead, key in zip(takes, outlooks, keys, strict=False)
        ]
        sentences = [_("This lane lets you choose how many dice to throw.")] * (len(takes) > 1)
        if any(take.pit for take in offers):
            text = _("Call off the pit stop") if pitting else _("Announce the pit stop")
            choices.append(
                TurnChoice("pit", text, partial(self._pit, None if pitting else now), "P")
            )
            if not pitting:
                sentences.append(_("The line is within reach, so you may announce the pit stop."))
        sentences += [_("Choose first, then type the dice.")] * real
        return self._before_throw(sentences, tuple(choices), outlooks[0], pitting)

    def _pit(self, moment: object) -> None:
        self._pitting_in = moment
        self.changed.emit()

    def _throw(self) -> Prompt:
        race = self._race
        ahead = outlook(race, race.dice_due)
        choices = self._throw_choice(_throw_text(race.dice_due))
        prompt = self._before_throw([_collision_text(ahead)], choices, ahead, race.announced)
        return replace(prompt, bars=_bars(ahead))

    def _before_throw(
        self, sentences: list[str], choices: tuple[TurnChoice, ...], ahead: Outlook, pitting: bool
    ) -> Prompt:
        race, car = self._race, self._race.car
        finishing = race.finishes_at_line(car.crossings)
        landings = [race.traffic.landing(car.spot, n, finishing) for n in chances(ahead.dice)]
        if pitting:
            sentences.append(_("The pit stop is announced, and follows if you cross the line."))
        elif race.pit_due and any(map(race.pits_after, landings)):
            sentences.append(_("The pit stop is compulsory when you cross the line."))
        # Several throws can end on one field; it shows the least of them.
        marks = {mark.place.at: mark for mark in map(self._mark, reversed(landings))}
        return Prompt(
            " ".join(filter(None, [self._corner_text(ahead, car.spot.to_corner), *sentences])),
            choices,
            tuple(marks.values()),
            focus=(self._here,),
            legend=_legend(ahead),
            hint=_("The dots show where each throw would end. A car must stop in every corner."),
        )

    def _corner_text(self, ahead: Outlook, distance: int) -> str:
        if ahead.corner is None:
            return _("No corner is left before the finish.")
        corner = self._race.setup.course.corners[ahead.corner - 1]
        return _("{corner} lies {least} to {most} fields ahead.").format(
            corner=corner_title(ahead.corner, corner.name),
            least=distance,
            most=distance + corner.last - corner.first,
        )

    def _decide(self) -> Prompt:
        race = self._race
        accepts = [action for action in race.legal_actions() if isinstance(action, Accept)]
        landings = [race.preview(accept) for accept in accepts]
        choices, marks = [], []
        for accept, landing in zip(accepts, landings, strict=True):
            run = partial(self._controller.act, accept)
            text = (
                _("Move {distance}, four times the number")
                if accept.fourfold
                else _("Move {distance}")
            )
            name, key = ("fourfold", "4") if accept.fourfold else ("accept", "A")
            text = text.format(distance=landing.distance)
            detail, fatal = self._landing_text(landing), self._mark(landing).colour == DANGEROUS
            choices.append(TurnChoice(name, text, run, key, detail, dangerous=fatal))
            marks.append(self._mark(landing)._replace(pick=run))
        if Rethrow() in race.legal_actions():
            text = _("Throw again ({count} left)").format(count=race.car.rethrows)
            choices.append(
                TurnChoice("rethrow", text, partial(self._controller.throw, Rethrow()), "R")
            )
        # Enter never ends a race that another choice would save.
        safe = min(range(len(choices)), key=lambda at: choices[at].dangerous)
        shown = landings[safe if safe < len(landings) else 0]
        route = (self._here, *self._scene.places_along(race.car.spot.ahead[: shown.steps]))
        if shown.reason is LandingReason.OVERSHOOT:
            route = (*route, self._mark(shown).place)
        return Prompt(
            self._penalty_text(),
            tuple(choices),
            tuple(marks),
            route,
            tuple(mark.place for mark in marks),
            default=safe,
            hint=_("Nothing moves until you accept the throw."),
        )

    def _mark(self, landing: Landing) -> PlaceMark:
        if landing.reason is LandingReason.OVERSHOOT and landing.spot.corner:
            place = self._places.beyond_runoff(landing.spot.corner)
        else:
            place = self._places.field(landing.spot)
        colour = _colour(landing, self._race.car.spot)
        return PlaceMark(place, colour, str(landing.distance), style=MarkStyle.DOT)

    def _landing_text(self, landing: Landing) -> str:
        race = self._race
        text = words.describe_landing(landing, race.car.spot, race.setup)
        if race.pits_after(landing):
            return " ".join([text, _("The pit stop follows.")])
        lanes = (landing.spot.lanes[lane - 1] for lane in race.lanes_after(landing))
        if names := ", ".join(dict.fromkeys(map(colour_names, lanes))):
            return " ".join([text, _("Lanes: {colours}.").format(colours=names)])
        return text

    def _penalty_text(self) -> str:
        points = penalty_for(self._race.dice)
        message = ngettext(
            "Accepting this throw earns {count} penalty point.",
            "Accepting this throw earns {count} penalty points.",
            points,
        )
        return message.format(count=points) if points else ""

    def _pit_throw(self) -> Prompt:
        place = self._places.field(self._race.landing.spot)
        return Prompt(
            _("Pit stop: one die decides the lane, and it cannot be thrown again."),
            self._throw_choice(_("Throw the pit-stop die")),
            (PlaceMark(place, CHOSEN, "?", style=MarkStyle.DOT),),
            focus=(place,),
        )

    def _lane(self) -> Prompt:
        spot, offers = self._race.landing.spot, lane_choices(self._race)
        choices, marks = [], []
        for action, colours, outlooks in offers:
            run, key = partial(self._controller.act, action), str(action.lane)
            text = lane_title(action.lane, colours)
            bars = tuple(bar for ahead in outlooks for bar in _bars(ahead))
            choices.append(TurnChoice(f"lane-{key}", text, run, key, bars=bars))
            marks.append(
                PlaceMark(self._places.lane(spot, action.lane), CHOSEN, key, run, MarkStyle.DOT)
            )
        ahead = max((a for offer in offers for a in offer.outlooks), key=lambda a: a.collision)
        lines = [_("Choose a lane."), self._corner_text(ahead, spot.to_corner)]
        if ahead.collision:
            lines.append(_("A full field lies ahead. The odds below allow for it."))
        return Prompt(
            "\n".join(lines),
            tuple(choices),
            tuple(marks),
            focus=(self._places.field(spot),),
            legend=_legend(ahead),
            default=offers.index(likely_lane(offers)),
            hint=_("The lane sets the dice for your next throw: red 3, white 2, blue 1."),
        )


def _colour(landing: Landing, start: Spot) -> str:
    """Return the colour of the part of the odds bar that this landing counts for."""
    if landing.reason.outcome not in (GpOutcome.MOVED, GpOutcome.FINISHED):
        return DANGEROUS
    if landing.reason in (LandingReason.CORNER, LandingReason.FINISH):
        return SAFE
    is_short = landing.reason is LandingReason.ROAD or landing.steps < start.to_corner
    return NEUTRAL if is_short else RISKY


def _odds(ahead: Outlook) -> CornerOdds:
    """With no corner left, only a full field can stop the car."""
    return ahead.odds or CornerOdds(1 - ahead.collision, 0, 0, ahead.collision)


def _throw_text(dice: int) -> str:
    return ngettext("Throw {count} die", "Throw {count} dice", dice).format(count=dice)


def _collision_text(ahead: Outlook) -> str:
    if not ahead.collision:
        return ""
    return _("A full field lies ahead. The chance of crashing there is {risk}.").format(
        risk=percent(ahead.collision)
    )


def _bars(ahead: Outlook) -> tuple[OddsRow, ...]:
    if not (ahead.odds or ahead.collision):
        return ()
    label = dice_count(ahead.dice)
    return (OddsRow(label, tuple(zip(_odds(ahead), _ODDS_COLOURS, strict=True))),)


def _legend(ahead: Outlook) -> tuple[tuple[str, str], ...]:
    names = _("short"), _("corner"), _("brake zone"), _("crash")
    return tuple(zip(_ODDS_COLOURS, names, strict=True)) if ahead.odds else ()
