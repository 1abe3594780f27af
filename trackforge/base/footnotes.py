"""The footnote marks that set assumed and changed numbers apart from official ones in print."""

from collections.abc import Iterable

from trackforge.base.house_rules import HouseRules, is_assumed
from trackforge.base.i18n import N_, _

ASSUMED, CHANGED = "*", "†"
_NOTES = {
    ASSUMED: N_("Assumed: the rulebook’s text does not give this."),
    CHANGED: N_("House rule: changed for this track."),
}
_SHORT_NOTES = {ASSUMED: N_("assumed"), CHANGED: N_("house rule")}


def footnote_mark(rules: HouseRules, field: str, index: int | None = None) -> str:
    """Return the footnote mark of a rule, or of one entry of its table.

    An official one has none.
    """
    standard = rules.standard()
    value, usual = getattr(rules, field), getattr(standard, field)
    if index is not None:  # a table may be longer than the standard one
        value, usual = value[index : index + 1], usual[index : index + 1]
    if value != usual:
        return CHANGED
    return ASSUMED if is_assumed(rules, field, index) else ""


def marked(rules: HouseRules, field: str) -> str:
    """Return a rule's number with its footnote mark, such as `320*`."""
    return f"{getattr(rules, field)}{footnote_mark(rules, field)}"


def marked_entries(rules: HouseRules, field: str) -> list[str]:
    """Return each number of a rule's table with its own footnote mark."""
    return [
        f"{value}{footnote_mark(rules, field, at)}"
        for at, value in enumerate(getattr(rules, field))
    ]


def footnote(texts: Iterable[str], *, short: bool = False) -> str:
    """Return the explanation of the marks that these texts use. It is empty if they use none."""
    used, notes = "".join(texts), _SHORT_NOTES if short else _NOTES
    return " ".join(f"{sign} {_(note)}" for sign, note in notes.items() if sign in used)
