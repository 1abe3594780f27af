"""One gettext catalogue for the window, the command line and everything printed."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from string import Formatter

from trackforge.base.bundled import resource
from trackforge.base.languages import Language, saved_language, system_language

_NUMBER_MARKS = {Language.CZECH: str.maketrans({".": ",", ",": "\N{NO-BREAK SPACE}"})}

_language = saved_language() or system_language()


def current_language() -> Language:
    return _language


def set_language(language: Language) -> None:
    """Set the language. Do so before anything is shown, as caches hold translated words."""
    global _language
    _language = language


@contextmanager
def using_language(language: Language) -> Iterator[None]:
    """Use another language, in every thread, until the block ends."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def _(message: str) -> str:
    return _Message(_catalogue(_language).gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _Message(_catalogue(_language).ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    """Translate words that have several meanings, or that other languages decline."""
    return _Message(_catalogue(_language).pgettext(context, message))


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a message in a table for extraction; `_` translates it where it is shown."""
    return message


def in_every_language(message: str) -> list[str]:
    """Return all translations of a message, by which to know it in a file that someone wrote."""
    return [_catalogue(language).gettext(message) for language in Language]


def format_number(value: float, spec: str = "g") -> str:
    """Format a number with the current language's decimal mark and thousands separator."""
    return format(value, spec).translate(_NUMBER_MARKS.get(_language, {}))


class _Message(str):
    """A translated text, whose `format` writes numbers as its language does."""

    def format(self, *args: object, **kwargs: object) -> str:
        return _NumberFormatter().vformat(self, args, kwargs)


class _NumberFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int | float):
            return format_number(value, format_spec)
        return format(value, format_spec)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    # English is the source, and has no catalogue.
    return gettext.translation("trackforge", resource("locale"), [language], fallback=True)
