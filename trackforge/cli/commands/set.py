"""The command `set`."""

from pathlib import Path
from typing import Annotated

from trackforge.base.i18n import _
from trackforge.cli.options import output_option
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_line
from trackforge.files.sets import save_set
from trackforge.track.faces import standard_set


def write_set(
    output: Annotated[Path, output_option("FILE", _("The file to write."))],
    overwrite: OverwriteOption = False,
) -> None:
    check_output(output, overwrite)
    save_set(standard_set(), output)
    print_line(_("Wrote {file}.").format(file=output))
