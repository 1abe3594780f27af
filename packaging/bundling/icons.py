"""The application's icon in the formats of Windows and macOS."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from bundling.description import ICON, NAME
from bundling.folders import WORK


def write_icon(suffix: str, side: int, margin: int = 0) -> Path:
    """Pillow makes the smaller sizes that the format holds."""
    inner = side - 2 * margin
    png = svg_to_bytes(ICON.read_text(encoding="utf-8"), width=inner, height=inner)
    path = WORK / f"{NAME}{suffix}"
    ImageOps.expand(Image.open(BytesIO(png)), margin).save(path)
    return path
