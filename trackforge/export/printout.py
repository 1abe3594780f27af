"""Pages that are ready for a file, a printer or a preview."""

from collections.abc import Collection
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.units import Size
from trackforge.export.font import missing_characters, require_letters
from trackforge.export.options import Layout
from trackforge.export.page import Page
from trackforge.export.poster.trimming import Trimming
from trackforge.track.artwork import Decoration


class Pagination(NamedTuple):
    """The pages that a layout makes, and what a `Printout` tells of the board on them."""

    pages: list[Page]
    size: Size | None = None
    trimming: Trimming | None = None
    left_out: tuple[Decoration, ...] = ()


class Printout(NamedTuple):
    """The pages of one layout of a track, as every file format and printer takes them."""

    title: str
    layout: Layout
    pages: tuple[Page, ...]
    size: Size | None = None
    """The size of the finished board in mm, if the pages make one."""
    cuts_only: bool = False
    """Whether the pages hold nothing but the lines that a cutting machine follows."""
    trimming: Trimming | None = None
    """What a poster changes on the board to save paper, if anything."""
    left_out: tuple[Decoration, ...] = ()
    """The designer's objects that no loose piece holds whole."""

    @property
    def sheets(self) -> list[str]:
        """The names of the sheets that can be printed alone. Maps and instructions have none."""
        return list(dict.fromkeys(page.sheet for page in self.pages if page.sheet))

    @property
    def is_for_paper(self) -> bool:
        return not self.cuts_only and self.layout is not Layout.TABLETOP

    @property
    def is_two_sided(self) -> bool:
        return len(self.sheets) < sum(bool(page.sheet) for page in self.pages)

    @property
    def paper_count(self) -> int:
        return (len(self.pages) + 1) // 2 if self.is_two_sided else len(self.pages)

    @property
    def missing(self) -> str:
        """Characters that no font has. PDF and PNG show an empty box for each."""
        return missing_characters(item for page in self.pages for item in page.items)

    def require_letters(self) -> None:
        """Refuses pages on which a letter would be an empty box."""
        require_letters(item for page in self.pages for item in page.items)

    def only(self, sheets: Collection[str]) -> "Printout":
        """Returns only the sheets that are named, such as to replace spoiled ones."""
        wanted, known = {name.strip().upper() for name in sheets}, self.sheets
        if unknown := sorted(wanted.difference(known)):
            raise InputError(
                _("There is no sheet “{name}”. The sheets are {names}.").format(
                    name=excerpt(unknown[0]), names=excerpt(", ".join(known), 400)
                )
            )
        pages = tuple(page for page in self.pages if page.sheet in wanted)
        if pages == self.pages:
            return self
        return self._replace(pages=pages, size=None, trimming=None)
