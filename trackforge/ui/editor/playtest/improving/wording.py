"""The words on the cards of a search's suggestions."""

from trackforge.base.i18n import _, ngettext
from trackforge.improve.concerns import WarningKey
from trackforge.improve.figures import figure_text
from trackforge.improve.results import Improvements, ProvenChange
from trackforge.ui.editor.playtest.improving.cards import CardContent
from trackforge.ui.editor.playtest.improving.offers import Offer, Offers, OfferState
from trackforge.ui.widgets.theme import GOOD


def cards_of(offers: Offers, *, stale: bool) -> list[CardContent]:
    """Return a card for each suggestion, and then one for those that work together."""
    measured = offers.measured
    cards = [_card(n, offer, measured) for n, offer in enumerate(offers.items, 1)]
    if measured and measured.recommended and offers.together:
        numbers = " + ".join(str(index + 1) for index in sorted(offers.together))
        title = _("These work together: {numbers}").format(numbers=numbers)
        cards.append(_proven_card(title, _("Apply all"), measured.recommended, measured))
    if stale:
        return [card._replace(usable=False, outdated=True, remark="") for card in cards]
    return cards


def footnote_of(offers: Offers) -> str:
    if not (offers.measured and offers.measured.suggestions):
        return ""
    races = offers.measured.races
    method = ngettext(
        "Before → after, from {count} fresh race of each, over the track's own laps.",
        "Before → after, from {count} fresh races of each, over the track's own laps.",
        races,
    ).format(count=races)
    return f"{offers.search.options.aim.label}. {method}"


def _card(number: int, offer: Offer, measured: Improvements | None) -> CardContent:
    title, button = f"{number}. {offer.suggestion.text}", _("Apply")
    match offer.state:
        case OfferState.PROVEN:
            assert measured
            return _proven_card(title, button, offer.suggestion, measured)
        case OfferState.UNCHECKED:
            remark = _("These figures are from before you applied another suggestion.")
            details = _figures(offer.suggestion)
            return CardContent(title, button, True, remark, None, details, outdated=True)
        case OfferState.NO_GAIN:
            remark = _("On the track as it is now, this no longer clearly helps.")
            return CardContent(title, button, True, remark)
        case OfferState.APPLIED:
            return CardContent(title, _("Applied"), False)
        case OfferState.UNFIT:
            return CardContent(
                title, button, False, _("It no longer fits the track."), outdated=True
            )


def _proven_card(title: str, button: str, change: ProvenChange, found: Improvements) -> CardContent:
    warned = {WarningKey(verdict.code, verdict.corner) for verdict in found.warnings}
    remarks = []
    if count := len(warned.intersection(change.cures)):
        cures = ngettext("Cures {count} warning.", "Cures {count} warnings.", count)
        remarks.append(cures.format(count=count))
    if count := len(warned.intersection(change.eases)):
        eases = ngettext("Eases {count} warning.", "Eases {count} warnings.", count)
        remarks.append(eases.format(count=count))
    return CardContent(title, button, True, " ".join(remarks), GOOD, _figures(change))


def _figures(change: ProvenChange) -> str:
    score = _("Score out of 100: {before:.0f} → {after:.0f}")
    lines = (figure_text(row, brief=True) for row in change.figures)
    text = "\n".join([*lines, score.format(before=change.score_before, after=change.score_after)])
    return text.replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
