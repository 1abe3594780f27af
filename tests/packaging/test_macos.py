import plistlib

import pytest
from PIL import Image

from bundling import icons, macos


@pytest.mark.slow
def test_the_finder_starts_the_window_and_gives_it_tracks_and_races(tmp_path, monkeypatch):
    monkeypatch.setattr(icons, "WORK", tmp_path)
    options = macos.application()
    info = plistlib.loads(plistlib.dumps(options["info_plist"]))
    programs = {program["name"]: program for program in macos.programs()}
    assert programs[info["CFBundleExecutable"]]["console"] is False

    extensions = {
        kind["UTTypeIdentifier"]: kind["UTTypeTagSpecification"]["public.filename-extension"]
        for kind in info["UTExportedTypeDeclarations"]
    }
    opened = [name for kind in info["CFBundleDocumentTypes"] for name in kind["LSItemContentTypes"]]
    assert [extensions[name] for name in opened] == [["track"], ["race"]]
    with Image.open(options["icon"]) as icon:
        assert (icon.format, icon.size) == ("ICNS", (1024, 1024))


@pytest.mark.parametrize(
    ("wheels", "oldest"),
    [
        (["Tag: py3-none-any", "Tag: cp311-cp311-macosx_10_9_x86_64"], "14.0"),
        (["Tag: cp311-cp311-macosx_11_0_arm64", "Tag: cp311-cp311-macosx_15_0_arm64"], "15.0"),
        (["Tag: py3-none-macosx_15_0_arm64\nTag: py3-none-macosx_14_2_arm64"], "14.2"),
    ],
)
def test_the_application_asks_for_the_macos_that_its_wheels_need(wheels, oldest):
    assert macos.oldest_macos(wheels) == oldest
