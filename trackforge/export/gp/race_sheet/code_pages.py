"""Pages for a circuit code that is too long for the jury's page, since half a code is no use."""

from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.export.blocks import LEADING, Block, page_of, paragraph, printable_area, stacked
from trackforge.export.font import wrap
from trackforge.export.gp.heading import heading
from trackforge.export.page import Page
from trackforge.track.model import Track

_MAX_FRONT_LINES = 5
_FRONT_FONT_SIZE, _FONT_SIZE = 2.9, 3.4
_GAP = 5.0
_LABEL_WIDTH = 25


def fits_the_front(code: str, paper: Paper) -> bool:
    width, _height = printable_area(paper)
    lines = wrap(code, _FRONT_FONT_SIZE, width - _LABEL_WIDTH, most=_MAX_FRONT_LINES + 1)
    return len(lines) <= _MAX_FRONT_LINES


def code_pages(track: Track, code: str, paper: Paper) -> list[Page]:
    if fits_the_front(code, paper):
        return []
    width, height = printable_area(paper)
    top = stacked([heading(track, _("Circuit code"), Block(0, 0), width), Block(width, _GAP)])
    lines = [paragraph(line, _FONT_SIZE, width) for line in wrap(code, _FONT_SIZE, width)]
    each = int((height - top.height) / (_FONT_SIZE * LEADING))
    return [
        page_of([top, *lines[first : first + each]], 0, paper, _("Circuit code"))
        for first in range(0, len(lines), each)
    ]
