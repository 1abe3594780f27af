"""Typer's command and group, with their help and usage errors in the user's language.

Typer passes only a few of its texts through gettext, and never through our catalogue. So the help's
fixed parts are written here, and each error is worded from the attributes of Typer's exception.
"""

from difflib import get_close_matches
from typing import Any
from unicodedata import category

import typer
from typer.core import TyperCommand, TyperGroup

from trackforge.base.errors import InputError
from trackforge.base.i18n import _

_SUMMARY_MARGIN = 6
"""The columns that the list of commands needs besides the names and their summaries."""


class TranslatedCommand(TyperCommand):
    """A command whose help and usage errors are translated."""

    allow_extra_args = True  # `parse_args` refuses them in our own words.

    def format_usage(self, ctx: Any, formatter: Any) -> None:
        _write_usage(self, ctx, formatter)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_parameters(self, ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, args)
        except typer.TyperException as error:
            raise InputError(_usage_error(error, self.get_params(ctx))) from error
        if extra:
            raise InputError(
                _("Got unexpected extra argument(s)") + f" ({_escaped(' '.join(extra))})"
            )
        return extra


class TranslatedGroup(TyperGroup):
    """A group of commands whose help and usage errors are translated."""

    def format_usage(self, ctx: Any, formatter: Any) -> None:
        self.subcommand_metavar = _("COMMAND [ARGS]...")
        _write_usage(self, ctx, formatter)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_parameters(self, ctx, formatter)
        width = formatter.width - _SUMMARY_MARGIN - max(map(len, self.commands))
        rows = [(name, each.get_short_help_str(width)) for name, each in self.commands.items()]
        _write_section(formatter, _("Commands"), rows)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            raise InputError(_usage_error(error, self.get_params(ctx))) from error

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name = args[0]
        try:
            return super().resolve_command(ctx, args)
        except typer.TyperException as error:
            message = _("No such command '{name}'.").format(name=_escaped(name))
            if similar := get_close_matches(name, self.commands):
                message += " " + _("Did you mean {names}?").format(names=_quoted(similar))
            raise InputError(message) from error


def _write_usage(command: TyperCommand | TyperGroup, ctx: Any, formatter: Any) -> None:
    command.options_metavar = _("[OPTIONS]")
    pieces = " ".join(command.collect_usage_pieces(ctx))
    formatter.write_usage(ctx.command_path, pieces, prefix=_("Usage:") + " ")


def _write_parameters(command: TyperCommand | TyperGroup, ctx: Any, formatter: Any) -> None:
    rows: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
    for param in command.get_params(ctx):
        if record := param.get_help_record(ctx):
            is_help = param is command.get_help_option(ctx)
            text = _("Show this message and exit.") if is_help else _help_text(param)
            rows[param.param_type_name].append((record[0], text))
    _write_section(formatter, _("Arguments"), rows["argument"])
    _write_section(formatter, _("Options"), rows["option"])


def _write_section(formatter: Any, heading: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        with formatter.section(heading):
            formatter.write_dl(rows)


def _help_text(param: Any) -> str:
    parts = [param.help] if param.help else []
    if param.required:
        parts.append(_("[required]"))
    elif param.default not in (None, "") and not param.is_flag:
        parts.append(_("[default: {value}]").format(value=param.default))
    return "  ".join(parts)


def _usage_error(error: typer.TyperException, params: list[Any]) -> str:
    """Word an error of the parser. Typer keeps most of their classes private."""
    if isinstance(error, typer.BadParameter) and error.param:
        return _invalid_value(error) if error.message else _missing_value(error.param)
    if not hasattr(error, "option_name"):
        return error.format_message()
    name = error.option_name
    option = next((param for param in params if name in param.opts), None)
    if option is None:
        message = _("No such option:") + f" {_escaped(name)}"
        if similar := getattr(error, "possibilities", None):
            message += " " + _("(Possible options: {names})").format(
                names=", ".join(sorted(similar))
            )
        return message
    if option.is_flag:
        return _("Option '{name}' does not take a value.").format(name=name)
    return _("Option '{name}' requires an argument.").format(name=name)


def _missing_value(param: Any) -> str:
    if param.param_type_name == "argument":
        return _("Missing argument '{name}'.").format(name=param.metavar)
    message = _("Missing option '{name}'.").format(name=_option_names(param))
    if choices := _choices(param):
        message += " " + _("Choose from:") + "\n " + ",\n ".join(choices)
    return message


def _invalid_value(error: Any) -> str:
    """Word a value that cannot be converted. The error's cause, if any, is pydantic's."""
    param, reason = error.param, error.message
    if hasattr(error.__cause__, "errors"):
        reason = _conversion_failure(error.__cause__.errors()[0], _choices(param))
    name = param.metavar if param.param_type_name == "argument" else _option_names(param)
    return _("Invalid value for '{name}':").format(name=name) + f" {reason}"


def _conversion_failure(failure: Any, choices: list[str]) -> str:
    value = _escaped(str(failure["input"]))
    if choices:
        return _("'{value}' is not one of").format(value=value) + f" {_quoted(choices)}."
    if isinstance(own := failure.get("ctx", {}).get("error"), InputError):
        return str(own)
    text = {
        "int": _("'{value}' is not a whole number."),
        "float": _("'{value}' is not a number. Write it like 2 or 0.5."),
    }.get(failure["type"].split("_")[0], _("'{value}' cannot be used here."))
    return text.format(value=value)


def _option_names(option: Any) -> str:
    """Join an option's long and short names, to stand between one pair of quotation marks."""
    return _("' / '").join(option.opts)


def _choices(param: Any) -> list[str]:
    return [str(choice) for choice in param.type_descriptor.choices or ()]


def _quoted(words: list[str]) -> str:
    return ", ".join(map(repr, words))


def _escaped(word: str) -> str:
    """Spell out the control codes in what the user typed."""
    return "".join(repr(letter)[1:-1] if category(letter) == "Cc" else letter for letter in word)
