"""The jury's keys, and the questions that they ask: which car, and where it stands."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from trackforge.base.errors import RuleError
from trackforge.base.i18n import _
from trackforge.course.gp.spots import Spot
from trackforge.engine import GpRace, words
from trackforge.engine.gp.actions import DieFell, Exclude, GpAction, JuryCall, OutOfTurn, Skip
from trackforge.ui.gp.car_number import edited_number
from trackforge.ui.gp.placing import free_lanes, placed
from trackforge.ui.gp.scene import GpScene
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.prompt import (
    BACKSPACE,
    CHOSEN,
    ENTER,
    ChoiceGroup,
    MarkStyle,
    PlaceMark,
    Prompt,
    TurnChoice,
)

FELL_KEY, OUT_OF_TURN_KEY, SKIP_KEY, DRIVER_KEY, STABLE_KEY, FIX_KEY = "O", "T", "S", "V", "U", "M"


class _WhichCar(NamedTuple):
    title: str
    call_on: Callable[[int], JuryCall]
    typed: str = ""


class _WhereTo(NamedTuple):
    car: int


class JuryDesk(QObject):
    """The object that makes the jury's calls in a race with real dice."""

    changed = Signal()
    fix_requested = Signal()
    """The user wants the dialog that puts a car right."""

    def __init__(
        self, controller: RaceController, scene: GpScene, before_dice: Callable[[], list[GpAction]]
    ) -> None:
        super().__init__(controller)
        self._controller, self._scene, self._before_dice = controller, scene, before_dice
        self._question: _WhichCar | _WhereTo | None = None
        self._asked_in: object = None
        self._refusal = ""

    @property
    def race(self) -> GpRace:
        race = self._controller.session.race
        assert isinstance(race, GpRace)
        return race

    @property
    def is_asking(self) -> bool:
        session = self._controller.session
        return self._question is not None and session.real_dice and self._asked_in == session.moment

    @property
    def may_fix(self) -> bool:
        """Whether a car can be put right now, which is between moves or after the last."""
        controller, race = self._controller, self.race
        is_at_rest = controller.awaits_player or (race.over and not controller.session.past)
        return is_at_rest and bool(race.cars) and not race.dice

    def allowed(self) -> list[JuryCall]:
        if not self._controller.awaits_player:
            return []
        return [*self.race.jury_calls(), *[DieFell()] * bool(self._before_dice())]

    def call(self, call: JuryCall) -> None:
        self._controller.act(*(self._before_dice() if isinstance(call, DieFell) else ()), call)

    def refusal(self, actions: Sequence[GpAction]) -> str:
        """Say why the race would not take these actions, or return nothing."""
        trial = self.race.replay(self.race.setup, self.race.actions)
        try:
            for action in actions:
                trial.apply(action)
        except RuleError as error:
            return str(error)
        return ""

    def put_right(self, fixes: Sequence[GpAction]) -> None:
        """Apply actions that the race does not refuse, as one step to undo."""
        if fixes:
            self._controller.rewrite([*self.race.actions, *fixes], self._controller.session.kept)

    def ask_where(self, car: int) -> None:
        self._ask(_WhereTo(car))

    def cancel(self) -> None:
        self._ask(None)

    def group(self) -> ChoiceGroup:
        calls = (
            ("die-fell", _("Die off"), FELL_KEY),
            ("out-of-turn", _("Out of turn"), OUT_OF_TURN_KEY),
            ("skip", _("Skip"), SKIP_KEY),
        )
        choices = (
            TurnChoice(name, text, partial(self.take_key, key), key) for name, text, key in calls
        )
        return ChoiceGroup(_("Jury"), tuple(choices))

    def take_key(self, key: str) -> bool:
        if self.is_asking:
            return self._answer(key)
        if not self._controller.session.real_dice:
            return False
        questions = {
            OUT_OF_TURN_KEY: _WhichCar(_("Which car threw out of turn?"), OutOfTurn),
            DRIVER_KEY: _WhichCar(_("Which driver is excluded?"), partial(Exclude, stable=False)),
            STABLE_KEY: _WhichCar(_("Which driver is excluded with the stable?"), Exclude),
        }
        calls: dict[str, JuryCall] = {FELL_KEY: DieFell(), SKIP_KEY: Skip()}
        if key in calls and calls[key] in self.allowed():
            self.call(calls[key])
        elif key in questions and self._controller.awaits_player and self.race.cars:
            self._ask_which_car(questions[key])
        elif key == FIX_KEY and self.may_fix:
            self.fix_requested.emit()
        else:
            return False
        return True

    def prompt(self) -> Prompt:
        question, race = self._question, self.race
        cancel = TurnChoice("cancel", _("Cancel"), self.cancel, "Esc")
        groups = (ChoiceGroup("", (cancel,)),)
        if isinstance(question, _WhereTo):
            marks = tuple(
                PlaceMark(
                    self._scene.places.lane(spot, lane),
                    CHOSEN,
                    pick=partial(self._place, question.car, spot, lane),
                    style=MarkStyle.FAINT,
                )
                for spot in race.spots.every
                for lane in free_lanes(race, question.car, spot)
            )
            text = _("Click the lane where {car} really stands.")
            text = text.format(car=words.car_name(question.car, race.setup))
            focus = (self._scene.places.field(race.cars[question.car].spot),)
            text = f"{text} {self._refusal}".strip()
            return Prompt(text, marks=marks, focus=focus, groups=groups, hint=text)
        assert question is not None
        number = _("Car number: {number}").format(number=f"{question.typed}_")
        text = "\n".join(filter(None, [question.title, number, self._refusal]))
        record = TurnChoice("record", _("Record the call"), partial(self._answer, ENTER))
        hint = _("Type the car's number, and press Enter. Esc cancels.")
        return Prompt(text, (record,), groups=groups, hint=hint, takes_number=True, is_public=True)

    def _ask_which_car(self, question: _WhichCar) -> None:
        """A question that no car can answer would only swallow the next dice."""
        race, allowed = self.race, self.allowed()
        if any(question.call_on(car) in allowed for car in race.cars):
            self._ask(question)
        else:
            self._controller.refuse(self.refusal([question.call_on(race.turn)]))

    def _ask(self, question: _WhichCar | _WhereTo | None, refusal: str = "") -> None:
        self._question, self._refusal = question, refusal
        self._asked_in = self._controller.session.moment
        self.changed.emit()

    def _answer(self, key: str) -> bool:
        question = self._question
        typed = question.typed if isinstance(question, _WhichCar) else ""
        if key == BACKSPACE and not typed:
            self.cancel()
        elif not isinstance(question, _WhichCar):
            return False
        elif (edited := edited_number(typed, key)) is not None:
            self._ask(question._replace(typed=edited))
        elif key == ENTER and typed:
            call = question.call_on(int(typed))
            if refusal := self.refusal([call]):
                self._ask(question._replace(typed=""), refusal)
            else:
                self.call(call)
        else:
            return key == ENTER
        return True

    def _place(self, car: int, spot: Spot, lane: int) -> None:
        place = placed(self.race, car, spot, lane)
        if refusal := self.refusal([place]):
            self._ask(self._question, refusal)
        else:
            self.put_right([place])
