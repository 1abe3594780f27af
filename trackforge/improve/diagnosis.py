"""What a circuit needs, as the proposers of edits are told it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import NamedTuple, TypeVar

from trackforge.improve.design import Design, DesignCorner
from trackforge.improve.edit import Edit
from trackforge.improve.options import ImproveOptions
from trackforge.playtest.report import Report

T = TypeVar("T")


class Need(Flag):
    """A way in which a race could be better, which some kinds of edit tend to serve."""

    SAFETY = auto()
    FLOW = auto()
    """Cars should queue or pile up less."""
    FINISHERS = auto()
    FAIRNESS = auto()
    ACTION = auto()
    """The lead should change more, and finishes be closer."""
    SHORTER = auto()
    LONGER = auto()


class Proposal(NamedTuple):
    """An edit that is worth racing if the circuit has one of these needs."""

    edit: Edit
    serves: Need
    promise: float
    """From 0 to 1: how soon a designer with such a need would try it."""


class HardCorner(NamedTuple):
    """A corner that may be eased."""

    corner: DesignCorner
    wanted: float
    """The share of its toll that would be comfortable."""
    urgency: float
    """From 0 to 1, by its toll beside the worst corner's."""


@dataclass(frozen=True)
class Diagnosis:
    """A design with its playtest, its needs and the corners that cause them."""

    design: Design
    report: Report
    options: ImproveOptions
    needs: Mapping[Need, float]
    """The weight of each need that the circuit has."""
    hard: tuple[HardCorner, ...]
    """The worst first. A corner that is mild already is never among them."""
    jammed: tuple[DesignCorner, ...]

    def weight(self, serves: Need) -> float:
        return max((self.needs.get(need, 0) for need in serves), default=0)


def spread(items: Sequence[T], most: int) -> list[T]:
    """Pick items from a ring, each as far as possible from those before it and from the seam."""
    gaps = {at: min(at + 1, len(items) - at) for at in range(len(items))}
    picked: list[T] = []
    while gaps and len(picked) < most:
        far = max(gaps, key=gaps.__getitem__)
        picked.append(items[far])
        gaps = {at: min(gap, abs(at - far)) for at, gap in gaps.items() if at != far}
    return picked
