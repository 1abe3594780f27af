import subprocess
import sys
import sysconfig
from pathlib import Path, PurePath

import pytest

from bundling.pruning import UNUSED_MODULES, used_files

WHEELS = Path(sysconfig.get_path("platlib"))


def from_wheel(place, kind="BINARY"):
    return place, str(WHEELS / place), kind


def kept(entries, **links):
    """`links` gives the libraries that each binary links to, by the start of its name."""

    def linked(source):
        return {name.lower() for name in links.get(PurePath(source).name.split(".")[0], ())}

    return [place for place, _source, _kind in used_files(entries, linked)]


@pytest.mark.parametrize(
    "plugin",
    [
        "iconengines/libqsvgicon.so",
        "imageformats/libqjpeg.so",
        "imageformats/qsvg.dll",
        "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
        "platforminputcontexts/libibusplatforminputcontextplugin.so",
        "platforms/libqcocoa.dylib",
        "platforms/libqwayland.so",
        "platforms/libqxcb.so",
        "platforms/qwindows.dll",
        "platformthemes/libqgtk3.so",
        "platformthemes/libqxdgdesktopportal.so",
        "printsupport/libcupsprintersupport.so",
        "styles/libqmacstyle.dylib",
        "wayland-shell-integration/libxdg-shell.so",
    ],
)
def test_a_plugin_that_a_desktop_needs_stays(plugin):
    place = f"PySide6/Qt/plugins/{plugin}"
    assert kept([from_wheel(place)]) == [place]


def test_only_qts_own_words_in_our_languages_stay():
    names = "qtbase_cs", "qtbase_de", "qt_help_cs"
    entries = [from_wheel(f"PySide6/Qt/translations/{name}.qm", "DATA") for name in names]
    assert kept(entries) == ["PySide6/Qt/translations/qtbase_cs.qm"]


def test_a_library_goes_with_the_last_file_that_links_to_it():
    plugins = "Qt/plugins/platforms/libqvnc.so", "Qt/plugins/platforms/libqxcb.so"
    libraries = "Qt/Network.so", "Qt/Brotli.so", "Qt/Gui.so", "Qt/Core.so"
    assert kept(
        [from_wheel(place) for place in (*plugins, *libraries)],
        libqvnc=["Network.so", "Gui.so"],
        Network=["Brotli.so", "Core.so"],
        libqxcb=["Gui.so"],
        Gui=["Core.so"],
    ) == [plugins[1], "Qt/Gui.so", "Qt/Core.so"]


def test_a_framework_goes_whole_and_leaves_no_broken_link():
    def framework(name):
        folder = f"Qt/lib/{name}.framework"
        return [
            from_wheel(f"{folder}/Versions/A/{name}"),
            from_wheel(f"{folder}/Versions/A/Resources/Info.plist", "DATA"),
            (f"{folder}/Versions/Current", "A", "SYMLINK"),
            (name, f"{folder}/Versions/A/{name}", "SYMLINK"),
        ]

    used = [from_wheel("QtCore.abi3.so", "EXTENSION"), *framework("QtBase")]
    unused = [from_wheel("Qt/plugins/tls/libqtls.dylib"), *framework("QtNetwork")]
    links = {"QtCore": ["QtBase"], "libqtls": ["QtNetwork", "QtBase"]}
    assert kept(used + unused, **links) == [place for place, _source, _kind in used]


def test_of_linuxs_libraries_only_the_rare_ones_and_pythons_stay(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for_qt = ["libxcb-cursor.so.0", "libxkbcommon.so.0", "libstdc++.so.6", "libfontconfig.so.1"]
    entries = [
        from_wheel("libqxcb.so"),
        ("_bz2.so", "/usr/lib/python3/lib-dynload/_bz2.so", "EXTENSION"),
        *((name, f"/usr/lib/{name}", "BINARY") for name in (*for_qt, "libbz2.so.1.0")),
    ]
    assert kept(entries, libqxcb=for_qt, _bz2=["libbz2.so.1.0"]) == [
        "libqxcb.so",
        "_bz2.so",
        "libxcb-cursor.so.0",
        "libbz2.so.1.0",
    ]


@pytest.mark.slow
def test_all_of_trackforge_imports_without_the_unused_modules():
    program = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys({UNUSED_MODULES}))
import hashlib, trackforge
for module in pkgutil.walk_packages(trackforge.__path__, "trackforge."):
    importlib.import_module(module.name)
print(hashlib.sha256().hexdigest())"""
    assert subprocess.check_output([sys.executable, "-c", program]).startswith(b"e3b0c442")
