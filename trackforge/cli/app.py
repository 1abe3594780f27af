"""The list of commands, and the way from the command line to one of them."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from trackforge import __version__
from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.units import GROUPED_DIGITS
from trackforge.cli.commands.check import check
from trackforge.cli.commands.close import close
from trackforge.cli.commands.count import count
from trackforge.cli.commands.edit import edit
from trackforge.cli.commands.examples import examples
from trackforge.cli.commands.export import export
from trackforge.cli.commands.generate import generate
from trackforge.cli.commands.improve import improve, rank
from trackforge.cli.commands.new import new
from trackforge.cli.commands.odds import odds
from trackforge.cli.commands.playtest import playtest
from trackforge.cli.commands.race import race
from trackforge.cli.commands.replay import replay
from trackforge.cli.commands.routes import routes
from trackforge.cli.commands.set import write_set
from trackforge.cli.commands.sheet import sheet
from trackforge.cli.commands.trace import trace
from trackforge.cli.terminal import print_json
from trackforge.cli.translated_typer import TranslatedCommand, TranslatedGroup

_COMMANDS: dict[str, tuple[Callable[..., int | None], str]] = {
    "edit": (edit, _("Open the editor. Plain `trackforge [TRACK]` does the same.")),
    "examples": (examples, _("List the bundled circuits.")),
    "new": (new, _("Write a track file from a circuit code, legal or not.")),
    "check": (check, _("Say whether a track is legal, and what to mend.")),
    "routes": (routes, _("List every closed way round a board, and whether it is legal.")),
    "close": (close, _("Find the shortest ways to close an open circuit.")),
    "generate": (generate, _("Design new legal circuits.")),
    "trace": (trace, _("Design legal circuits in the shape of a line from a file.")),
    "count": (count, _("Count the circuits that so many segments can make.")),
    "set": (write_set, _("Write the standard set as a file, to edit into your own.")),
    "export": (export, _("Write the board at true scale as PDF, SVG or PNG.")),
    "race": (race, _("Run one race of computer drivers, move by move.")),
    "replay": (replay, _("Check and show a saved race.")),
    "odds": (odds, _("Work out the exact figures for a lone car.")),
    "playtest": (playtest, _("Run many races, and say how the circuit plays.")),
    "improve": (improve, _("Find edits that make the race better, and prove them by racing.")),
    "rank": (rank, _("Rank a board's routes and start lines by how they race.")),
    "sheet": (sheet, _("Write a GP's race sheet as PDF, or a race's results as .xlsx or CSV.")),
}
_NOTHING_FOUND: dict[str, dict[str, object]] = {
    "close": {"completions": [], "take_back": None},
    "generate": {"circuits": []},
    "trace": {"circuits": []},
    "improve": {"suggestions": []},
    "rank": {"routes": []},
}
"""A broken rule is answered with these keys too, so that a script can always read them."""


class _TrackforgeCommand(TranslatedCommand):
    """A command that reads grouped digits, and that answers a broken rule in JSON if asked."""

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
    """Run the command that the words give, and return its exit code."""
    if len(words) == 1 and words[0] not in _COMMANDS and not words[0].startswith("-"):
        words = ["edit", *words]
    return int(_app(words)(words, prog_name="trackforge", standalone_mode=False) or 0)


def _app(words: list[str]) -> typer.Typer:
    app = typer.Typer(
        cls=TranslatedGroup,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(
        invoke_without_command=True, help=_("Draw, check and print circuits for Formule and GP.")
    )(_options)
    # Typer is slow to read a command's options, so it gets only the one that is named, if any.
    for name in [word for word in words[:1] if word in _COMMANDS] or _COMMANDS:
        command, summary = _COMMANDS[name]
        app.command(name, cls=_TrackforgeCommand, help=summary)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"trackforge {__version__}")
        raise typer.Exit


def _options(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help=_("Show the version."))
    ] = False,
    language: Annotated[  # `main` has taken it already; it stands here for the help
        str | None, typer.Option(metavar="cs|en", help=_("The language, for this run only."))
    ] = None,
) -> None:
    """Declare the options that stand before the command, and require a command."""
    if ctx.invoked_subcommand is None:
        raise InputError(_("Missing command."))
