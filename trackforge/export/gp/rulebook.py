"""What GP's rules card says. The rule numbers are those of docs/manual/rules-gp.md.

It speaks of pips and never of colours, so that it suits a board in any theme.
"""

from functools import partial

from trackforge.base.footnotes import footnote_mark, marked
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.terms import ASSUMED_STARTERS, Terms
from trackforge.drawing.gp.legend import legend
from trackforge.drawing.panels.plate import PANEL_SIZE
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme
from trackforge.export.blocks import Block, centred_block
from trackforge.export.gp.lessons import gp_lessons
from trackforge.export.kit.rules_card import Rulebook, RulesSection, making_the_pieces

_KEY_SCALE = 0.8


def gp_rulebook(rules: GpRules, terms: Terms, theme: Theme) -> Rulebook:
    sections = [
        _setting_up(rules, terms),
        _training(rules),
        _a_turn(rules),
        _corners(),
        _pit_stop(),
        _penalties(rules, terms),
        _rethrows(rules, terms),
        _finish(),
        making_the_pieces(),
    ]
    return Rulebook(
        _("How to play GP"),
        partial(_key, theme),
        sections,
        _("GP in pictures"),
        gp_lessons(rules, theme),
    )


def _key(theme: Theme, width: float) -> Block:
    return centred_block(
        [Placed(legend(theme), scale=_KEY_SCALE)], width, _KEY_SCALE * PANEL_SIZE[1]
    )


def _setting_up(rules: GpRules, terms: Terms) -> RulesSection:
    """States rules G5 and G6."""
    stables = ngettext(
        "You need three dice and a pencil for the score sheet. A stable has up to {count} car.",
        "You need three dice and a pencil for the score sheet. A stable has up to {count} cars.",
        rules.stable_size,
    ).format(count=marked(rules, "stable_size"))
    laps = ngettext(
        "This race has {count} lap; a sponsor may set from {least} to {most}.",
        "This race has {count} laps; a sponsor may set from {least} to {most}.",
        terms.laps,
    ).format(count=terms.laps, least=marked(rules, "least_laps"), most=marked(rules, "most_laps"))
    players = _(
        "Two or more play, each with a car or a whole stable. The sponsor is whoever hosts the "
        "race."
    )
    return RulesSection(_("Before the race"), [f"{players} {stables} {laps}"])


def _training(rules: GpRules) -> RulesSection:
    """States rules G6 to G11."""
    order = _(
        "The stables send out one car each in turn: down the entry list in a season's first GP, "
        "up it in the second, and so on."
    )
    run = ngettext(
        "A run is {count} throw, by the training table.",
        "A run is {count} throws, by the training table.",
        rules.training_throws,
    ).format(count=marked(rules, "training_throws"))
    result = _(
        "Add the throws up; three equal dice in one throw count four times the number. The longer "
        "run wins, then the last throw that earns more dice, then the earlier run. Afterwards each "
        "car may run once more for an agreed fee, and that run stands."
    )
    places = ngettext(
        "The grid holds {count} car.", "The grid holds {count} cars.", rules.grid_places
    ).format(count=marked(rules, "grid_places"))
    grid = _(
        "If more enter, the slowest drop out, but at most one of each stable; such a car may "
        "replace a stablemate and start last. Line up two to a field behind the line, in the two "
        "fastest lanes, the better car in the faster."
    )
    return RulesSection(_("Training and the grid"), [f"{order} {run} {result}", f"{places} {grid}"])


def _a_turn(rules: GpRules) -> RulesSection:
    """States rules G1, G2, G11 to G13 and G17."""
    order = _(
        "Each round, the cars play from the leader to the last, as they stood when it began. "
        "Laps count first, then the field, then the faster lane. Lanes rank by their most pips, "
        "then their fewest, then from the left. At a corner the order is: beyond it, return lane, "
        "corner, brake zone, before it. In a brake zone or return lane, the first onto a field "
        "leads."
    )
    start = ngettext(
        "Your first throw is {count} die.", "Your first throw is {count} dice.", rules.start_dice
    ).format(count=marked(rules, "start_dice"))
    move = _(
        "After that, throw as many dice as your lane has pips. A split lane has several sets of "
        "pips: choose one first. "
        "Move as many fields as the dice total; a field is one row across the road. Then take a "
        "free lane that the lane card allows. A lane holds one "
        "car, and a split lane counts as its faster part."
    )
    equal = _(
        "With three equal dice you may move four times the number. The lane still follows the "
        "total thrown."
    )
    return RulesSection(_("A turn"), [order, f"{start} {move}", equal])


