"""The race sheet as a whole: its pages in order, and the warnings that go with it."""

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.engine import GpRace
from trackforge.export.game import RaceSheet
from trackforge.export.gp.race_sheet.code_pages import code_pages
from trackforge.export.gp.race_sheet.front import front_page
from trackforge.export.gp.race_sheet.protocol import protocol_pages
from trackforge.export.legible_names import with_legible_names
from trackforge.export.page import Page, require_segments
from trackforge.files.races import SavedRace
from trackforge.track.checks import errors
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.games import analyse
from trackforge.track.model import Track


class GpRaceSheet(RaceSheet):
    """The race sheet of one GP. A saved race fills the protocol, and brings its own terms."""

    def __init__(self, track: Track, saved: SavedRace | None) -> None:
        require_segments(track)
        self._track, self._saved = _as_raced(track, saved), saved

    def pages(self, paper: Paper) -> list[Page]:
        analysis = analyse(self._track)
        return [
            *with_legible_names([front_page(analysis, paper)]),
            *protocol_pages(self._track, self._saved, paper),
            *code_pages(self._track, code_of(analysis.lap), paper),
        ]

    def warnings(self) -> list[str]:
        analysis, lines = analyse(self._track), []
        if found := errors(analysis):
            warning = _("The track is not legal, and the sheet says so. {finding}")
            lines.append(warning.format(finding=found[0].message))
        if notice := omissions_notice(analysis):
            lines.append(notice)
        return lines


def _as_raced(track: Track, saved: SavedRace | None) -> Track:
    if saved is None:
        return track
    if isinstance(saved.race, GpRace):
        terms = saved.race.setup.terms
        if (raced := track.with_terms(terms)) == saved.track.with_terms(terms):
            return raced
    raise InputError(_("The race was not run on this track, under its house rules."))
