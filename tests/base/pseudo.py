"""A made-up language in Cyrillic letters. Any Latin word left in it skipped the catalogue."""

import gettext
import re
import string

_NAMES = "trackforge", "Formule", "FORMULE", "Standard"
_TOKENS = "START", "OVER", "UNDER"
_LETTERS = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))


def disguised(message):
    parts = re.split(r"({.*?}|%[vm])", message)
    parts[::2] = (part.translate(_LETTERS) for part in parts[::2])
    return "".join(parts)


class PseudoCatalogue(gettext.NullTranslations):
    def gettext(self, message):
        return disguised(message)

    def ngettext(self, singular, plural, count):
        return disguised(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return disguised(message)


def bare_words(texts, allowed=()):
    """Units and keys of up to two letters are the same in every language."""
    words = (word for text in texts for word in re.findall(r"\b[A-Za-z]{3,}\b", text))
    return set(words) - {*_NAMES, *_TOKENS, *allowed}
