"""Formule's part in the printouts."""

from trackforge.base.errors import InputError
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import _
from trackforge.drawing.cutout import Cutout
from trackforge.export.formule.kit import formule_pieces, formule_tabletop_pieces
from trackforge.export.formule.rulebook import formule_rulebook
from trackforge.export.game import GameExports, RaceSheet
from trackforge.export.kit.rules_card import rules_pages
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.files.races import SavedRace
from trackforge.track.model import Track


class FormuleExports(GameExports):
    """Formule's rules card and kit pieces. It has no race sheet."""

    def reference_pages(self, track: Track, options: ExportOptions) -> list[Page]:
        return rules_pages(formule_rulebook(_rules(track), options.theme), track.name, options)

    def kit_pieces(self, track: Track, options: ExportOptions) -> list[Cutout]:
        return formule_pieces(track, _rules(track), options)

    def tabletop_pieces(self, track: Track, options: ExportOptions) -> list[Cutout]:
        return formule_tabletop_pieces(track, _rules(track), options.theme)

    def set_instructions(self) -> list[str]:
        return []

    def race_sheet(self, track: Track, saved: SavedRace | None) -> RaceSheet:
        raise InputError(
            _(
                "Only GP has a race sheet, and this is a Formule track. "
                "The results of a Formule race can be exported for a spreadsheet."
            )
        )


def _rules(track: Track) -> FormuleRules:
    assert isinstance(track.house_rules, FormuleRules)
    return track.house_rules
