"""The part of a circuit code that describes a Formule road, which is its safe speeds."""

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.track.code_steps import CodeStep, Details
from trackforge.track.faces import PerLane, Way, require_safe_speeds
from trackforge.track.segment import Road


def step_of(road: Road, forward: bool) -> CodeStep:
    way = road.way if forward else road.way.reversed()
    usual = road.safe_speeds == way.face.safe_speeds
    return CodeStep(way, speeds=None if usual else road.safe_speeds)


def read_step(way: Way, details: Details) -> CodeStep:
    return CodeStep(way, speeds=_speeds(way, dict(details).get("SPEEDS")))


def _speeds(way: Way, text: str | None) -> PerLane | None:
    if text is None:
        return None
    if way.face.safe_speeds is None:
        raise InputError(_("Only a bend or a chicane has safe speeds."))
    inner, middle, outer = map(int, text.split("/"))
    require_safe_speeds(speeds := (inner, middle, outer))
    return None if speeds == way.face.safe_speeds else speeds
