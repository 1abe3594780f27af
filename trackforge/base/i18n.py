"""One gettext catalogue for the window, the findings and everything printed."""

import gettext

from trackforge.base.bundled import resource

_catalogue = gettext.translation("trackforge", resource("locale"), fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a message in a table for extraction; `_` translates it where it is shown."""
    return message
