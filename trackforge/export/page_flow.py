"""Pages of instructions and tables, such as come before sheets to cut up."""

import math
from collections.abc import Iterable, Iterator, Sequence

from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import Rect
from trackforge.export.blocks import MARGIN, Block, beside, numbered_steps, paragraph
from trackforge.export.options import ExportOptions
from trackforge.export.page import FigureGroup, Page
from trackforge.export.tables import TableColumn, TableRow, table

GAP = 4.0
_ROW_HEIGHT = 4.4
_TABLE_HEAD = 9.0


class PageFlow:
    """A run of pages that blocks are added to, each going on to a new page if the last is full."""

    def __init__(self, options: ExportOptions, progress: Progress = ignore_progress) -> None:
        self._progress = progress
        _name, self._width, self._height = options.paper.upright()
        self.area = Rect(0, 0, self._width, self._height).grown(-max(options.margin, MARGIN))
        self.pages: list[Page] = []
        self._top = self.area.top

    @property
    def room(self) -> Rect:
        """What is left of the last page."""
        return self.area._replace(top=self._top)

    def new_page(self, bookmark: str = "") -> None:
        self._progress(len(self.pages), len(self.pages) + 1)
        self.pages.append(Page(self._width, self._height, (), bookmark))
        self._top = self.area.top

    def show(self, groups: Iterable[FigureGroup], height: float) -> None:
        """Adds groups that are already placed at the top of the room."""
        page = self.pages[-1]
        self.pages[-1] = page._replace(groups=(*page.groups, *groups))
        self._top -= height + GAP

    def add(self, block: Block) -> None:
        if block.height > self.room.height:
            self.new_page()
        self.show([FigureGroup(block.at(self.area.left, -self._top))], block.height)

    def heading(self, text: str, size: float = 4.2) -> None:
        self.add(paragraph(text, size, self.area.width, bold=True))

    def steps(self, sentences: Iterable[str]) -> None:
        self.add(numbered_steps(sentences, self.area.width))

    def table(self, columns: Sequence[TableColumn], rows: Sequence[TableRow]) -> None:
        """Adds a table, in as many parts side by side as the page has room for. Shares are mm."""
        across = self._across(columns)
        width = (self.area.width + GAP) / across - GAP
        while rows:
            if table_height(min(len(rows), 4 * across), across) > self.room.height:
                self.new_page()
            down = math.ceil(min(self.rows_that_fit(columns), len(rows)) / across)
            strips = _chunks(rows[: down * across], down)
            self.add(
                beside((table(columns, s, width, 2.8, row_height=_ROW_HEIGHT) for s in strips), GAP)
            )
            rows = rows[down * across :]

    def rows_that_fit(self, columns: Sequence[TableColumn]) -> int:
        return self._across(columns) * int((self.room.height - _TABLE_HEAD) // _ROW_HEIGHT)

    def _across(self, columns: Sequence[TableColumn]) -> int:
        return int((self.area.width + GAP) // (sum(column.share for column in columns) + GAP))


def table_height(rows: int, across: int) -> float:
    return _TABLE_HEAD + _ROW_HEIGHT * math.ceil(rows / across)


def _chunks(rows: Sequence[TableRow], size: int) -> Iterator[Sequence[TableRow]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))
