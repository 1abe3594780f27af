"""Kits under strained house rules."""

from dataclasses import replace

from trackforge.base.colours import LaneColour
from trackforge.base.game import Game
from trackforge.base.gp.house_rules import CardRow
from trackforge.track.model import empty_track

FORMULE, GP = empty_track(Game.FORMULE), empty_track(Game.GP)


def with_rules(track, **changes):
    return replace(track, house_rules=replace(track.house_rules, **changes))


def termed(track, **changes):
    return track.with_route(replace(track.route, terms=replace(track.route.terms, **changes)))


def row_each(totals):
    """A card with a row for every total, each unlike its neighbours."""
    choices = (
        (LaneColour.BLUE,),
        tuple(LaneColour),
        (LaneColour.RED,),
        (LaneColour.WHITE, LaneColour.BLUE),
    )
    return tuple(CardRow(total, choices[total % 4]) for total in range(1, totals + 1))


LAVISH_FORMULE = termed(
    with_rules(
        FORMULE,
        top_speed=480,
        speeding_up=(0, *range(89, 100)),
        braking=(99,) * 12,
        grid_tyres=(99,) * 6,
        pit_tyres=99,
        die_tyres=(99,) * 6,
        off_faces=(),
    ),
    laps=99,
)
BARE_FORMULE = with_rules(
    FORMULE, top_speed=40, speeding_up=(0,), braking=(0,), grid_tyres=(0,) * 6, pit_tyres=0
)
LAVISH_GP = termed(
    with_rules(
        GP,
        lane_card=row_each(18),
        pit_table=row_each(6),
        training_table=row_each(18),
        stable_size=1,
        most_laps=99,
        winner_rethrows=9,
    ),
    laps=99,
    penalty_limit=99,
    rethrows=99,
)
MANY_BOXES_GP = termed(GP, laps=8, penalty_limit=8, rethrows=11)
BARE_GP = termed(
    with_rules(GP, lane_card=row_each(1), pit_table=row_each(1), grid_places=1, winner_rethrows=0),
    laps=0,
    penalty_limit=0,
    rethrows=0,
)
