"""Put circuits in order by a short playtest."""

from collections.abc import Sequence

from trackforge.base.progress import Progress
from trackforge.engine import quick_setup
from trackforge.playtest.batch import usual_cars
from trackforge.playtest.score import quick_score
from trackforge.track.courses import course_of
from trackforge.track.model import Track
from trackforge.track.survey import Survey


def ranked(tracks: Sequence[Track], progress: Progress) -> list[tuple[float, Track]]:
    """Each with its score, the best first."""

    def score(index: int, track: Track) -> float:
        rules, course = track.house_rules, course_of(Survey(track).lap)
        setup = quick_setup(course, rules, usual_cars(rules), track.route.terms)
        return quick_score(setup, progress=lambda _done, _total: progress(index, len(tracks)))

    scored = [(score(index, track), track) for index, track in enumerate(tracks)]
    return sorted(scored, key=lambda pair: -pair[0])
