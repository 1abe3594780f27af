"""The judgement of whether an edited design serves the aim, and does no harm."""

from collections.abc import Callable
from functools import cache
from math import log

from trackforge.improve.concerns import Concerns, WarningKey, concerns_of, warned_of
from trackforge.improve.design import Design
from trackforge.improve.options import Aim, ImproveOptions
from trackforge.improve.racing import Trial, measured
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.metrics import grid_groups
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.tally import Incident, Measure
from trackforge.playtest.verdicts import verdicts

LONG_RACE = WarningKey("long-race")
COMFORTABLE = -0.5
"""Below this excess a figure is no trouble, so nothing is gained by lowering it further."""
MIN_DISTANCE_KEPT = 0.85
"""A race may be cut below this share of its distance only because it takes too long."""
MIN_OFFS_KEPT = 0.6
"""Cars still leave the road at least this share as often, for the distance that they drive."""

_WATCHED = -0.15
"""A figure with a larger excess is near enough to its mark to be worth curing."""
_DOUBT = 0.7
"""It must be so by this many standard errors, or luck would have the search chase nothing."""
_USUAL_DROP = 0.7
"""A good edit takes about so much off an excess."""
_RELIEF_POINTS = 8
"""Taking one unit off a watched figure's excess is worth so many points of the score."""
_MIN_GAIN = 1.5
"""A smaller gain is not worth an edit, however sure it is."""
_CHANCE_OF_HARM = 0.2
"""An edit for one aim is dropped if its score falls further than luck would take it so often."""
_RULES_TO_BLAME = "ruinous-corner", "many-offs"

Gain = Callable[[Trial, Trial], float]


class Judge:
    """A judge of edited designs, each beside the original on the same races."""

    def __init__(self, first: Trial, options: ImproveOptions) -> None:
        """`first` is the playtest of the original that the search begins with."""
        self.original, self._options = first.design, options
        self.concerns: Callable[[Trial], Concerns] = cache(self._concerns)
        self._score = cache(lambda trial: score(trial.report))
        game = GAME_PLAYTESTS[first.design.setup.game]
        self.rule_verdicts = list(filter(game.rule_setting, verdicts(first.report)))
        """These blame a house rule, which no edit may change or make up for."""
        self._warned = warned_of(first, self.concerns(first))
        blameless = _RULES_TO_BLAME if self.rule_verdicts else ()
        self.watched = {
            key: concern.error**2 * first.report.races
            for key, concern in self.concerns(first).items()
            if concern.excess - _DOUBT * concern.error > _WATCHED and key.code not in blameless
        }
        """These are the concerns to cure, each with the variance of its excess in one race."""

    def allows(self, design: Design) -> bool:
        """Tell whether a design keeps enough of the race's distance, or has a reason not to."""
        aim = self._options.aim
        may_shorten = aim is Aim.EVENING or (aim is Aim.BETTER and LONG_RACE in self.watched)
        return may_shorten or not self._is_cut(design)

    def gain(self, before: Trial, after: Trial) -> float:
        """Return how much better the edit serves the aim, in points or in percent."""
        old, new = before.report, after.report
        # Neither a longer nor a shorter race may earn what comes with its length alone.
        ratio = after.design.distance / before.design.distance
        match self._options.aim:
            case Aim.BETTER:
                rise = 0 if self._is_cut(after.design) else self._score(after) - self._score(before)
                return rise + self.relief(before, after)
            case Aim.FAIRER:
                return 100 * (unfairness(old) - unfairness(new))
            case Aim.CLOSER:
                was, now = (r.measures[Measure.CLOSE_FINISHES].mean for r in (old, new))
                return 100 * (now * min(ratio, 1) - was)
            case Aim.OVERTAKING:
                was, now = (r.measures[Measure.OVERTAKES].mean for r in (old, new))
                return _percent_rise(was, now / max(ratio, 1))
            case Aim.FEWER_WRECKS:
                was, now = (r.totals[r.spec.toll].mean for r in (old, new))
                return -_percent_rise(was, now / min(ratio, 1))
            case Aim.EVENING:
                return 100 * (self._misses_by(old) - self._misses_by(new))

    def relief(self, before: Trial, after: Trial) -> float:
        """Return the points that are earned by taking the watched figures back from their marks."""
        old, new = self.concerns(before), self.concerns_after(before, after)
        points = 0.0
        for key, variance in self.watched.items():
            if key == LONG_RACE or not self._is_cut(after.design):
                drop = max(old[key].excess, COMFORTABLE) - max(new[key].excess, COMFORTABLE)
                # A figure that so few races leave to luck must not drown those that they settle.
                trust = _USUAL_DROP**2 / (_USUAL_DROP**2 + variance / after.report.races)
                points += _RELIEF_POINTS * trust * drop
        return points

    def concerns_after(self, before: Trial, after: Trial) -> Concerns:
        """Return the edited design's concerns, each held to the stricter of the two marks."""
        old, new = self.concerns(before), self.concerns(after)
        if self._options.aim is Aim.EVENING:
            return new
        return {key: concern.held_to(old[key]) for key, concern in new.items()}

    def does_harm(self, before: Trial, after: Trial) -> bool:
        """Tell whether the edit brings a new warning, or takes the challenge away."""
        old, new = self.concerns(before), self.concerns_after(before, after)
        known, warned = self._warned | warned_of(before, old), warned_of(after, new)
        if self._options.aim is Aim.EVENING:
            known.add(LONG_RACE)
        for key in new.keys() - known:
            surely_worse = new[key].figure.against(old[key].figure) == new[key].sense
            if new[key].excess > max(old[key].excess, 0) and (surely_worse or key in warned):
                return True
        was, now = (
            trial.report.totals[Incident.OFFS].scaled(1 / trial.design.distance)
            for trial in (before, after)
        )
        return now.high < MIN_OFFS_KEPT * was.mean

    def clearly_helps(self, before: Trial, after: Trial, chance: float) -> bool:
        """Tell whether an edit is proven. A useless one passes with at most about this chance."""
        if self.does_harm(before, after) or self.gain(before, after) < _MIN_GAIN:
            return False
        rise = measured(lambda old, new: self._score(new) - self._score(old), before, after)
        gains: list[Gain] = [self.gain]
        if self._options.aim is Aim.BETTER:
            if rise.value <= 0:
                return False
            gains += [self.relief] if self.watched else []
        elif self._options.aim is not Aim.EVENING and rise.value < -rise.margin(_CHANCE_OF_HARM):
            return False
        found = (measured(gain, before, after) for gain in gains)
        return any(each.value > each.margin(chance / len(gains)) for each in found)

    def _concerns(self, trial: Trial) -> Concerns:
        return concerns_of(trial, self.original)

    def _is_cut(self, design: Design) -> bool:
        return design.distance < MIN_DISTANCE_KEPT * self.original.distance

    def _misses_by(self, report: Report) -> float:
        assert self._options.minutes
        return abs(log(max(report.measures[Measure.MINUTES].mean, 1) / self._options.minutes))


def unfairness(report: Report) -> float:
    """Return the share of the wins that would have to change hands for an even grid."""
    return sum(abs(group.share.mean - group.even) for group in grid_groups(report)) / 2


def _percent_rise(was: float, now: float) -> float:
    return 200 * (now - was) / (now + was) if now + was else 0
