"""The conversion of a closed lap into the course that the rules engine races on."""

from trackforge.course.course import Course
from trackforge.track.games import game_of
from trackforge.track.lap import Lap


def course_of(lap: Lap) -> Course:
    return game_of(lap.track).course(lap)
