"""The list of commands, and the way from the command line to one of them."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from trackforge import __version__
from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.units import GROUPED_DIGITS
from trackforge.cli import assisting, tracks, typer_words
from trackforge.cli.commands import check, export, playtest, race, routes, sheet
from trackforge.cli.common import print_json

_COMMANDS: dict[str, tuple[Callable[..., int | None], str]] = {
    "edit": (tracks.edit, _("Open the editor. Plain `trackforge [TRACK]` does the same.")),
    "examples": (tracks.examples, _("List the bundled circuits.")),
    "new": (tracks.new, _("Write a track file from a circuit code, legal or not.")),
    "check": (check.check, _("Say whether a track is legal, and what to mend.")),
    "routes": (routes.routes, _("List every closed way round a board, and whether it is legal.")),
    "close": (assisting.close, _("Find the shortest ways to close an open circuit.")),
    "generate": (assisting.generate, _("Design new legal circuits.")),
    "count": (assisting.count, _("Count the circuits that so many segments can make.")),
    "set": (assisting.write_set, _("Write the standard set as a file, to edit into your own.")),
    "export": (export.export, _("Write the board at true scale as PDF, SVG or PNG.")),
    "race": (race.race, _("Run one race of computer drivers, move by move.")),
    "replay": (race.replay, _("Check and show a saved race.")),
    "odds": (playtest.odds, _("Work out the exact figures for a lone car.")),
    "playtest": (playtest.playtest, _("Run many races, and say how the circuit plays.")),
    "sheet": (sheet.sheet, _("Write a GP's race sheet as PDF, or a race's results as CSV.")),
}
_NOTHING_FOUND: dict[str, dict[str, object]] = {
    "close": {"completions": [], "take_back": None},
    "generate": {"circuits": []},
}
"""These exit with 1 when they find nothing too, so a script reads the same keys either way."""


class _TrackforgeCommand(typer_words.Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Take `1,000`, `1.000` and `1 000` for a thousand. Typer would read the second as 1."""
        counts = {name for param in self.params if param.metavar == "N" for name in param.opts}
        words: list[str] = []
        for word in args:
            option, equals, value = word.rpartition("=")
            is_count = counts.intersection([option] if equals else words[-1:])
            grouped = is_count and re.fullmatch(GROUPED_DIGITS, value)
            words.append(option + equals + re.sub(r"\D", "", value) if grouped else word)
        return super().parse_args(ctx, words)

    def invoke(self, ctx: Any) -> Any:
        """Under `--json`, a broken rule is answered with a document as well as a message."""
        try:
            return super().invoke(ctx)
        except RuleError as error:
            if ctx.params.get("as_json"):
                print_json(_NOTHING_FOUND.get(ctx.info_name, {}) | {"error": str(error)})
            raise


def run(words: list[str]) -> int:
    if len(words) == 1 and words[0] not in _COMMANDS and not words[0].startswith("-"):
        words = ["edit", *words]
    try:
        return int(_app()(words, prog_name="trackforge", standalone_mode=False) or 0)
    except typer.TyperException as error:
        raise InputError(typer_words.usage_error(error.format_message())) from error


def _app() -> typer.Typer:
    app = typer.Typer(
        cls=typer_words.Group,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=_("Draw, check and print circuits for Formule and GP."))(_options)
    for name, (command, summary) in _COMMANDS.items():
        app.command(name, cls=_TrackforgeCommand, help=summary)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"trackforge {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help=_("Show the version."))
    ] = False,
    language: Annotated[  # `main` has taken it already; it stands here for the help
        str | None, typer.Option(metavar="cs|en", help=_("The language, for this run only."))
    ] = None,
) -> None:
    """Options that stand before any command."""