def _corners() -> RulesSection:
    """States rules G3, G4 and G14 to G16."""
    corner = _(
        "You must stop in every corner. A throw that takes you 2 fields past it lands on brake "
        "field 2, and so on; past the brake zone you crash out. A car in the brake zone has made "
        "its stop, and drives on through the return lane to the first field after the corner. "
        "Both hold two cars a field and give one die. A grid place in a corner counts as its stop."
    )
    collision = _(
        "A field is full when all its lanes are taken. If your throw reaches or passes one, you "
        "are out. So is the car that filled it, unless you pass it by as many fields as it has "
        "lanes, or more; a brake field has two. With a full field of 4 lanes 7 fields ahead, a "
        "throw of 7 to 10 takes both cars, and a higher one only yours. Only the first full field "
        "counts. One in a return lane just stops you on the field before."
    )
    return RulesSection(_("Corners and collisions"), [corner, collision])


def _pit_stop() -> RulesSection:
    """States rules G18 and G19."""
    stop = _(
        "Every car pits once, on completing a lap, and at the latest as it begins the last. "
        "Announce it before you throw; if you fall short of the line, it lapses. Move, then throw "
        "one die and take your lane by the pit-stop table. If that die falls off the table, take "
        "a one-pip lane with no penalty. A move that ends in a brake zone counts as the stop, "
        "and needs no die."
    )
    return RulesSection(_("The pit stop"), [stop])


def _penalties(rules: GpRules, terms: Terms) -> RulesSection:
    """States rules G20 and G24."""
    points = _(
        "A throw of nothing but ones earns a point a die. Throwing out of turn, which is void, "
        "and dropping a die off the table earn one each. Training and pit-stop dice earn none. "
        "Throw a cocked or fallen die again."
    )
    limit = ngettext(
        "A car retires at {count} point; a sponsor may set {least} or more.",
        "A car retires at {count} points; a sponsor may set {least} or more.",
        terms.penalty_limit,
    ).format(count=terms.penalty_limit, least=marked(rules, "least_penalty_limit"))
    skips = ngettext(
        "After a warning the jury may skip a driver who will not throw, and after {count} skip "
        "it may exclude the driver, alone or with the stable.",
        "After a warning the jury may skip a driver who will not throw, and after {count} skips "
        "it may exclude the driver, alone or with the stable.",
        rules.skips_to_exclude,
    ).format(count=marked(rules, "skips_to_exclude"))
    return RulesSection(_("Penalty points"), [f"{points} {limit}", skips])


def _rethrows(rules: GpRules, terms: Terms) -> RulesSection:
    """States rules G21 and G22."""
    how = _(
        "You may take a throw back, with its ones, until the next driver's dice have settled. "
        "You throw as many dice anew, and that driver then starts over, unpunished. Training and "
        "pit-stop throws stand."
    )
    shared = shared_rethrows(terms)
    stock = ngettext(
        "Each stable shares {count} re-throw. Each driver has one more, which passes to the "
        "stable when the car's race ends.",
        "Each stable shares {count} re-throws. Each driver has one more, which passes to the "
        "stable when the car's race ends.",
        shared,
    ).format(count=shared)
    winner = ngettext(
        "The last GP's winner has {count} extra re-throw, and spends it first.",
        "The last GP's winner has {count} extra re-throws, and spends them first.",
        rules.winner_rethrows,
    ).format(count=marked(rules, "winner_rethrows"))
    if not rules.winner_rethrows:
        winner = _("The last GP's winner has no extra re-throw.") + footnote_mark(
            rules, "winner_rethrows"
        )
    return RulesSection(_("Re-throws"), [how, f"{stock} {winner}"])


def shared_rethrows(terms: Terms) -> int:
    """Counts a stable's re-throws that are not reserved for one of its drivers (G22)."""
    return max(terms.stable_rethrows - ASSUMED_STARTERS, 0)


def _finish() -> RulesSection:
    """States rules G11 and G23."""
    finish = _(
        "Leaving the grid is not a lap. The first car over the line on its last lap wins, and "
        "that move ends at the line. Every other car then ends at its next crossing, with no "
        "pit stop, and ranks by laps, then by order of crossing. Cars that are out are lifted off "
        "at once and have no place."
    )
    return RulesSection(_("The finish"), [finish])
