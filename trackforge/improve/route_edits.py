"""The edits of a race's terms, route and direction, which every game has."""

import re
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import chain, count
from string import ascii_uppercase

from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.base.terms import Terms
from trackforge.improve.design import Design
from trackforge.improve.edit import START_SUBJECT, Edit
from trackforge.improve.options import Scope
from trackforge.track.edits.moving import reverse
from trackforge.track.edits.routing import add_route
from trackforge.track.games import analyse, analyse_uncached
from trackforge.track.marks import Leg, Route
from trackforge.track.model import Track
from trackforge.track.summary import lap_length_text


@dataclass(frozen=True)
class SetTerms(Edit):
    """A change of the laps, the penalty limit or the re-throws."""

    kind = "terms"
    scope = Scope.PRINTED

    before: Terms
    after: Terms

    @property
    def subject(self) -> Hashable:
        return self.kind

    def apply(self, track: Track) -> Track | None:
        terms = track.route.terms
        for name in (field.name for field in fields(Terms)):
            if (old := getattr(self.before, name)) != (new := getattr(self.after, name)):
                if getattr(terms, name) != old:
                    return None
                terms = replace(terms, **{name: new})
        return track.with_terms(terms)

    def describe(self, design: Design) -> str:
        return " ".join(_changes_of_terms(self.before, self.after))


@dataclass(frozen=True)
class ChooseRoute(Edit):
    """The choice of another way round, with terms that suit its length."""

    kind = "route"
    scope = Scope.PRINTED

    route: Route
    """It has a name only if a saved route takes the same roads."""
    legs: tuple[Leg, ...]

    @property
    def subject(self) -> Hashable:
        return START_SUBJECT

    def apply(self, track: Track) -> Track | None:
        if any(leg.segment not in track.by_id for leg in self.legs):
            return None
        chosen = with_route_chosen(track, self.route)
        return chosen if analyse(chosen).lap.legs == self.legs else None

    def describe(self, design: Design) -> str:
        track = with_route_chosen(design.track, self.route)
        if track.chosen < len(design.track.routes):
            text = _("Race on the route “{name}”, {length}.")
        elif self.route.name:
            text = _("Race on the roads of “{saved}”, {length}, as a new route “{name}”.")
        else:
            text = _("Race on another way round, {length}, and save it as “{name}”.")
        has_other_line = track.route.lines != design.track.route.lines
        is_same_road = set(self.legs) == set(design.lap.legs)
        if has_other_line and is_same_road:
            text = _("Keep these roads, but start from the line of “{saved}”.")
        sentences = [
            text.format(
                saved=self.route.name,
                name=track.route_title(track.chosen),
                length=lap_length_text(analyse(track)),
            )
        ]
        if has_other_line and not is_same_road:
            sentences.append(_("The start line moves."))
        return " ".join(
            [*sentences, *_changes_of_terms(design.track.route.terms, self.route.terms)]
        )


@dataclass(frozen=True)
class ReverseDirection(Edit):
    """A change of the direction of driving."""

    kind = "direction"
    scope = Scope.MARKINGS

    driven: Leg
    """A leg of the lap as it was, which tells whether the direction has changed since."""
    start: Edit | None = None
    """The move of the start that the other direction needs, if any."""

    @property
    def subject(self) -> Hashable:
        return START_SUBJECT

    def apply(self, track: Track) -> Track | None:
        if self.driven not in analyse(track).lap.legs:
            return None
        return self.start.apply(reverse(track)) if self.start else reverse(track)

    def describe(self, design: Design) -> str:
        if self.start:
            return _("Drive the other way round, from a new place for the start.")
        return _("Drive the other way round.")


def with_route_chosen(track: Track, route: Route) -> Track:
    """Choose the saved route that gives the same race, or else add this one. None is changed.

    The sponsor of the route that was chosen comes along. A new route's name is made distinct.
    """
    if sponsor := track.route.terms.sponsor:
        route = replace(route, terms=replace(route.terms, sponsor=sponsor))
    legs = analyse_uncached(track.with_route(route)).lap.legs
    for index, saved in enumerate(track.routes):
        if (saved.lines, saved.terms) == (route.lines, route.terms):
            chosen = replace(track, chosen=index)
            if analyse_uncached(chosen).lap.legs == legs:
                return chosen
    added = add_route(track)
    taken = [track.route_title(index) for index in range(len(track.routes))]
    name = distinct_name(route.name or added.route.name, taken)
    return added.with_route(replace(route, name=name))


def distinct_name(name: str, taken: Collection[str]) -> str:
    """Return the name, or if it is taken a variant such as “Outer Ring B”."""
    stem = re.sub(r" [B-Z]$", "", name)
    marks = chain(ascii_uppercase[1:], map(str, count(len(ascii_uppercase) + 1)))
    variants = (f"{stem[: MAX_NAME_LENGTH - len(mark) - 1]} {mark}" for mark in marks)
    return next(each for each in chain([name], variants) if each not in taken)


def _changes_of_terms(before: Terms, after: Terms) -> Iterator[str]:
    if after.laps != before.laps:
        yield ngettext(
            "Race {new} lap instead of {old}.", "Race {new} laps instead of {old}.", after.laps
        ).format(new=after.laps, old=before.laps)
    if after.penalty_limit != before.penalty_limit:
        text = _("Change the penalty limit from {old} to {new}.")
        yield text.format(old=before.penalty_limit, new=after.penalty_limit)
    if after.rethrows != before.rethrows and after.stable_rethrows != before.stable_rethrows:
        text = _("Change each stable's re-throws from {old} to {new}.")
        yield text.format(old=before.stable_rethrows, new=after.stable_rethrows)
