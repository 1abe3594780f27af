"""Courses, which hold what a race needs to know of a lap and no coordinates."""
