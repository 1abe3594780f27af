import subprocess
import sys

import pytest

from trackforge.base.errors import InputError
from trackforge.export.options import ExportOptions, paper_named


def test_paper_is_named_in_any_letter_case():
    assert [paper_named(text).name for text in ("a4", " A3 ", "LETTER")] == ["A4", "A3", "Letter"]
    with pytest.raises(InputError, match=r"“B5”.*A4, A3, A2, Letter"):
        paper_named("B5")


@pytest.mark.parametrize(
    ("name", "value"),
    [("margin", 4), ("margin", float("nan")), ("overlap", 0), ("overlap", 26), ("dpi", 0)],
)
def test_an_option_out_of_range_is_refused(name, value):
    with pytest.raises(InputError, match=f"{name}.* must be from"):
        ExportOptions(**{name: value})


@pytest.mark.parametrize(
    ("module", "spared"),
    [
        ("options", {"numpy", "reportlab", "shapely"}),
        ("write", {"fontTools", "pypdfium2", "svgwrite"}),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(module, spared):
    script = f"import sys, trackforge.export.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not spared.intersection(loaded)
