import pytest

from trackforge.base.errors import InputError
from trackforge.base.progress import unwatched
from trackforge.base.units import parse_length
from trackforge.playtest.batch import _tallies


class FailingJob:
    def tally(self, batch, solving):
        parse_length(batch)


def test_a_worker_process_reports_in_its_parents_language(czech):
    with pytest.raises(InputError, match="není délka"):
        list(_tallies(FailingJob(), iter(["x"]), 2, unwatched))
