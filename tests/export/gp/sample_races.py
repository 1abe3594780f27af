"""Tracks and races that strain a race sheet."""

from dataclasses import replace

from tests.track.circuits import gp
from trackforge.engine import Entrant, GpRace, GpSetup
from trackforge.files.races import SavedRace
from trackforge.track.games import analyse
from trackforge.track.gp.course import gp_course

LONG_NAME = ("Příliš žluťoučký kůň <b>&</b> " * 7)[:199] + "Ω"
ONE_WORD = "W" * 200


def zigzag(corners):
    """A legal circuit; the corners beyond its first four come in fours."""
    bumps = (corners - 4) // 4
    out, back = bumps // 2, bumps - bumps // 2
    bump = "[R90] S [L90] S [L90] S [R90] S "
    gap = "S*4 " * (back - out)
    return gp(f"START S*3 {bump * out}{gap}[L90] S*3 [L90] {bump * back}S*7 [L90] S*3 [L90] S*3")


def renamed(track, name):
    """With that name on everything that takes one."""
    route = replace(track.route, name=name, terms=replace(track.route.terms, sponsor=name))
    corners = tuple(replace(corner, name=name) for corner in track.corners)
    return replace(track, name=name, corners=corners, routes=(route, replace(route, name="B")))


def with_terms(track, **terms):
    return track.with_terms(replace(track.route.terms, **terms))


def entered(track, names, **options):
    """A race that has not begun. `names` holds each car's driver and stable."""
    cars = tuple(Entrant(number, *pair) for number, pair in enumerate(names, 1))
    course = gp_course(analyse(track).lap)
    setup = GpSetup(course, track.house_rules, cars, track.route.terms, **options)
    return SavedRace(track, GpRace(setup))


def stables(cars):
    return [(f"Jezdec {index + 1}", f"Stáj {index // 3 + 1}") for index in range(cars)]
