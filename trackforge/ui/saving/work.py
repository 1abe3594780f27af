"""What a track in the editor and a race at the screen have in common: each can be saved."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from trackforge.files.fingerprint import fingerprint_of

_NEVER_SAVED = object()


class FileType(NamedTuple):
    """How one kind of work is read, and the untranslated words with which it is saved."""

    suffix: str
    load: Callable[[Path], Any]
    plural: str
    save_title: str
    save_question: str

    def read(self, path: Path) -> "LoadedFile":
        """Read a file, and note its fingerprint.

        The fingerprint is taken first, so that a change during the reading is noticed later.
        """
        fingerprint = fingerprint_of(path)
        return LoadedFile(self.load(path), path, fingerprint)

    def refreshed(self, loaded: "LoadedFile") -> "LoadedFile":
        """Read a file again if it has changed, as it may when a question ends in saving to it."""
        unchanged = fingerprint_of(loaded.path) == loaded.fingerprint
        return loaded if unchanged else self.read(loaded.path)


class LoadedFile(NamedTuple):
    """What a file held when it was read."""

    content: Any
    path: Path
    fingerprint: str


class Work:
    """Something that the user makes, and what is known of its file.

    Whether it is saved is found by comparing values, so no kind of change has to be announced.
    """

    file_type: ClassVar[FileType]
    path: Path | None = None
    fingerprint = ""
    """That of the file when it was last read or written here."""
    file_is_lost = False
    """Whether the file has since been deleted or damaged."""
    _saved: object = _NEVER_SAVED

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def content(self) -> object:
        """A value that is equal for as long as there is nothing new to save."""
        raise NotImplementedError

    def write(self, path: Path) -> None:
        raise NotImplementedError

    def reload(self, content: Any) -> None:
        """Take this, as `file_type` has read it, in place of the present content."""
        raise NotImplementedError

    @property
    def may_be_put_aside(self) -> bool:
        """Whether it is too slight for a question, and is kept by `put_aside` instead."""
        return False

    def put_aside(self) -> None:
        """Keep it in a file of trackforge's choosing, or raise `InputError`."""
        raise NotImplementedError

    @property
    def has_changes(self) -> bool:
        return self.content != self._saved

    @property
    def is_modified(self) -> bool:
        """Whether something would be lost if it left the screen now."""
        return self.has_changes or self.file_is_lost

    def mark_saved(self, path: Path | None, fingerprint: str = "") -> None:
        """Note that the present content is what this file holds.

        With no path, it can be had again without a file of its own, as an example can.
        """
        self.path, self.fingerprint, self.file_is_lost = path, fingerprint, False
        self._saved = self.content

    def mark_unsaved(self) -> None:
        self._saved = _NEVER_SAVED
