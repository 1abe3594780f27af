"""The words on the cards of a search's suggestions."""

from collections.abc import Iterable, Iterator

from trackforge.base.i18n import _
from trackforge.base.wording import corner_title
from trackforge.improve.concerns import WarningKey
from trackforge.improve.figures import figure_text
from trackforge.improve.options import Aim
from trackforge.improve.results import Improvements, ProvenChange
from trackforge.improve.summary import races_text
from trackforge.playtest.comparison import warning_title
from trackforge.ui.editor.playtest.improving.cards import CardContent
from trackforge.ui.editor.playtest.improving.offers import Offers, OfferState
from trackforge.ui.widgets.theme import GOOD


def cards_of(offers: Offers, *, stale: bool) -> list[CardContent]:
    """Return a card for each suggestion, and then one for those that work together."""
    measured = offers.measured
    cards = [_card(offers, index) for index in range(len(offers.items))]
    if measured and measured.together:
        card = CardContent(_together_title(offers.together), _("Apply all"), True)
        cards.append(_proven(card, measured.together, measured))
    for indices, change in offers.applied.items():
        if indices[1:]:
            card = CardContent(_together_title(indices), _("Applied"), False)
            cards.append(_with_figures(card, change))
    if stale:
        return [card._replace(usable=False, outdated=True, remark="") for card in cards]
    return cards


def footnote_of(offers: Offers) -> str:
    found = offers.measured
    if not (found and found.suggestions):
        return ""
    sentences = [
        f"{offers.search.options.aim.label}.",
        _("The figures are before → after, from fresh races."),
        races_text(found.races, found.suggestions[0].original.cars),
        _("Offs and jams are for each car and lap."),
    ]
    if found.options.aim is Aim.BETTER and found.suggestions[1:] and found.warnings:
        sentences.append(_("In this order, curing a warning counts for more than the score."))
    return " ".join(sentences)


def _together_title(indices: Iterable[int]) -> str:
    numbers = " + ".join(str(index + 1) for index in sorted(indices))
    return _("These work together: {numbers}").format(numbers=numbers)


def _card(offers: Offers, index: int) -> CardContent:
    suggestion, state = offers.items[index]
    card = CardContent(f"{index + 1}. {suggestion.text}", _("Apply"), True)
    match state:
        case OfferState.PROVEN:
            assert offers.measured
            return _proven(card, suggestion, offers.measured)
        case OfferState.UNCHECKED:
            return card._replace(remark=_("It has not yet been raced on the track as it is now."))
        case OfferState.NO_GAIN:
            remark = _("On the track as it is now, this no longer clearly helps.")
            return card._replace(remark=remark)
        case OfferState.APPLIED:
            card, change = card._replace(button=_("Applied"), usable=False), offers.applied
            return _with_figures(card, change[index,]) if (index,) in change else card
        case OfferState.UNFIT:
            remark = _("It no longer fits the track.")
            return card._replace(usable=False, remark=remark, outdated=True)


def _proven(card: CardContent, change: ProvenChange, found: Improvements) -> CardContent:
    remark = " ".join(_mended(change, found))
    return _with_figures(card._replace(remark=remark, remark_colour=GOOD), change)


def _mended(change: ProvenChange, found: Improvements) -> Iterator[str]:
    """Name each warning that the change cures or eases."""
    warned = {WarningKey(verdict.code, verdict.corner) for verdict in found.warnings}
    corners = found.suggestions[0].original.corners
    titles = {corner.number: corner_title(corner.number, corner.name) for corner in corners}
    cures, eases = _("Cures “{warning}”."), _("Eases “{warning}”.")
    for keys, text in (change.cures, cures), (change.eases, eases):
        for code, corner in filter(warned.__contains__, keys):
            yield text.format(warning=warning_title(code, titles[corner] if corner else ""))


def _with_figures(card: CardContent, change: ProvenChange) -> CardContent:
    score = _("Score out of 100: {before:.0f} → {after:.0f}")
    lines = [
        *(figure_text(row, brief=True) for row in change.figures),
        score.format(before=change.score_before, after=change.score_after),
    ]
    if change.renumbers:
        lines.append(_("The corners get new numbers."))
    losses = [
        _("Worse: {figure}").format(figure=figure_text(row, brief=True)) for row in change.worse
    ]
    return card._replace(details=_joined(lines), losses=_joined(losses))


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(lines).replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
