"""The paths of the resources, examples and docs that ship with trackforge."""

from importlib.resources import files
from pathlib import Path


def resource(*parts: str) -> Path:
    return Path(str(files("trackforge.resources").joinpath(*parts)))


def examples_folder() -> Path:
    return Path(str(files("trackforge.examples")))


def famous_folder() -> Path:
    return examples_folder() / "famous"


def docs_folder() -> Path:
    """Return the docs, which lie beside the examples both in a checkout and once installed."""
    return examples_folder().resolve().parent / "docs"


def notices_file() -> Path:
    """Return where a build that holds others' software puts their licences."""
    return docs_folder() / "THIRD-PARTY-NOTICES.txt"
