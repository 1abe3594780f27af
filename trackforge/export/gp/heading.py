"""What stands at the top of each page: the track, the route, the sponsor and the terms."""

from functools import partial

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.drawing.shapes import Line
from trackforge.engine import GpSetup
from trackforge.engine.words import car_name
from trackforge.export.blocks import BLACK, GREY, Block, beside, framed, paragraph, stacked
from trackforge.files.races import SavedRace
from trackforge.track.edits.routing import has_choices
from trackforge.track.model import Track

_GAP = 3.0
_TERM_WIDTH = 21.0
_LABEL = 2.4


def heading(track: Track, title: str, corner: Block, width: float) -> Block:
    """Sets a page's heading, with the block `corner` to the right of the track's name."""
    room = width - corner.width - _GAP
    names = stacked(
        [
            paragraph(title.upper(), 3, room, bold=True, fill=GREY),
            paragraph(track.name.strip() or _("Unnamed track"), 7.5, room, 10.5, bold=True),
        ]
    )
    rule = Block.of(width, 0.6, [Line(((0, -0.3), (width, -0.3)), BLACK, 0.6)])
    return stacked([beside([names, corner], _GAP), rule, _terms(track, width)], 1.8)


def race_heading(track: Track, saved: SavedRace | None, title: str, width: float) -> Block:
    """Sets a heading with the GP's number and the previous winner, or lines to write them on."""
    number = winner = ""
    if saved:
        setup = saved.race.setup
        assert isinstance(setup, GpSetup)
        number, previous = str(setup.number), setup.previous_winner
        winner = car_name(previous, setup, partial(excerpt, most=30)) if previous else "–"
    facts = [
        _name(_("GP number"), number, 22),
        _name(_("Previous winner"), winner, 42, 6),
        write_in_line(_("Date"), 22),
    ]
    return heading(track, title, beside(facts, _GAP), width)


def write_in_line(label: str, width: float) -> Block:
    """Sets a labelled line to write on."""
    line = Block.of(width, 6.6, [Line(((0, -6.4), (width, -6.4)), GREY, 0.2)])
    return stacked([paragraph(label, _LABEL, width, fill=GREY), line])


def _terms(track: Track, width: float) -> Block:
    terms = track.route.terms
    numbers = beside(
        [
            _number(_("Laps"), terms.laps),
            _number(_("Penalty limit"), terms.penalty_limit),
            _number(_("Re-throws per stable"), terms.stable_rethrows),
        ],
        1.5,
    )
    names = [(_("Route"), track.route_title(track.chosen))] if has_choices(track) else []
    names.append((_("Sponsor"), terms.sponsor.strip()))
    room = (width - numbers.width) / len(names) - _GAP
    return beside([*(_name(label, name, room) for label, name in names), numbers], _GAP)


def _name(label: str, name: str, width: float, height: float = 12.6) -> Block:
    if not name:
        return write_in_line(label, width)
    value = paragraph(name, 4.2, width, height, bold=len(name) < width)
    return stacked([paragraph(label, _LABEL, width, fill=GREY), value], 0.6)


def _number(label: str, number: int) -> Block:
    words = paragraph(label, _LABEL, _TERM_WIDTH, 6, anchor="middle", fill=GREY)
    value = paragraph(str(number), 6, _TERM_WIDTH, anchor="middle", bold=True)
    return framed(stacked([value, words._replace(height=6)]), 0.8)
