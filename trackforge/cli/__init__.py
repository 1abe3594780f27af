"""The command line: its entry point and its exit codes."""

import io
import os
import sys
from collections.abc import Sequence

from trackforge.base.errors import InputError, RuleError
from trackforge.base.garbage import collect_garbage_rarely
from trackforge.base.i18n import _, current_language, using_language
from trackforge.base.languages import Language
from trackforge.base.wording import one_line

EXIT_BROKEN_RULE = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
_RACING_COMMANDS = "playtest", "improve", "rank"


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    _keep_every_letter()
    try:
        language, words = _split_language(words)
        with using_language(language):
            return _run(words)
    except (InputError, RuleError) as error:
        for line in f"trackforge: {error}".split("\n"):
            print(one_line(line), file=sys.stderr)  # it may quote users' names
        return EXIT_BROKEN_RULE if isinstance(error, RuleError) else EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED


def _keep_every_letter() -> None:
    """Write UTF-8 to pipes and files, for which Windows chooses a code page that may lack “ř”."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _split_language(words: list[str]) -> tuple[Language, list[str]]:
    """The help and the parser's own errors need the language before the parser runs."""
    if words and words[0].startswith("--language="):
        words = [*words[0].split("=", 1), *words[1:]]
    if words[:1] != ["--language"]:
        return current_language(), words
    try:
        return Language("".join(words[1:2]).lower()), words[2:]
    except ValueError:
        message = _("After --language, write one of these: {choices}.")
        raise InputError(message.format(choices=", ".join(Language))) from None


def _run(words: list[str]) -> int:
    # Our arrays are too small to share out, and NumPy's idle threads would take a core from us.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # No command has anything but letters in its name, so the editor need not wait for them.
    if not words or (len(words) == 1 and not words[0].isalpha() and words[0][:1] != "-"):
        from trackforge.ui.startup.launch import launch

        return launch(*words)
    if words[0] in _RACING_COMMANDS:
        collect_garbage_rarely()
    from trackforge.cli.app import run

    return run(words)
