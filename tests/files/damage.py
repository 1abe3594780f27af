"""Ways to spoil a file: its bytes, or the structure of its JSON."""

import json
from copy import deepcopy
from functools import reduce

from hypothesis import strategies as st

_DEEP = reduce(lambda inner, _level: [inner], range(300), [])
_NUMBERS = [-(10**30), -1, 0, 1, 2, 3, 7, 30, 99, 999, 10**6, 2**63, 10**400]
_FRACTIONS = [-0.0, 1e-320, 0.5, 1e308, float("nan"), float("inf"), float("-inf")]
_TEXTS = ["", " ", "S", "START", "B", "7", "\0", "\ud800", "a\nb", "{x}", "<b>&", "ž" * 5000]
_ODD = [None, True, False, [], {}, [[]], [None], {"": 1}, _DEEP, *_NUMBERS, *_FRACTIONS, *_TEXTS]


def _place(document, rng):
    """A random container and key, shallow ones about as often as deep ones."""
    holder = document
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.12:
            return holder, key
        holder = holder[key]


def _spoil(document, rng):
    holder, key = _place(document, rng)
    value, harm = holder[key], rng.randrange(8)
    if harm == 0:
        del holder[key]
    elif harm == 1 and isinstance(holder, list):
        holder.extend(deepcopy(value) for _copy in range(rng.choice([1, 1, 40])))
    elif harm == 2:
        other, other_key = _place(document, rng)
        holder[key] = deepcopy(other[other_key])
    elif harm < 6 and isinstance(value, bool):
        holder[key] = not value
    elif harm < 6 and isinstance(value, int):  # ids that dangle, and counts that are just out
        holder[key] = rng.choice([value - 1, value + 1, -value, rng.choice(_NUMBERS)])
    elif harm < 5 and isinstance(value, str):
        holder[key] = rng.choice(_TEXTS)
    else:
        holder[key] = deepcopy(rng.choice(_ODD))


def with_damaged_structure(content, rng):
    document = json.loads(content)
    for _harm in range(rng.choice([1, 1, 1, 2, 3])):
        _spoil(document, rng)
    return json.dumps(document).encode()


def with_damaged_bytes(content, rng):
    start = rng.randrange(len(content))
    end = start + rng.choice([0, 1, 1, 2, 50, len(content)])
    filling = [
        b"",
        rng.randbytes(rng.randint(1, 4)),
        b"\0" * 64,
        b"9",
        b"-",
        content[start:end] * 2,
    ]
    return content[:start] + rng.choice(filling) + content[end:]


def damaged(*contents, ways=(with_damaged_structure,) * 4 + (with_damaged_bytes,)):
    return st.builds(
        lambda rng: rng.choice(ways)(rng.choice(contents), rng), st.randoms(use_true_random=True)
    )
