"""Conversion between plain data and dataclasses, whose errors name the key at fault."""

import tomllib
from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from trackforge.base.bundled import resource
from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.base.limits import excerpt

if TYPE_CHECKING:
    from pydantic import TypeAdapter
    from pydantic_core import ErrorDetails

T = TypeVar("T")

# Keyed by the first word of pydantic's error type.
_CAUSES = {
    "missing": N_("This key is missing."),
    "unexpected": N_("This key is not known."),
    "int": N_("A whole number is needed here."),
    "float": N_("A number is needed here."),
    "bool": N_("Write true or false here."),
    "string": N_("Text is needed here."),
    "tuple": N_("A list is needed here."),
    "too": N_("This list has the wrong length."),
}


def parse(kind: type[T], data: object, at: str = "") -> T:
    """Build `kind` from data as JSON or TOML gives it. `at` is the key that the data stood at."""
    from pydantic import ValidationError

    try:
        value: T = _adapter(cast(Hashable, kind)).validate_python(data, extra="forbid")
    except ValidationError as error:
        raise InputError(_describe(error.errors()[0], at)) from error
    return value


def plain(value: object, *, defaults: bool = True) -> Any:
    """Return a value as JSON data.

    Without `defaults`, keys that hold their default are left out.
    """
    adapter = _adapter(cast(Hashable, type(value)))
    return adapter.dump_python(value, mode="json", exclude_defaults=not defaults)


def read_resource(*parts: str) -> dict[str, Any]:
    return tomllib.loads(resource(*parts).read_text(encoding="utf-8"))


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # a tenth of a second that the welcome view need not wait

    return TypeAdapter(kind)


def _describe(error: "ErrorDetails", at: str) -> str:
    context = error.get("ctx", {})
    if "error" in context:
        cause = str(context["error"])
    elif "expected" in context:
        choices = context["expected"].replace("' or '", "', '")
        cause = _("Choose one of {choices}.").format(choices=choices)
    elif error["type"] == "missing" and isinstance(error["loc"][-1], int):
        cause = _("The list is too short.")
    else:
        cause = _(_CAUSES.get(error["type"].split("_")[0], N_("This value cannot be used.")))
    steps = (f"[{key}]" if isinstance(key, int) else f".{excerpt(key)}" for key in error["loc"])
    where = (at + "".join(steps)).lstrip(".")
    return f"{where}: {cause}" if where else cause
