"""The parts of a race file: who sits where, the setup, the actions and what came of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any, get_args

from trackforge.base.errors import InputError, RuleError
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.game import Game
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt, require_name
from trackforge.base.schema import parse, plain
from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.engine import Entrant, FormuleRace, FormuleSetup, GpRace, GpSetup
from trackforge.engine.formule.actions import FormuleAction
from trackforge.engine.gp.actions import GpAction
from trackforge.engine.race import Race, Setup
from trackforge.files.tracks import track_from_document
from trackforge.track.checks import require_valid
from trackforge.track.formule.course import formule_course
from trackforge.track.games import analyse
from trackforge.track.gp.course import gp_course
from trackforge.track.model import Track

JsonObject = dict[str, Any]


class GridMethod(Enum):
    """How the order at the start is settled. A race with the same players settles it alike."""

    LISTED = "listed"
    DRAWN = "drawn"
    TRAINING_RUN = "training-run"
    TRAINING_PLAYED = "training-played"


@dataclass(frozen=True)
class Seat:
    """Who drives one car, and how it is shown. The rules know nothing of this."""

    name: str
    colour: str
    computer: bool
    style: Style = Style.BALANCED

    def __post_init__(self) -> None:
        require_name(_("A driver's name"), self.name)
        if not re.fullmatch("#[0-9a-fA-F]{6}", self.colour):
            message = _("“{text}” is not a colour. Write it like #d0281f.")
            raise InputError(message.format(text=excerpt(self.colour)))


@dataclass(frozen=True, kw_only=True)
class SetupRecord:
    """The course and the house rules are the track's. Formule has only cars and laps."""

    cars: tuple[Entrant, ...]
    laps: int
    sponsor: str = ""
    penalty_limit: int = 5
    rethrows: int | None = None
    training: bool = False
    number: int = 1
    previous_winner: int | None = None

    @classmethod
    def of(cls, setup: Setup) -> "SetupRecord":
        if isinstance(setup, FormuleSetup):
            return cls(cars=setup.entrants, laps=setup.laps)
        return cls(
            cars=setup.entrants,
            laps=setup.terms.laps,  # type: ignore
            sponsor=setup.terms.sponsor,  # type: ignore
            penalty_limit=setup.terms.penalty_limit,  # type: ignore
            rethrows=setup.terms.rethrows,  # type: ignore
            training=setup.training,  # type: ignore
            number=setup.number,  # type: ignore
            previous_winner=setup.previous_winner,  # type: ignore
        )

    def build(self, track: Track) -> Setup:
        terms = Terms(self.sponsor, self.laps, self.penalty_limit, self.rethrows)
        analysis, rules = analyse(track.with_terms(terms)), track.house_rules
        require_valid(analysis)
        if isinstance(rules, FormuleRules):
            return FormuleSetup(formule_course(analysis.lap), rules, self.cars, self.laps)
        assert isinstance(rules, GpRules)
        options = self.training, self.number, self.previous_winner
        return GpSetup(gp_course(analysis.lap), rules, self.cars, terms, *options)


def _by_kind(actions: object) -> dict[object, type]:
    return {
        field.default: action
        for action in get_args(actions)
        for field in fields(action)
        if field.name == "kind"
    }


_ACTIONS = {Game.FORMULE: _by_kind(FormuleAction), Game.GP: _by_kind(GpAction)}


def action_records(actions: Sequence[FormuleAction | GpAction]) -> tuple[JsonObject, ...]:
    return tuple({"kind": action.kind} | plain(action) for action in actions)


def replay_records(
    track_record: JsonObject, setup_record: JsonObject, records: Sequence[JsonObject]
) -> tuple[Track, Race]:
    try:
        track = track_from_document(track_record)
    except InputError as error:
        raise InputError(_("Its track cannot be read. {cause}").format(cause=error)) from error
    actions = _build_actions(track.game, records)
    setup = parse(SetupRecord, setup_record, "setup").build(track)
    if isinstance(setup, FormuleSetup):
        return track, FormuleRace.replay(setup, actions)
    return track, GpRace.replay(setup, actions)


def _build_actions(game: Game, records: Sequence[JsonObject]) -> list[Any]:
    kinds = _ACTIONS[game]
    actions: list[Any] = []
    for number, record in enumerate(records, 1):
        try:
            if (kind := kinds.get(str(record.get("kind")))) is None:
                message = _("Its kind must be one of: {kinds}.")
                raise InputError(message.format(kinds=", ".join(map(str, kinds))))
            actions.append(parse(kind, record))
        except InputError as error:
            message = _("Action {number} cannot be read. {cause}")
            raise InputError(message.format(number=number, cause=error)) from error
    return actions


def require_as_recorded(
    key: str, recorded: Sequence[JsonObject], replayed: Sequence[JsonObject]
) -> None:
    """`key` names the list in the file. Facts that later releases add are not missed."""
    for number, (was, now) in enumerate(zip(recorded, replayed, strict=False), 1):
        for fact, value in was.items():
            if fact not in now or not _agrees(value, now[fact]):
                message = _(
                    "Entry {number} of “{key}” records {fact} as {was}, "
                    "but the actions make it {now}."
                )
                was_text, now_text = excerpt(str(value)), excerpt(str(now.get(fact)))
                raise RuleError(
                    message.format(
                        number=number, key=key, fact=excerpt(fact), was=was_text, now=now_text
                    )
                )
    if len(recorded) != len(replayed):
        message = _("The length of “{key}” is {was}, but the actions make it {now}.")
        raise RuleError(message.format(key=key, was=len(recorded), now=len(replayed)))


def _agrees(recorded: object, replayed: object) -> bool:
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        return recorded.items() <= replayed.items()
    return recorded == replayed
