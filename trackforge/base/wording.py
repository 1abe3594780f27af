"""Words and text that several layers show alike."""

from trackforge.base.i18n import ngettext


def one_line(text: str) -> str:
    """With a space for each line break or control code, so that users' text stays text."""
    return "".join(character if character.isprintable() else " " for character in text)


def dice_count(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def field_count(count: int) -> str:
    return ngettext("{count} field", "{count} fields", count).format(count=count)


def segment_count(count: int) -> str:
    return ngettext("{count} segment", "{count} segments", count).format(count=count)
