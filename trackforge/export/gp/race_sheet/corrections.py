"""The protocol's list of corrected moves and of what the jury put right."""

from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.engine import Race, words
from trackforge.engine.gp.actions import JuryFix
from trackforge.engine.gp.records import JuryRuling
from trackforge.export.blocks import Block, page_of, paragraph, printable_area
from trackforge.export.gp.heading import race_heading
from trackforge.export.page import Page
from trackforge.files.races import SavedRace
from trackforge.track.model import Track

_FONT_SIZE = 3.0
_GAP = 2.0
_MAX_ITEM_HEIGHT = 22


def correction_pages(track: Track, saved: SavedRace, paper: Paper) -> list[Page]:
    """Return as many pages as the list takes, and none for a race without corrections."""
    width, height = printable_area(paper)
    title = _("Protocol: corrections")
    sheets: list[list[Block]] = []
    room = 0.0
    for text in _corrections(saved.race):
        item = paragraph(text, _FONT_SIZE, width, _MAX_ITEM_HEIGHT)
        if item.height + _GAP > room:
            sheets.append([race_heading(track, saved, title, width)])
            room = height - sheets[-1][0].height
        sheets[-1].append(item)
        room -= item.height + _GAP
    return [page_of(blocks, _GAP, paper, title) for blocks in sheets]


def _corrections(race: Race) -> list[str]:
    found = []
    for corrected in race.corrections:
        later = race.log[corrected.entry :]
        own = (e for e in later if e.car == corrected.car and not isinstance(e, JuryRuling))
        text = words.describe_correction(corrected, race.setup)
        if (now := next(own, None)) and getattr(now, "round", 0) == corrected.round:
            text += " " + _("It now reads: {move}").format(move=words.describe(now, race.setup))
        found.append((corrected.entry, corrected.round, text))
    for index, entry in enumerate(race.log):
        if isinstance(entry, JuryRuling) and isinstance(entry.call, JuryFix):
            found.append((index, entry.round, words.describe(entry, race.setup)))
    found.sort(key=lambda item: item[0])
    return [f"{words.round_title(number)} · {text}" for _index, number, text in found]
