"""Choose among a board's routes, and change them."""

import unicodedata
from dataclasses import replace

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.track.model import Track


def choose_route_named(track: Track, name: str) -> Track:
    """By its name in any letter case, or by its number from 1."""
    names = [_plain(route.name) for route in track.routes]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for keys in names, numbers:
        if _plain(name) in keys:
            return replace(track, chosen=keys.index(_plain(name)))
    known = (
        excerpt(route.name) or number for route, number in zip(track.routes, numbers, strict=True)
    )
    raise InputError(
        _("The track has no route called “{name}”. Its routes are: {routes}.").format(
            name=excerpt(name), routes=", ".join(known)
        )
    )


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
