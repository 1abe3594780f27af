"""The command `count`."""

from typing import Annotated

from trackforge.assist.counting import count_circuits
from trackforge.base.i18n import _, ngettext
from trackforge.cli.options import JsonOption, number_option
from trackforge.cli.terminal import print_json, print_line, progress_bar


def count(
    squares: Annotated[int, number_option(_("The squares, with the start among them."))],
    triangles: Annotated[int, number_option(_("The equilateral triangles."))],
    as_json: JsonOption = False,
) -> None:
    with progress_bar(_("Counting circuits")) as progress:
        total = count_circuits(squares, triangles, progress)
    if as_json:
        print_json({"circuits": total})
    else:
        print_line(ngettext("{count} circuit", "{count} circuits", total).format(count=total))
