"""The options of an export, and their limits."""

import subprocess
import sys

import pytest

from trackforge.base.errors import InputError
from trackforge.export.options import ExportOptions, paper_named


@pytest.mark.parametrize(
    ("typed", "paper"),
    [
        ("a4", ("A4", 210, 297)),
        ("A4 landscape", ("A4", 210, 297)),
        ("A4 na šířku", ("A4", 210, 297)),
        (" DIN A\u00a03 ", ("A3", 297, 420)),
        ("A1", ("A1", 594, 841)),
        ("A0", ("A0", 841, 1189)),
        ("B2", ("B2", 500, 707)),
        ("JIS-B4", ("JIS B4", 257, 364)),
        ("sra3", ("SRA3", 320, 450)),
        ("A3+", ("A3+", 329, 483)),
        ("A3 plus", ("A3+", 329, 483)),
        ("Super B", ("Super B", 330.2, 482.6)),
        ("US LETTER", ("Letter", 215.9, 279.4)),
        ("Ledger", ("Tabloid", 279.4, 431.8)),
        ("8½ x 11 in", ("Letter", 215.9, 279.4)),
        ("1,000 x 600 mm", ("60 × 100 cm", 600, 1000)),
    ],
)
def test_paper_as_people_name_it(typed, paper):
    assert paper_named(typed) == paper
    assert paper_named(paper[0]) == paper


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A44", "“A44” is not a paper size.*SRA3"),
        ("B5", "176 × 250 mm is too small"),
        ("33x48mm", "33 × 48 mm is too small"),
        ("1,200 x 80 cm", "thousands separator"),
    ],
)
def test_paper_that_cannot_be_used_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        paper_named(typed)


@pytest.mark.parametrize(
    ("name", "value"),
    [("margin", 4), ("margin", float("nan")), ("overlap", 0), ("overlap", 26), ("dpi", 0)],
)
def test_an_option_out_of_range_is_refused(name, value):
    with pytest.raises(InputError, match=f"{name}.* must be from"):
        ExportOptions(**{name: value})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "spared"),
    [
        ("options", {"numpy", "reportlab", "shapely"}),
        ("formats", {"fontTools", "numpy", "pypdfium2", "reportlab", "shapely", "svgwrite"}),
        ("board", {"fontTools", "pypdfium2", "svgwrite"}),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(module, spared):
    script = f"import sys, trackforge.export.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not spared.intersection(loaded)
