"""GP's house rules: three tables, and the numbers of the start, the terms and the jury."""

from trackforge.base.house_rules import FACES, MOST_DICE, GpRules
from trackforge.base.i18n import _
from trackforge.ui.house_rules.card import Card
from trackforge.ui.house_rules.section import Numbers, Section


def gp_sections(standard: GpRules) -> list[list[Section]]:
    any_throw = MOST_DICE * FACES
    lane = _("The colours that a throw allows.")
    pit = _("The colours that the pit-stop die allows.")
    training = _("The fastest colour sets the next dice.")
    start = {
        "training_throws": _("Throws in a training run"),
        "start_dice": _("Dice for the first throw"),
        "grid_places": _("Places on the grid"),
    }
    terms = {
        "least_laps": _("Fewest laps"),
        "most_laps": _("Most laps"),
        "least_penalty_limit": _("Lowest penalty limit"),
    }
    stables = {
        "stable_size": _("Most cars in a stable"),
        "winner_rethrows": _("Last winner’s extra re-throws"),
        "skips_to_exclude": _("Skips before an exclusion"),
    }
    return [
        [
            Card(standard, "lane_card", any_throw, _("Lane card"), lane),
            Card(standard, "pit_table", FACES, _("Pit stop"), pit),
            Card(standard, "training_table", any_throw, _("Training"), training),
        ],
        [
            Numbers(standard, _("The start"), start),
            Numbers(standard, _("What a sponsor may set"), terms),
            Numbers(standard, _("Stables and drivers"), stables),
        ],
    ]
