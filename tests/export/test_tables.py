"""The tables of formats, layouts and games are whole, and are all that a new entry needs."""

import pytest

from trackforge import api
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.export import formats
from trackforge.export.formats import FORMATS, ExportFormat, formats_for
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.layouts import LAYOUTS
from trackforge.export.options import Layout


def test_every_game_and_every_layout_has_its_entry():
    assert set(GAME_EXPORTS) == set(Game)
    assert list(LAYOUTS) == list(Layout)


@pytest.mark.parametrize("file_format", FORMATS, ids=lambda file_format: file_format.name)
def test_a_format_holds_the_default_layout_that_a_refusal_advises(file_format):
    assert file_format.default_layout in file_format.layouts


def test_a_new_format_is_one_entry(tmp_path, monkeypatch):
    track, path = api.track_from_codes("formule", ["START"], name="Brno"), tmp_path / "a.txt"
    with pytest.raises(InputError, match=r"its name must end in \.pdf"):
        api.export(track, path)
    assert not path.exists()

    def render(printout, _dpi, _progress):
        return printout.title.encode()

    text = ExportFormat(".txt", "Text", render, frozenset({Layout.SHEET}), Layout.SHEET)
    monkeypatch.setattr(formats, "FORMATS", (*FORMATS, text))
    api.export(track, path)
    assert path.read_text() == "Brno"
    assert formats_for(Layout.SHEET)[-1] is text
    assert text not in formats_for(Layout.POSTER)
    with pytest.raises(InputError, match=r"\.pdf, .* or \.txt\.$"):
        api.export(track, tmp_path / "a.jpg")
