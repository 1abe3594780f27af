"""The reasons why a circuit cannot be reshaped as asked."""

from enum import Enum, auto

from trackforge.base.errors import RuleError
from trackforge.base.i18n import _


class RefusalReason(Enum):
    """One cause for which a change of shape is refused."""

    OPEN = auto()
    OFF_ROUTE = auto()
    NOT_A_STRAIGHT = auto()
    NOT_A_BEND = auto()
    NO_PLAIN_STRAIGHT = auto()
    BEND_NEEDED = auto()
    LINE_OFF_ROAD = auto()
    BRIDGE = auto()
    LOCKED = auto()
    OTHER_ROUTES = auto()
    TABLE = auto()
    BOX = auto()
    NO_ROOM = auto()

    @property
    def message(self) -> str:
        return {
            RefusalReason.OPEN: _("Only a closed circuit can be reshaped. Close it first."),
            RefusalReason.OFF_ROUTE: _(
                "This road is not on the chosen route. Choose a route over it."
            ),
            RefusalReason.NOT_A_STRAIGHT: _("This is a bend. Choose a straight."),
            RefusalReason.NOT_A_BEND: _("This is a straight. Choose a bend."),
            RefusalReason.NO_PLAIN_STRAIGHT: _(
                "This straight has no plain segment to spare. Lengthen it first."
            ),
            RefusalReason.BEND_NEEDED: _(
                "The circuit needs this bend to come round. Drag it, or redraw the stretch."
            ),
            RefusalReason.LINE_OFF_ROAD: _(
                "Begin the line on the road, and end it at another place on the road."
            ),
            RefusalReason.BRIDGE: _(
                "A bridge lies on this stretch. Draw the line through it, as the road goes."
            ),
            RefusalReason.LOCKED: _("Locked segments are in the way. Unlock some of them."),
            RefusalReason.OTHER_ROUTES: _(
                "Forks, and road that other routes use, must stay where they are. "
                "That leaves no room for this."
            ),
            RefusalReason.TABLE: _(
                "The circuit would no longer fit the table. Choose a larger one."
            ),
            RefusalReason.BOX: _(
                "The box has too few pieces for this. Add a box, or do without one."
            ),
            RefusalReason.NO_ROOM: _("There is no room for this here. Try another place."),
        }[self]


class ReshapeError(RuleError):
    """A refusal to reshape a circuit, whose message says what to do instead."""

    def __init__(self, reason: RefusalReason) -> None:
        super().__init__(reason.message)
        self.reason = reason
