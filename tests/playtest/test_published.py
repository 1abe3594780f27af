"""Each sample is a report of 10 races of 3 cars, written by the version in its name."""

import json
from pathlib import Path

import pytest

from tests.playtest.setups import setup_on
from tests.track.circuits import GP_OVAL, OVAL, formule, gp
from trackforge.playtest.batch import playtest
from trackforge.playtest.published import VERSION, report_document

SAMPLES = Path(__file__).parent / "samples"


def keys(value, path=()):
    if isinstance(value, dict):
        return {path}.union(*(keys(part, (*path, key)) for key, part in value.items()))
    if isinstance(value, list):
        return {path}.union(*(keys(part, path) for part in value))
    return {path}


@pytest.mark.slow
@pytest.mark.parametrize("track", [formule(OVAL), gp(GP_OVAL)], ids=["formule", "gp"])
def test_no_key_is_lost_and_a_new_one_needs_a_new_version(track):
    def sample(version):
        text = (SAMPLES / f"{track.game}-version-{version}.json").read_text(encoding="utf-8")
        document = json.loads(text)
        assert document["version"] == version
        # Which verdicts point to a place is a matter of luck.
        return {path for path in keys(document) if path[:-1] != ("verdicts", "places")}

    report = playtest(setup_on(track, 3), 10, seed=1, processes=1)
    today = keys(json.loads(json.dumps(report_document(report))))
    assert sample(VERSION) == {path for path in today if path[:-1] != ("verdicts", "places")}
    for version in range(1, VERSION):
        assert sample(version) < today
