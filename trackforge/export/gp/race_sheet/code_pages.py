"""Pages for a circuit code that is too long for the jury's page, since half a code is no use."""

from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.export.blocks import LEADING, page_of, paragraph, printable_area
from trackforge.export.font import wrap
from trackforge.export.page import Page

_MAX_FRONT_LINES = 5
_FONT_SIZE = 2.9
_LABEL_WIDTH = 25


def fits_the_front(code: str, paper: Paper) -> bool:
    width, _height = printable_area(paper)
    lines = wrap(code, _FONT_SIZE, width - _LABEL_WIDTH, most=_MAX_FRONT_LINES + 1)
    return len(lines) <= _MAX_FRONT_LINES


def code_pages(code: str, paper: Paper) -> list[Page]:
    if fits_the_front(code, paper):
        return []
    width, height = printable_area(paper)
    title = paragraph(_("Circuit code"), 5, width, bold=True)
    lines = [paragraph(line, _FONT_SIZE, width) for line in wrap(code, _FONT_SIZE, width)]
    each = int((height - title.height) / (_FONT_SIZE * LEADING))
    return [
        page_of([title, *lines[first : first + each]], 0, paper, _("Circuit code"))
        for first in range(0, len(lines), each)
    ]
