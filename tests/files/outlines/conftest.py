import pytest

from trackforge.files.outlines.reading import read_outlines


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return read_outlines(path)

    return write_and_read
