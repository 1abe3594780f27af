import pytest

from trackforge.base.durations import format_minutes, parse_minutes
from trackforge.base.errors import InputError
from trackforge.base.i18n import using_language
from trackforge.base.languages import Language


@pytest.mark.parametrize(
    "text",
    ["90", " 90 min", "90 minut", "1:30", "1:30 h", "1,5 h", "1.5 Hours", "1h30", "1 hod. 30 min"],
)
def test_a_duration_is_read_as_people_type_it(text):
    assert parse_minutes(text) == 90


@pytest.mark.parametrize("text", ["", "h", "1 30", "1:75", "-5", "2 days", "1e3", "9" * 5000])
def test_what_is_no_duration_is_refused(text):
    with pytest.raises(InputError, match="not a length of time"):
        parse_minutes(text)


@pytest.mark.parametrize("language", Language)
def test_a_written_duration_reads_back(language):
    with using_language(language):
        assert all(parse_minutes(format_minutes(minutes)) == minutes for minutes in range(200))
