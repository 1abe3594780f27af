"""`install.sh`, beside a folder that stands for the bundle."""

import configparser
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from bundling import linux
from bundling.folders import PACKAGING

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The script is for Linux.")


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "download"
    (folder / "_internal").mkdir(parents=True)
    (folder / "trackforge").write_text("new")
    (folder / "THIRD-PARTY-NOTICES.txt").touch()
    (folder / "trackforge-gui").symlink_to("trackforge")
    shutil.copy(PACKAGING / "install.sh", folder)
    linux.write_desktop_files(folder / "desktop")
    return folder


def install(folder, home, *arguments, language="en"):
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANGUAGE": language}
    command = folder / "install.sh", *arguments
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("user", ["Jiří Novák", 'the "$5" \\ man'])
def test_the_menu_entry_starts_the_installed_program(download, tmp_path, user):
    home = tmp_path / user
    assert "v nabídce" in install(download, home, language="cs").stdout
    shutil.rmtree(download)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(home / ".local/share/applications/trackforge.desktop", encoding="utf-8")
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("\\$", "$")
    assert shlex.split(line) == [str(home / ".local/lib/trackforge/trackforge-gui"), "%f"]
    assert (home / ".local/bin/trackforge-gui").read_text() == "new"


def test_installing_from_the_installed_folder_loses_nothing(download, tmp_path):
    install(download, tmp_path)
    assert install(tmp_path / ".local/lib/trackforge", tmp_path).returncode == 0
    assert (tmp_path / ".local/bin/trackforge").read_text() == "new"


def test_a_failed_upgrade_leaves_the_earlier_version(download, tmp_path):
    install(download, tmp_path)
    (download / "trackforge").unlink()
    assert install(download, tmp_path).returncode != 0
    assert (tmp_path / ".local/bin/trackforge").read_text() == "new"


def test_removing_leaves_the_players_files_and_another_trackforge_command(download, tmp_path):
    install(download, tmp_path)
    program, command = tmp_path / ".local/lib/trackforge", tmp_path / ".local/bin/trackforge"
    (program / "oval.track").touch()
    command.unlink()
    command.write_text("from pipx")
    assert install(program, tmp_path, "--remove").returncode == 0
    assert [path.name for path in program.iterdir()] == ["oval.track"]
    assert list(command.parent.iterdir()) == [command]
