"""The seed of a run that was given none."""

from random import randrange


def seed_or_random(seed: int | None = None) -> int:
    """A drawn one is short enough to type again."""
    return randrange(1_000_000) if seed is None else seed
