"""A GP turn at a real table, where most throws need only their dice typed.

The likely choices are made at once, so the race is always complete up to the last throw. Changing
one rewrites the end of the race's actions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from trackforge.base.colours import colour_names
from trackforge.base.i18n import _
from trackforge.base.wording import dice_count
from trackforge.course.gp.spots import Zone
from trackforge.engine import Throw, words
from trackforge.engine.gp.actions import Accept, GpAction, Repeat, Rethrow, TakeDice, TakeLane
from trackforge.engine.gp.dice import fourfold
from trackforge.engine.gp.race import Phase
from trackforge.engine.race import throws_text
from trackforge.ui.gp.jury_desk import JuryDesk
from trackforge.ui.gp.landmarks import landmark
from trackforge.ui.gp.last_move import (
    LastMove,
    last_move,
    likely_lane_action,
    with_decision,
    with_lane,
)
from trackforge.ui.gp.likely import likely_accept, likely_dice
from trackforge.ui.gp.repeats import TrainingRepeats
from trackforge.ui.gp.rethrows import explain_stable
from trackforge.ui.gp.scene import GpScene, lane_title, swatch
from trackforge.ui.gp.turn import GpTurnPresenter
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.prompt import CHOSEN, ChoiceGroup, MarkStyle, PlaceMark, Prompt, TurnChoice

# Digits are always dice. These letters lie in the same places on Czech and English keyboards.
_LANE_KEYS, _DICE_KEYS = "ABCD", "QWE"
_OTHER_KEYS = {"accept": "X", "fourfold": "F"} | {
    f"lane-{lane}": key for lane, key in enumerate(_LANE_KEYS, 1)
}


class _Chosen(NamedTuple):
    """The dice that the referee has set for the coming throw."""

    moment: object
    take: TakeDice


class RefereePresenter(GpTurnPresenter):
    """The presenter that adds the jury's keys to a GP turn and, if asked, takes only dice."""

    def __init__(self, controller: RaceController, scene: GpScene) -> None:
        super().__init__(controller, scene)
        self._session = controller.session
        self.jury = JuryDesk(controller, scene, self._before_dice)
        self._repeats = TrainingRepeats(controller)
        for part in self.jury, self._repeats:
            part.changed.connect(self.changed)
        self._chosen: _Chosen | None = None
        self._last: tuple[object, LastMove | None] = None, None

    @property
    def _take(self) -> TakeDice:
        """The dice of the coming throw, while the race has yet to be told."""
        moment = self._session.moment
        if self._chosen is None or self._chosen.moment != moment:
            self._chosen = _Chosen(moment, TakeDice(likely_dice(self._race)))
        return self._chosen.take

    @property
    def _last_move(self) -> LastMove | None:
        if self._last[0] != self._session.moment:
            self._last = self._session.moment, last_move(self._race)
        return self._last[1]

    @property
    def _is_in_danger(self) -> bool:
        return self._race.phase is Phase.DECIDE and likely_accept(self._race) is None

    @property
    def dice_due(self) -> int:
        race = self._race
        if self.jury.is_asking:
            return 0
        if self._session.dice_only and race.phase is Phase.TAKE_DICE:
            return self._take.count
        return len(race.dice) if self._session.dice_only and self._is_in_danger else race.dice_due

    @property
    def heading(self) -> str:
        is_listing = self._session.dice_only and self._repeats.is_due
        return _("Who repeats the run?") if is_listing else ""

    def cancel(self) -> bool:
        if was_asking := self.jury.is_asking:
            self.jury.cancel()
        return was_asking

    def take_key(self, key: str) -> bool:
        if self.jury.take_key(key):
            return True
        is_listing = self._session.dice_only and self._controller.awaits_player
        return is_listing and self._repeats.is_due and self._repeats.take_key(key)

    def _before_dice(self) -> list[GpAction]:
        """Return the likely actions that must come before dice can be thrown."""
        if not self._session.dice_only or self._race.over:
            return []
        if self._race.phase is Phase.TAKE_DICE:
            return [self._take]
        return [Rethrow()] if self._is_in_danger else []

    def _enter_throw(self, throw: Throw) -> None:
        if self._session.dice_only:
            self._controller.act_in_turn(self._likely_actions(throw))
            self._repeats.answer()
        else:
            super()._enter_throw(throw)

    def _likely_actions(self, throw: Throw) -> Iterator[GpAction]:
        race = self._race
        yield from self._before_dice()
        yield throw
        if race.phase is Phase.DECIDE and (accept := likely_accept(race)):
            yield accept
        yield from likely_lane_action(race)

    def untype_die(self) -> None:
        """With no die of this throw typed, open the throw before it again."""
        actions = list(self._race.actions)
        while actions and isinstance(actions[-1], Accept | TakeLane | Repeat):
            actions.pop()
        throw = actions.pop() if actions and self._session.turns_played else None
        if self.typed or not self._session.dice_only or not isinstance(throw, Throw):
            super().untype_die()
            return
        take = actions.pop() if actions and isinstance(actions[-1], TakeDice) else None
        self._rewrite(actions)
        if isinstance(take, TakeDice):
            self._chosen = _Chosen(self._session.moment, take)
        self._set_typed(throw.dice[:-1])

    def _rewrite(self, actions: Sequence[GpAction]) -> None:
        self._controller.rewrite(actions, self._session.kept)

    def _change_last_move(self, actions: Sequence[GpAction]) -> None:
        """Keep what was typed for the next throw, if that is still the same throw."""
        before, typed = self._race, self.typed
        take = self._take if before.phase is Phase.TAKE_DICE else None
        self._rewrite(actions)
        race = self._race
        is_same = (race.turn, race.phase, len(race.log)) == (
            before.turn,
            before.phase,
            len(before.log),
        )
        if is_same and not race.over and race.car.position == before.car.position:
            self._chosen = _Chosen(self._session.moment, take) if take else None
            self._set_typed(typed)

    def _choose(self, take: TakeDice) -> None:
        self._chosen = _Chosen(self._session.moment, take)
        self._set_typed(self.typed[: take.count])

    def prompt(self) -> Prompt:
        race = self._race
        if self.jury.is_asking:
            return self.jury.prompt()
        if not self._session.dice_only:
            return super().prompt()
        if self._repeats.is_due:
            return self._repeats.prompt()
        if race.phase is Phase.TRAINING:
            return super().prompt()
        if self._is_in_danger:
            return self._danger()
        if race.phase in (Phase.DECIDE, Phase.LANE):  # Only a correction leaves a race here.
            return _with_letters(super().prompt())
        return self._coming_throw()

    def _danger(self) -> Prompt:
        race, prompt = self._race, _with_letters(super().prompt())
        text = _("{dice}: {landing} Type the new dice to take the throw back.").format(
            dice=throws_text([race.dice]),
            landing=words.describe_landing(race.preview(), race.car.spot, race.setup),
        )
        choices = tuple(
            replace(choice, text=_("Let it stand")) if choice.name == "accept" else choice
            for choice in prompt.choices
        )
        groups = tuple(ChoiceGroup("", (choice,), ("rethrow",)) for choice in choices)
        return replace(
            prompt, text=text, choices=(), groups=groups, default=0, hint=text, is_public=True
        )

    def _coming_throw(self) -> Prompt:
        race, last = self._race, self._last_move
        groups = [*self._dice_group(), *(self._last_groups(last) if last else ())]
        sentences = [explain_stable(race, race.turn)] * (race.round == 1)
        if race.phase is Phase.PIT_THROW:
            sentences = [_("Pit stop: one die decides the lane, and it cannot be thrown again.")]
        elif race.pit_due and race.car.spot.to_line <= 6 * self.dice_due:
            sentences.append(_("The pit stop is compulsory when you cross the line."))
        spot = last.landing.spot if last else race.car.spot
        marks = tuple(
            PlaceMark(self._places.lane(spot, lane), CHOSEN, choice.key, choice.run, MarkStyle.DOT)
            for lane, choice in (self._lane_choices(last).items() if last else ())
        )
        return Prompt(
            " ".join(filter(None, sentences)),
            marks=marks,
            focus=(self._places.field(spot),),
            groups=(*groups, self.jury.group()),
            hint=_(
                "Type each throw's dice. Until the next throw, a letter changes the last move, "
                "and Backspace its dice."
            ),
        )

    def _dice_group(self) -> Iterator[ChoiceGroup]:
        race = self._race
        if race.phase is not Phase.TAKE_DICE:
            return
        take = self._take
        offers = [action for action in race.legal_actions() if isinstance(action, TakeDice)]
        choices = [
            TurnChoice(
                f"take-{count}",
                dice_count(count),
                partial(self._choose, replace(take, count=count)),
                _DICE_KEYS[count - 1],
            )
            for count in sorted({offer.count for offer in offers})
        ]
        if any(offer.pit for offer in offers):
            toggle = partial(self._choose, replace(take, pit=not take.pit))
            choices.append(TurnChoice("pit", _("Pit stop"), toggle, "P"))
        yield ChoiceGroup("", tuple(choices), (f"take-{take.count}", "pit" * take.pit))

    def _lane_choices(self, last: LastMove) -> dict[int, TurnChoice]:
        def take(lane: int) -> None:
            self._change_last_move(with_lane(self._race, lane))

        lanes = last.landing.spot.lanes
        return {
            lane: TurnChoice(
                f"lane-{lane}",
                str(lane),
                partial(take, lane),
                _LANE_KEYS[lane - 1],
                colour_names(lanes[lane - 1]),
                swatch=swatch(lanes[lane - 1]),
            )
            for lane in last.lanes
        }

    def _last_groups(self, last: LastMove) -> Iterator[ChoiceGroup]:
        def decide(decision: Accept | Rethrow) -> None:
            self._change_last_move(with_decision(self._race, last, decision))

        end = last.move.end if last.move else None
        lanes = tuple(self._lane_choices(last).values())
        yield ChoiceGroup(self._last_text(last), lanes, (f"lane-{end.lane}",) if end else ())
        choices = []
        for other in last.others:
            if isinstance(other, Rethrow):
                text = _("Re-throw ({count})").format(count=last.rethrows)
                choices.append(TurnChoice("rethrow", text, partial(decide, other), "R"))
            elif isinstance(other, Accept):
                choices.append(TurnChoice("fourfold", _("Fourfold"), partial(decide, other), "F"))
        if choices:
            yield ChoiceGroup("", tuple(choices), ("fourfold" * last.accept.fourfold,))

    def _last_text(self, last: LastMove) -> str:
        setup, move = self._race.setup, last.move
        if move and not move.end:
            return words.describe(move, setup)
        dice = move.dice if move else self._race.dice
        spot, thrown = last.landing.spot, throws_text([dice])
        if last.accept.fourfold:
            message = _("{dice} (fourfold: {distance})")
            thrown = message.format(dice=thrown, distance=fourfold(dice))
        where = landmark(spot, setup.course)
        if spot.zone is Zone.ROAD:
            where = _("field {field}").format(field=spot.field) + f" ({where})"
        text = _("Last: {car}, {dice} → {where}").format(
            car=words.car_name(last.car, setup),
            dice=thrown,
            where=where.replace(" ", "\N{NO-BREAK SPACE}"),
        )
        if move and move.end and move.end.zone is Zone.ROAD:
            text += "\n" + lane_title(move.end.lane, move.end.colours)
        return text


def _with_letters(prompt: Prompt) -> Prompt:
    """Give a prompt's choices the referee's keys, on their buttons and on the board."""
    choices = [replace(each, key=_OTHER_KEYS.get(each.name, each.key)) for each in prompt.choices]
    letters = {choice.run: choice.key for choice in choices if choice.name.startswith("lane-")}
    marks = (m._replace(text=letters[m.pick]) if m.pick in letters else m for m in prompt.marks)
    return replace(prompt, choices=tuple(choices), marks=tuple(marks))
