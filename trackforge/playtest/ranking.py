"""The ranking of circuits by a short playtest."""

from collections.abc import Sequence

from trackforge.base.progress import Progress
from trackforge.engine import quick_setup
from trackforge.engine.race import Setup
from trackforge.playtest.batch import PlaytestJob, playtests
from trackforge.playtest.score import quick_races, score
from trackforge.playtest.workers import WorkerPool
from trackforge.track.courses import course_of
from trackforge.track.games import analyse_uncached
from trackforge.track.model import Track


def ranked(
    tracks: Sequence[Track], progress: Progress, pool: WorkerPool | None = None
) -> list[tuple[float, Track]]:
    """Return each track with its quick score on a full grid, the best first."""
    jobs = [PlaytestJob(setup, quick_races(setup)) for setup in map(_setup, tracks)]
    scores = map(score, playtests(jobs, progress=progress, pool=pool))
    return sorted(zip(scores, tracks, strict=True), key=lambda pair: -pair[0])


def _setup(track: Track) -> Setup:
    rules = track.house_rules
    return quick_setup(
        course_of(analyse_uncached(track).lap), rules, rules.max_cars, track.route.terms
    )
