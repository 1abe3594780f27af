"""trackforge's own modules and data, as pip recorded them when it installed the wheel."""

from importlib.metadata import PackagePath, files

from bundling.description import NAME


def modules() -> list[str]:
    """List them all, since some are named only in a string."""
    paths = (path.with_suffix("") for path in _installed() if path.suffix == ".py")
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [name for name in names if not name.startswith(f"{NAME}.docs.")]  # an author's scripts


def data_files() -> list[tuple[str, str]]:
    """List each file with the folder of the bundle that it goes to."""
    data = (path for path in _installed() if path.suffix not in (".py", ".pyc"))
    return [(str(path.locate()), str(path.parent)) for path in data]


def _installed() -> list[PackagePath]:
    return [path for path in files(NAME) or () if path.parts[0] == NAME]
