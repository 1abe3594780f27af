"""What Formule's rules card says. The rule numbers are those of docs/manual/rules-formule.md."""

from functools import partial

from trackforge.base.footnotes import footnote_mark, marked, marked_entries
from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _, ngettext
from trackforge.base.speeds import SPEED_STEP
from trackforge.drawing.dice import die
from trackforge.drawing.formule.tyre_tables import tyre_tables
from trackforge.drawing.panels.plate import PANEL_SIZE
from trackforge.drawing.primitives import rounded_rect
from trackforge.drawing.shapes import Figure, Placed, Polygon
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import Block, beside, centred_block, paragraph, stacked
from trackforge.export.formule.lessons import formule_lessons
from trackforge.export.kit.rules_card import Rulebook, RulesSection, making_the_pieces

_GAP = 3.0
_MAX_COLUMNS_BESIDE = 8


def formule_rulebook(rules: FormuleRules, theme: Theme) -> Rulebook:
    sections = [
        _setting_up(rules),
        _a_turn(rules),
        _bends(),
        _going_off(rules),
        _laps(rules),
        _making_the_pieces(),
    ]
    return Rulebook(
        _("How to play Formule"),
        partial(_key, rules, theme),
        sections,
        _("Formule in pictures"),
        formule_lessons(rules, theme),
    )


def _setting_up(rules: FormuleRules) -> RulesSection:
    """States rules F1 and F2."""
    players = _(
        "Two to six play, with one die. Two or three players may run two cars each. "
        "Every car has its own speedometer and tyres."
    )
    grid = _(
        "Agree on the number of laps, draw lots for the grid and set every speedometer to 0. "
        "From the first place to the last, the cars start with this many tyres: {stocks}."
    )
    stocks = ", ".join(marked_entries(rules, "grid_tyres"))
    return RulesSection(_("Before the race"), [players, grid.format(stocks=stocks)])


def _a_turn(rules: FormuleRules) -> RulesSection:
    """States rules F3 to F7."""
    order = _(
        "Each round, the cars play from the leader to the last, as they stood when it began. "
        "Laps count first, then the front edge of the cell. Of two level cars, the one that "
        "arrived first or has the better grid place leads."
    )
    speed = _(
        "Set a speed of up to {top} km/h and pay for the change by the table above. You must "
        "have the tyres and a free path. You may brake to a stop, but a standing car has to "
        "move if it can."
    )
    path = _(
        "Show your whole path, then drive one cell for every {step} km/h. Go straight on, or "
        "into the next lane, to a cell that touches yours (a corner will do) and has its front "
        "edge further on. You cannot enter or jump a cell that holds a car."
    )
    top = marked(rules, "top_speed")
    return RulesSection(_("A turn"), [order, speed.format(top=top), path.format(step=SPEED_STEP)])


def _bends() -> RulesSection:
    """States rules F8 and F9."""
    speeding = _(
        "A number on a cell is its safe speed. On every such cell that you enter, even the last "
        "of your move, throw the die once for every {step} km/h above it."
    )
    effect = _(
        "Settle each throw before the next. If it costs more tyres than you have, give them all "
        "up and go off. Going off ends the throwing."
    )
    return RulesSection(_("Speeding in bends"), [speeding.format(step=SPEED_STEP), effect])


def _going_off(rules: FormuleRules) -> RulesSection:
    """States rules F10 to F13."""
    off = _(
        "Stand on the bend's outer verge, beside the outer lane's numbered cell, and further out "
        "than any car already there. Set your speed to 0 and pay for that braking, or as much "
        "of it as you can."
    )
    blocked = _(
        "If no speed that you can pay for has a free path, you go off without a throw and pay "
        "likewise, unless you can and wish to pit. If you do not pit, stand beside the road just "
        "past the furthest cell that you could reach, on the outer side of that bend or the next. "
        "If that is beside the finish row, stand one cell back; if it is beyond the row, the lap "
        "counts."
    )
    order = _(
        "On the verge you play just after any cars level with you on the road, and after those "
        "that went off there before you."
    )
    if rules.verge_return is VergeReturn.WHOLE_TURN:
        back = _(
            "Returning takes your whole turn: step onto the cell beside you, at speed 0 and with "
            "no throw. If it is taken, wait."
        )
    else:
        back = _(
            "You return with an ordinary move from speed 0, and your first cell is the one after "
            "the cell beside you. If it is taken, wait."
        )
    back += footnote_mark(rules, "verge_return")
    return RulesSection(_("Going off and coming back"), [off, blocked, f"{order} {back}"])


