"""The application as every system's menus and file managers show it."""

from dataclasses import dataclass
from importlib.metadata import metadata

from trackforge.base.bundled import resource
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.races import RACE_SUFFIX

NAME = "trackforge"
VERSION = metadata(NAME)["Version"]
SUMMARY = metadata(NAME)["Summary"]
CZECH_SUMMARY = "Editor tratí a tisk herních plánů pro závodní hry Formule a GP"
ICON = resource("icons", "trackforge.svg")
COMMAND, WINDOW_PROGRAM = "trackforge", "trackforge-gui"


@dataclass(frozen=True)
class DocumentType:
    """A kind of file that opens in trackforge on a double click."""

    suffix: str
    name: str
    czech_name: str

    @property
    def extension(self) -> str:
        return self.suffix.removeprefix(".")

    @property
    def mime_type(self) -> str:
        return f"application/x-{NAME}-{self.extension}"


DOCUMENT_TYPES = (
    DocumentType(TRACK_SUFFIX, "trackforge track", "Trať trackforge"),
    DocumentType(RACE_SUFFIX, "trackforge race", "Závod trackforge"),
)
