"""The ranking of circuits by a short playtest."""

from collections.abc import Sequence
from contextlib import closing

from trackforge.base.progress import Progress
from trackforge.engine import quick_setup
from trackforge.engine.race import Setup
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.plan_cache import forget_plans
from trackforge.playtest.score import quick_score
from trackforge.playtest.workers import map_unordered, worthwhile_processes
from trackforge.track.courses import course_of
from trackforge.track.games import analyse_uncached
from trackforge.track.model import Track


def ranked(tracks: Sequence[Track], progress: Progress) -> list[tuple[float, Track]]:
    """Return each track with its score on a full grid, the best first."""
    setups = list(map(_setup, tracks))
    limits = (GAME_PLAYTESTS[setup.game].memory(setup).max_processes() for setup in setups)
    processes = min([worthwhile_processes(len(setups)), *limits])
    forget_plans()
    scores: dict[int, float] = {}

    def report(_done: int, _steps: int) -> None:
        progress(len(scores), len(tracks))

    with closing(map_unordered(_score, enumerate(setups), processes, report)) as scored:
        for index, score in scored:
            scores[index] = score
    return sorted(((scores[i], track) for i, track in enumerate(tracks)), key=lambda pair: -pair[0])


def _setup(track: Track) -> Setup:
    rules = track.house_rules
    return quick_setup(
        course_of(analyse_uncached(track).lap), rules, rules.max_cars, track.route.terms
    )


def _score(job: tuple[int, Setup], progress: Progress) -> tuple[int, float]:
    index, setup = job
    return index, quick_score(setup, progress=progress)
