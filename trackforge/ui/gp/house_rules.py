"""GP's house rules: three tables, and the numbers of the start, the terms and the jury."""

from trackforge.base.gp.house_rules import MAX_DICE, GpRules
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import N_, _
from trackforge.ui.gp.throw_table import ThrowTableSection
from trackforge.ui.house_rules.section import HouseRulesForm, HouseRulesSection, NumbersSection


def _sections(standard: GpRules) -> list[list[HouseRulesSection]]:
    any_throw = MAX_DICE * DIE_FACES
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
            ThrowTableSection(standard, "lane_card", any_throw, _("Lane card"), lane),
            ThrowTableSection(standard, "pit_table", DIE_FACES, _("Pit stop"), pit),
            ThrowTableSection(standard, "training_table", any_throw, _("Training"), training),
        ],
        [
            NumbersSection(standard, _("The start"), start),
            NumbersSection(standard, _("What a sponsor may set"), terms),
            NumbersSection(standard, _("Stables and drivers"), stables),
        ],
    ]


HOUSE_RULES_FORM = HouseRulesForm(N_("House rules for GP"), _sections)
