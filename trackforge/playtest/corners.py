"""The corners by which a report groups its incidents."""

from trackforge.course.course import Course
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.report import CourseCorner


def corners_of(course: Course) -> list[CourseCorner]:
    """Return the course's corners in driving order."""
    return GAME_PLAYTESTS[course.game].corners(course)
