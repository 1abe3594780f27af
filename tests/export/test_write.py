"""The writing of a file in each format: its suffix, its limits and cancelling."""

import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from PIL import Image

from tests.export.measure import export_drawing
from tests.export.sample_drawings import TITLE, drawing_with_text, patches, ring
from trackforge.base.errors import CancelledError, InputError
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.export.options import ExportOptions, Layout

KINDS = {
    "poster.pdf": ExportOptions(),
    "sheet.pdf": ExportOptions(Layout.SHEET),
    "board.svg": ExportOptions(),
    "board.png": ExportOptions(dpi=20),
}
every_kind = pytest.mark.parametrize(("name", "options"), KINDS.items(), ids=KINDS)


def export_every_kind(folder):
    folder = Path(folder)
    folder.mkdir()
    for name, options in KINDS.items():
        export_drawing(ring(2, 2, angle=30, title=TITLE), folder / name, options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "usual"
    export_every_kind(folder)
    return contents(folder)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "start", "layout", "sheets", "pages"),
    [
        ("a.PDF", b"%PDF", Layout.POSTER, 4, 5),
        ("a.Svg", b"<?xml", Layout.SHEET, 1, 1),
        ("ů.x.pNg", b"\x89PNG", Layout.SHEET, 1, 1),
    ],
)
def test_the_suffix_chooses_the_format(tmp_path, name, start, layout, sheets, pages):
    exported = export_drawing(ring(2, 2), tmp_path / name, ExportOptions(dpi=20))
    assert (tmp_path / name).read_bytes().startswith(start)
    assert (exported.layout, len(exported.sheets), len(exported.pages)) == (layout, sheets, pages)


@pytest.mark.slow
def test_another_run_under_a_czech_locale_gives_the_same_bytes(tmp_path, usual):
    # Few machines have the locale installed, so the run is also told that numbers take a comma.
    script = (
        "import locale, sys\n"
        "locale._override_localeconv.update(decimal_point=',', thousands_sep=' ')\n"
        "assert locale.str(1.5) == '1,5'\n"
        "from tests.export.test_write import export_every_kind\n"
        "export_every_kind(sys.argv[1])"
    )
    czech = {"LC_ALL": "cs_CZ.UTF-8", "LANGUAGE": "en", "TZ": "Europe/Prague"}
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "czech"],
        env=os.environ | czech,
        cwd=Path(__file__).parents[2],
        check=True,
    )
    assert contents(tmp_path / "czech") == usual


@pytest.mark.slow
@every_kind
@pytest.mark.usefixtures("installed_fonts")
def test_symbols_that_no_font_has_are_reported(tmp_path, name, options):
    assert export_drawing(drawing_with_text("🏁🏎 ž 🏁"), tmp_path / name, options).missing == "🏁🏎"


@pytest.mark.slow
@every_kind
def test_progress_only_rises_and_a_cancel_at_any_step_keeps_the_old_file(tmp_path, name, options):
    path, drawing, seen = tmp_path / name, patches(Rect(0, 0, 180, 180)), []
    export_drawing(drawing, path, options, lambda done, total: seen.append(done / total))
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)
    path.write_bytes(b"old")
    for share in (0, seen[len(seen) // 2], 1):

        def cancel(done, total, share=share):
            if done / total >= share:
                raise CancelledError

        with pytest.raises(CancelledError):
            export_drawing(drawing, path, options, cancel)
        assert contents(tmp_path) == {name: b"old"}


@pytest.mark.parametrize(
    ("name", "options", "size", "message"),
    [
        ("a.jpg", {}, (180, 180), r"a\.jpg.*\.pdf, \.svg"),
        ("pdf", {}, (180, 180), r"must end in \.pdf, \.svg"),
        ("a.svg", {"layout": Layout.POSTER}, (180, 180), "layout “poster”.*End the name in .pdf"),
        ("a.png", {"layout": Layout.POSTER}, (180, 180), "layout “poster”.*End the name in .pdf"),
        ("absent/a.pdf", {}, (180, 180), "Cannot write"),
        ("a.pdf", {"layout": Layout.SHEET}, (5063, 180), "5081 × 198 mm.*5080 mm.*poster"),
        ("a.png", {"dpi": 600}, (1500, 2300), "150 million pixels.*Choose 165 dpi or less"),
        ("a.png", {}, (45_000, 360), "32000 along a side.*Choose 18 dpi or less"),
        ("a.png", {}, (1e6, 360), "Export a PDF or an SVG instead"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_file(tmp_path, name, options, size, message):
    with pytest.raises(InputError, match=message):
        export_drawing(patches(Rect(0, 0, *size)), tmp_path / name, ExportOptions(**options))
    assert not contents(tmp_path)


@every_kind
def test_an_empty_board_is_refused(tmp_path, name, options):
    with pytest.raises(InputError, match="nothing to export"):
        export_drawing(Drawing("Empty", (), ()), tmp_path / name, options)


def test_the_longest_pdf_page_is_allowed(tmp_path):
    export_drawing(patches(Rect(0, 0, 5062, 180)), tmp_path / "a.pdf", ExportOptions(Layout.SHEET))
    assert b"/MediaBox [ 0 0 14400 " in (tmp_path / "a.pdf").read_bytes()


@pytest.mark.slow
def test_a_png_of_a_large_table_is_never_whole_in_memory(tmp_path):
    tracemalloc.start()
    export_drawing(patches(Rect(0, 0, 1500, 2300)), tmp_path / "a.png", ExportOptions(dpi=100))
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (5977, 9126)
        assert peak < image.width * image.height  # a third of its three bytes a pixel