def _laps(rules: FormuleRules) -> RulesSection:
    """States rules F14 to F16."""
    laps = _(
        "Take a lap token whenever you reach or pass the finish row, which is marked FINISH. "
        "Leaving the grid is not a lap. "
        "The first car to reach the row on its last lap wins. It needs no free road beyond, and "
        "is lifted off while the rest race on for places."
    )
    pitting = ngettext(
        "After any lap but the last you may turn into the pits, at any speed, from a cell of the "
        "finish row that your move enters or starts on. You stop there for free, set your speed "
        "to 0 and now have {count} tyre.",
        "After any lap but the last you may turn into the pits, at any speed, from a cell of the "
        "finish row that your move enters or starts on. You stop there for free, set your speed "
        "to 0 and now have {count} tyres.",
        rules.pit_tyres,
    )
    leaving = _(
        "Cars in the pits play just after the finish row, in the order that they came. Your first "
        "cell on leaving is the one after that row, in the right-hand lane. If it is taken, "
        "wait."
    )
    paragraphs = [laps, pitting.format(count=marked(rules, "pit_tyres")), leaving]
    return RulesSection(_("Laps, the pits and the finish"), paragraphs)


def _making_the_pieces() -> RulesSection:
    pointers = _(
        "Fold each pointer along its dashed line and slip it over a speedometer's rim, point "
        "inwards. Or leave it flat and pin it to the centre with a paper fastener."
    )
    return making_the_pieces(pointers)


def _key(rules: FormuleRules, theme: Theme, width: float) -> Block:
    """Long tyre tables need the whole width, or their figures would be too small."""
    tables = centred_block([Placed(tyre_tables(rules, theme))], *PANEL_SIZE)
    if len(rules.braking) > _MAX_COLUMNS_BESIDE:
        tables = tables.scaled(width / tables.width)
        return stacked([tables, _die_table(rules, theme, width, 0, DIE_FACES)], _GAP)
    tables = tables.scaled(0.6 * width / tables.width)
    room = width - tables.width - _GAP
    return beside([tables, _die_table(rules, theme, room, tables.height, DIE_FACES // 2)], _GAP)


def _die_table(
    rules: FormuleRules, theme: Theme, width: float, min_height: float, abreast: int
) -> Block:
    cell = width / abreast - 1

    def words(text: str, size: float, room: float, bold: bool) -> Block:
        return paragraph(text, size, room, anchor="middle", bold=bold, fill=theme.ink)

    faces = [
        stacked(
            [
                centred_block([Placed(die(face, theme), scale=0.42)], cell, 7.4),
                words(_effect(rules, face), 3.1, cell, face in rules.off_faces),
            ]
        )
        for face in range(1, DIE_FACES + 1)
    ]
    rows = (beside(faces[at : at + abreast], 0.5) for at in range(0, DIE_FACES, abreast))
    inside = abreast * (cell + 0.5) - 0.5
    title = _("The die in a bend") + (
        footnote_mark(rules, "die_tyres") or footnote_mark(rules, "off_faces")
    )
    table = stacked([words(title, 4.2, inside, True), *rows], 1.2)
    height = max(table.height + _GAP, min_height)
    plate = Figure((Polygon(rounded_rect(width, height, 2), theme.paper, theme.ink, 0.35),))
    items = centred_block([Placed(plate)], width, height).items
    return Block(width, height, items + table.at((width - inside) / 2, (height - table.height) / 2))


def _effect(rules: FormuleRules, face: int) -> str:
    if face in rules.off_faces:
        return _("Go off")
    if cost := rules.die_tyres[face - 1]:
        return ngettext("−{count} tyre", "−{count} tyres", cost).format(count=cost)
    return _("No harm")
