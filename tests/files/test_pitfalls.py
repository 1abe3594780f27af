"""What goes wrong with files in other editors, tried on every kind of file."""

import errno
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.track.circuits import OVAL, formule
from trackforge.api import export
from trackforge.base.errors import InputError
from trackforge.files.atomic import write_atomically
from trackforge.files.races import load_race, save_race
from trackforge.files.results import save_results
from trackforge.files.sets import load_set, save_set
from trackforge.files.tracks import load_track, save_track

SAMPLES = Path(__file__).parent / "samples"
RACE = SAMPLES / "gp-version-1.race"
READERS = {
    SAMPLES / "gp-version-1.track": load_track,
    SAMPLES / "version-1.trackset": load_set,
    RACE: lambda path: (saved := load_race(path), saved.track, saved.seats, saved.race.log)[1:],
}
WRITERS = {
    "track": lambda path: save_track(formule(OVAL), path),
    "race": lambda path: save_race(load_race(RACE), path),
    "trackset": lambda path: save_set(formule(OVAL).segment_set, path),
    "csv": lambda path: save_results(load_race(RACE), path),
    "svg": lambda path: export(formule(OVAL), path),
    "pdf": lambda path: export(formule(OVAL), path),
}
every_reader = pytest.mark.parametrize("sample", READERS, ids=lambda path: path.suffix)


@contextmanager
def full_disk(monkeypatch):
    def refusing(_descriptor):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", refusing)
    yield "No space left"


@contextmanager
def size_limit(monkeypatch):
    """The system itself stops the write after a few bytes."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, limits[1]))
    try:
        yield "File too large"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_folder(monkeypatch):
    def refusing(path, mode="r", *rest, open_=Path.open, **options):
        if "r" not in mode:
            raise OSError(errno.EROFS, "")
        return open_(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", refusing)
    yield "Read-only file system"


@contextmanager
def read_only_file(monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_arguments: False)  # root may write to any
    yield "Permission denied"


@contextmanager
def open_elsewhere_on_windows(monkeypatch):
    def refusing(source, target):
        error = OSError(errno.EACCES, "", source, None, target)
        error.winerror = 32
        raise error

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda _seconds: None)
    yield "If another program has it open, close it"


@pytest.mark.slow
@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(
    "trouble", [full_disk, size_limit, read_only_folder, read_only_file, open_elsewhere_on_windows]
)
def test_a_failed_write_names_its_cause_and_leaves_all_as_it_was(
    suffix, trouble, tmp_path, monkeypatch
):
    path = tmp_path / f"old.{suffix}"
    path.write_bytes(b"old")
    with trouble(monkeypatch) as cause, pytest.raises(InputError, match=f"old.{suffix}.*{cause}"):
        WRITERS[suffix](path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"old"}


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    waited, rename = [], os.replace

    def held_for_50_ms(source, target):
        if sum(waited) < 0.05:
            raise PermissionError(errno.EACCES, "")
        rename(source, target)

    monkeypatch.setattr(time, "sleep", waited.append)
    monkeypatch.setattr(os, "replace", held_for_50_ms)
    write_atomically(tmp_path / "a.track", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


def test_a_memory_stick_that_has_no_permissions_can_be_saved_to(tmp_path, monkeypatch):
    def refusing(*_arguments, **_options):
        raise OSError(errno.EPERM, "")

    monkeypatch.setattr(os, "chmod", refusing)
    for content in b"old", b"new":
        write_atomically(tmp_path / "file", content)
    assert (tmp_path / "file").read_bytes() == b"new"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no pipes among the files")
def test_what_is_not_a_file_is_not_replaced_by_one(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="Cannot write"):
        write_atomically(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()


@every_reader
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notepads_files_open_the_same(sample, encoding, tmp_path):
    path = tmp_path / "Žlutý okruh"
    path.write_text(sample.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert READERS[sample](path) == READERS[sample](sample)


@every_reader
def test_a_cut_foreign_or_newer_file_is_called_so(sample, tmp_path):
    content, path = sample.read_bytes(), tmp_path / "file"
    others = [
        (other.read_bytes(), "It is not a “trackforge") for other in READERS if other != sample
    ]
    for spoiled, cause in [
        (content[: content.rindex(b"[")], "cut short"),
        (b"%PDF-1.7", "not a trackforge file"),
        (re.sub(rb'"version": 1', b'"version": 99', content, count=1), "A newer trackforge"),
        *others,
    ]:
        path.write_bytes(spoiled)
        with pytest.raises(InputError, match=cause):
            READERS[sample](path)
