"""Slips that a player makes in a text editor are named."""

import pytest

from trackforge.base.errors import InputError
from trackforge.files.sets import load_set


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ('"name": "Mine",\n\n}', "comma after the last item, in line 2"),
        ('"faces": [\n{},\n]}', "comma after the last item, in line 3"),
        ('"name": „Mine“}', "Line 2, column 9 needs a straight quotation mark"),
        ("“name”: 'Mine'}", "Line 2, column 1 needs a straight quotation mark"),
        ('"name": "a, ]" "faces": []}', "damaged or cut short at line 2"),
        ('"name": "Mine",', "damaged or cut short at line 2"),
    ],
)
def test_the_slip_is_named_with_its_line(tmp_path, ending, cause):
    path = tmp_path / "mine.trackset"
    path.write_text('{"format": "trackforge set", "version": 1,\n' + ending, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        load_set(path)
