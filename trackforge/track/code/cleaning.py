"""The cleaning of a circuit code that has been through a forum, e-mail or word processor."""

import html
import re
import unicodedata
from collections.abc import Container

_STARS = "×✕✖·•\N{ASTERISK OPERATOR}"
_DASHES = "–—−\N{HYPHEN}"
_QUOTES = "`\"'“”„’«»\N{LEFT SINGLE QUOTATION MARK}\N{SINGLE LOW-9 QUOTATION MARK}"
_ZERO_WIDTH_SPACES = "\u200b\ufeff"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys(_STARS, "*")
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_QUOTES + _ZERO_WIDTH_SPACES, " ")
    | dict.fromkeys("\\°", "")
)
_MARKUP = re.compile(r"```(?:text|txt)\b|\[/?(?:code|pre|quote(?:=[^\[\]]*)?)\]|-?>|[<→]", re.I)
_INTRODUCTION = re.compile(r"\A(?:- |(?:circuit )?code:|k[oó]d(?: okruhu| trati| trasy)?:)", re.I)
"""A list's dash, or a label. Any other word might be a segment, so it is never dropped."""
_EMPHASIS = re.compile(r"\[([bius])\](.*)\[/\1\]", re.I)
_TIMES_X = re.compile(r"\b(\w*?)x ?(\d+)\b", re.I)


def clean(text: str, tokens: Container[str]) -> str:
    """Return the code alone, in capitals, with single spaces. Words among `tokens` stay whole."""
    text = _MARKUP.sub(" ", unicodedata.normalize("NFKC", html.unescape(text)))
    text = "".join(c for c in text.translate(_LOOK_ALIKES) if unicodedata.category(c) != "Cf")
    text = _INTRODUCTION.sub("", " ".join(text.split()))
    text = text.lstrip(" (*_").rstrip(" )*_.!?,;")
    if emphasised := _EMPHASIS.fullmatch(text):
        text = emphasised[2]
    return _TIMES_X.sub(lambda m: m[0] if m[0] in tokens else f"{m[1]}*{m[2]}", text.upper())
