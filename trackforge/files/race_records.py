"""The parts of a race file: who drives each car, the setup, the actions and what came of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt, require_name
from trackforge.base.schema import parse, plain
from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.engine.race import Action, Entrant, RecordedTurn

JsonObject = dict[str, Any]


class GridMethod(Enum):
    """The way in which the starting order is settled. A rematch settles it the same way."""

    LISTED = "listed"
    DRAWN = "drawn"
    TRAINING_RUN = "training-run"
    TRAINING_PLAYED = "training-played"


@dataclass(frozen=True)
class Seat:
    """The driver of one car, and how the car is shown. The rules know nothing of this."""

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
    """A race's setup as a file holds it.

    The course and the house rules are the track's, and keys that a game lacks keep their defaults.
    """

    cars: tuple[Entrant, ...]
    laps: int
    sponsor: str = ""
    penalty_limit: int = 5
    rethrows: int | None = None
    training: bool = False
    number: int = 1
    previous_winner: int | None = None

    @property
    def terms(self) -> Terms:
        return Terms(self.sponsor, self.laps, self.penalty_limit, self.rethrows)


def action_records(actions: Sequence[Action]) -> tuple[JsonObject, ...]:
    return tuple({"kind": action.kind} | plain(action) for action in actions)


def build_actions(records: Sequence[JsonObject], action_types: Sequence[type]) -> list[Any]:
    """Read each record as the one of these dataclasses that has its `kind`."""
    kinds = {
        field.default: action_type
        for action_type in action_types
        for field in fields(action_type)
        if field.name == "kind"
    }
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


@dataclass(frozen=True)
class KeptRecord:
    """A turn that waits after a correction, as a file holds it."""

    car: int
    round: int
    ordinal: int | None
    actions: tuple[JsonObject, ...]
    lane: int | None = None
    chose_lane: bool = False
    wrecked: bool = False


def kept_records(kept: Sequence[RecordedTurn]) -> tuple[KeptRecord, ...]:
    return tuple(
        KeptRecord(
            t.car, t.round, t.ordinal, action_records(t.actions), t.lane, t.chose_lane, t.wrecked
        )
        for t in kept
    )


def build_kept(
    records: Sequence[KeptRecord], action_types: Sequence[type]
) -> tuple[RecordedTurn, ...]:
    actions = (tuple(build_actions(record.actions, action_types)) for record in records)
    return tuple(
        RecordedTurn(r.car, r.round, r.ordinal, own, r.lane, r.chose_lane, r.wrecked)
        for r, own in zip(records, actions, strict=True)
    )


def require_as_recorded(
    key: str, recorded: Sequence[JsonObject], replayed: Sequence[JsonObject]
) -> None:
    """Raise `RuleError` where a replay differs from the list that the file holds at `key`.

    Facts that later releases add are not missed.
    """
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
