"""Typer's own headings and errors, for which it has no way to use our catalogue."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from trackforge.base.i18n import N_, _

# Each is Typer's English, letter for letter. Whatever matches none of them is left as it is.
_HELP = (
    N_("Usage:"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("[OPTIONS]"),
    N_("COMMAND [ARGS]..."),
    N_("[required]"),
    N_("[default: {value}]"),
    N_("Show this message and exit."),
)
_ERRORS = (
    N_("Missing command."),
    N_("Missing argument '{name}'."),
    N_("Missing option '{name}'."),
    N_("Choose from:"),
    N_("No such command '{name}'."),
    N_("Did you mean {names}?"),
    N_("No such option:"),
    N_("(Possible options: {names})"),
    N_("Option '{name}' requires an argument."),
    N_("Option '{name}' does not take a value."),
    N_("Got unexpected extra argument(s)"),
    N_("Invalid value for '{name}':"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("'{value}' is not one of"),
    N_("' / '"),  # between an option's long and short names
)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx), _HELP)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx), _HELP)


def usage_error(english: str) -> str:
    return _translated(english.replace("Value error, ", ""), _ERRORS)


def _translated(text: str, phrases: tuple[str, ...]) -> str:
    for phrase in phrases:
        if _(phrase) != phrase:
            text = _pattern(phrase).sub(re.sub(r"{(\w+)}", r"\\g<\1>", _(phrase)), text)
    return text


def _pattern(phrase: str) -> re.Pattern[str]:
    """A space matches a line break too, since the help is already wrapped."""
    literal = re.escape(phrase).replace(r"\ ", r"\s+")
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^:]+?)", literal))
