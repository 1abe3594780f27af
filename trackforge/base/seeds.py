"""The seed of a run that was given none."""

from random import randrange


def seed_or_random(seed: int | None = None) -> int:
    """Return the seed or, if there is none, a random one that is short enough to type."""
    return randrange(1_000_000) if seed is None else seed
