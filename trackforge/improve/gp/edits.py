"""The edits of a GP circuit's corners, lanes, colours and start line."""

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, replace

from trackforge.base.colours import LaneColour, lane_of
from trackforge.base.i18n import _, ngettext
from trackforge.base.wording import corner_mention
from trackforge.improve.design import Design
from trackforge.improve.edit import START_SUBJECT, Edit
from trackforge.improve.options import Scope
from trackforge.track.games import analyse
from trackforge.track.gp import edits
from trackforge.track.gp.corner_length import set_corner_length
from trackforge.track.gp.start_line import line_after
from trackforge.track.marks import Corner, Field
from trackforge.track.model import Track

WIDE = 4
"""A road has at most so many lanes."""


@dataclass(frozen=True)
class _CornerEdit(Edit):
    """An edit at one corner, which must still be marked as it was."""

    scope = Scope.MARKINGS

    corner: Corner

    @property
    def subject(self) -> Hashable:
        return self.corner

    def apply(self, track: Track) -> Track | None:
        driven = (at for at in analyse(track).lap.corners if track.corners[at] == self.corner)
        index = next(driven, None)
        return None if index is None else self._changed(track, index)

    def describe(self, design: Design) -> str:
        number = analyse(design.track).corner_numbers[design.track.corners.index(self.corner)]
        return self._text(corner_mention(number, self.corner.name))

    @abstractmethod
    def _changed(self, track: Track, index: int) -> Track:
        """Make the edit at the corner with this index."""

    @abstractmethod
    def _text(self, corner: str) -> str:
        """Describe the edit, with these words for the corner."""


@dataclass(frozen=True)
class ResizeCorner(_CornerEdit):
    """A change of the number of a corner's fields."""

    kind = "corner-length"

    length: int

    def _changed(self, track: Track, index: int) -> Track:
        return set_corner_length(track, index, self.length)

    def _text(self, corner: str) -> str:
        return ngettext(
            "Make {corner} {new} field long instead of {old}.",
            "Make {corner} {new} fields long instead of {old}.",
            self.length,
        ).format(corner=corner, new=self.length, old=len(self.corner.fields))


@dataclass(frozen=True)
class SetBrakeZone(_CornerEdit):
    """A change of the length of a corner's brake zone."""

    kind = "brake-zone"

    length: int

    def _changed(self, track: Track, index: int) -> Track:
        return edits.with_corner(track, index, replace(self.corner, brake_zone=self.length))

    def _text(self, corner: str) -> str:
        return ngettext(
            "Give {corner} a brake zone of {new} field instead of {old}.",
            "Give {corner} a brake zone of {new} fields instead of {old}.",
            self.length,
        ).format(corner=corner, new=self.length, old=self.corner.brake_zone)


@dataclass(frozen=True)
class SetReturnLane(_CornerEdit):
    """A change of the length of a corner's return lane."""

    kind = "return-lane"

    length: int

    def _changed(self, track: Track, index: int) -> Track:
        return edits.with_corner(track, index, replace(self.corner, return_lane=self.length))

    def _text(self, corner: str) -> str:
        return ngettext(
            "Give {corner} a return lane of {new} field instead of {old}.",
            "Give {corner} a return lane of {new} fields instead of {old}.",
            self.length,
        ).format(corner=corner, new=self.length, old=self.corner.return_lane)


@dataclass(frozen=True)
class UnmarkCorner(_CornerEdit):
    """The removal of a corner, whose bends stay as open road."""

    kind = "unmark-corner"
    reluctance = 3

    def _changed(self, track: Track, index: int) -> Track:
        return edits.with_corner(track, index, None)

    def _text(self, corner: str) -> str:
        return _("Unmark {corner}, so that cars need not stop there.").format(corner=corner)


@dataclass(frozen=True)
class OfferWhite(_CornerEdit):
    """The addition of white to a corner's lanes of one other colour, so that drivers may choose."""

    kind = "colours"

    colour: LaneColour

    def _changed(self, track: Track, index: int) -> Track:
        cells = [
            (field, lane)
            for field in self.corner.fields
            for lane, colours in enumerate(track.road(field.leg).colours[field.place])
            if colours == (self.colour,)
        ]
        return edits.paint(track, cells, lane_of(self.colour, LaneColour.WHITE))

    def _text(self, corner: str) -> str:
        if self.colour is LaneColour.RED:
            text = _("Paint the red lane in {corner} red and white, so that cars may leave slower.")
        else:
            text = _(
                "Paint the blue lane in {corner} white and blue, so that cars may leave faster."
            )
        return text.format(corner=corner)


@dataclass(frozen=True)
class MarkCorner(Edit):
    """The marking of bends as a new corner."""

    kind = "mark-corner"
    scope = Scope.MARKINGS

    fields: tuple[Field, ...]

    @property
    def subject(self) -> Hashable:
        return self.kind

    def apply(self, track: Track) -> Track | None:
        marked = {field for corner in track.corners for field in corner.fields}
        free = analyse(track).lap.position_of.keys() - marked - set(map(Field.reversed, marked))
        return edits.mark_corner(track, self.fields) if free.issuperset(self.fields) else None

    def describe(self, design: Design) -> str:
        first, last = (design.lap.position_of[self.fields[end]] + 1 for end in (0, -1))
        text = _("Mark the bend on fields {first}–{last} as a corner.")
        return text.format(first=first, last=last)


@dataclass(frozen=True)
class WidenRoad(Edit):
    """A fourth lane for some segments, or for the whole lap."""

    kind = "lanes"
    scope = Scope.MARKINGS

    segments: tuple[int, ...]
    whole_lap: bool = False

    @property
    def subject(self) -> Hashable:
        return self.kind

    def apply(self, track: Track) -> Track | None:
        if not {leg.segment for leg in analyse(track).lap.legs}.issuperset(self.segments):
            return None
        return edits.set_lanes(track, self.segments, WIDE)

    def describe(self, design: Design) -> str:
        if self.whole_lap:
            return _("Widen the whole lap to four lanes.")
        text = _("Widen the road to four lanes in {corner} and just before it.")
        return text.format(corner=design.corner_from(self.segments[-1]).mention)


@dataclass(frozen=True)
class MoveStartLine(Edit):
    """A move of the start line, which is a loose part on a board that is printed for any route."""

    kind = "start"
    scope = Scope.PRINTED

    after: Field

    @property
    def subject(self) -> Hashable:
        return START_SUBJECT

    def apply(self, track: Track) -> Track | None:
        if self.after not in analyse(track).lap.position_of:
            return None
        return edits.move_start_line(track, line_after(self.after))

    def describe(self, design: Design) -> str:
        ahead = design.lap.position_of[self.after] + 1
        count = min(ahead, len(design.lap.fields) - ahead)
        if count == ahead:
            text = ngettext(
                "Move the start line {count} field forward.",
                "Move the start line {count} fields forward.",
                count,
            )
        else:
            text = ngettext(
                "Move the start line {count} field back.",
                "Move the start line {count} fields back.",
                count,
            )
        return text.format(count=count)
