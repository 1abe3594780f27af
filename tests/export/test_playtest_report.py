"""A playtest's report as a file."""

import pytest

from tests.playtest.setups import setup_on
from tests.track.circuits import GP_OVAL, OVAL, formule, gp
from trackforge.export.playtest_report import export_report
from trackforge.playtest.batch import playtest


@pytest.mark.slow
@pytest.mark.parametrize("track", [formule(OVAL), gp(GP_OVAL)], ids=["formule", "gp"])
def test_progress_only_rises(track, tmp_path):
    report, seen = playtest(setup_on(track, 1), 1, seed=1, processes=1), []
    export_report(
        track, report, tmp_path / "a.pdf", progress=lambda done, total: seen.append(done / total)
    )
    assert seen == sorted(seen)
    assert seen[-1] == 1
