"""The commands."""

import sys
from collections.abc import Sequence

from trackforge.base.errors import InputError, RuleError

BREAKS_A_RULE = 1
UNUSABLE_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        # No command has anything but letters in its name, so the editor need not wait for them.
        if not words or (len(words) == 1 and not words[0].isalpha() and words[0][:1] != "-"):
            from trackforge.ui.launch import launch

            return launch(*words)
        from trackforge.cli.app import run

        return run(words)
    except (InputError, RuleError) as error:
        print(f"trackforge: {error}", file=sys.stderr)
        return BREAKS_A_RULE if isinstance(error, RuleError) else UNUSABLE_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
