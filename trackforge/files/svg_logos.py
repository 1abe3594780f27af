"""The turning of an SVG logo into a transparent PNG, so that nothing else of the file lives on.

resvg runs no scripts and opens no connections, but it would read a linked file. Every link that
leads out of the logo is therefore dropped first.
"""

import gzip
import re
import subprocess
import sys
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.outlines.xml_parsing import parse_xml, tag_of

MAX_SVG_MB = 20
MAX_SVG_ELEMENTS = 100_000
MAX_SVG_SECONDS = 15
_MAX_NESTING = 2
_PROBE_SIDE = 600
_GZIP = b"\x1f\x8b"
_NAMESPACE = "http://www.w3.org/2000/svg"
_INNER_LINK = re.compile(r"#[^/\\]+")
_DATA_LINK = re.compile(r"data:([^,]*),(.*)", re.DOTALL)

PngMaker = Callable[[bytes], bytes]
"""A function that checks an embedded PNG or JPEG picture, and returns it as a plain PNG."""
LinkListener = Callable[[str], object]
"""A function that is told the address of each linked picture or part that is left out."""


def is_svg(content: bytes) -> bool:
    """Tell whether the content begins as XML does, in UTF-8 or UTF-16, or is compressed."""
    return content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"<", _GZIP))


def render_svg(content: bytes, side: int, as_png: PngMaker, on_link: LinkListener) -> bytes:
    """Return a PNG of what the file draws, without the empty page round it."""
    root = _cleaned(content, as_png, on_link, _MAX_NESTING)
    if page := _view_box(root):
        left, top, width, height = page
        _set_view_box(root, page)
        probe = _rendered(root, _PROBE_SIDE)
        x0, y0, x1, y1 = _inked(probe)
        x0, y0, x1, y1 = max(x0 - 1, 0), max(y0 - 1, 0), x1 + 1, y1 + 1
        across, down = width / probe.width, height / probe.height
        inked_width = min(x1, probe.width) - x0
        inked_height = min(y1, probe.height) - y0
        _set_view_box(
            root, (left + x0 * across, top + y0 * down, inked_width * across, inked_height * down)
        )
    picture, png = _rendered(root, side), BytesIO()
    picture.crop(_inked(picture)).save(png, "PNG", compress_level=1)
    return png.getvalue()


def _cleaned(
    content: bytes, as_png: PngMaker, on_link: LinkListener, nesting: int
) -> ElementTree.Element:
    root = parse_xml(_unpacked(content), "SVG")
    elements = list(root.iter())
    if len(elements) > MAX_SVG_ELEMENTS:
        raise _too_intricate()
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)
    for element in elements:
        for key in [key for key in element.attrib if key.rpartition("}")[2] == "href"]:
            link = element.attrib.pop(key).strip()
            if tag_of(element) != "image" and _INNER_LINK.fullmatch(link):
                element.set(key, link)
            elif tag_of(element) in ("image", "feImage") and (data := _DATA_LINK.fullmatch(link)):
                element.set(key, _cleaned_data(data[1], data[2], as_png, on_link, nesting))
            elif link and tag_of(element) in ("image", "feImage", "use"):
                on_link(link)
    return root


def _cleaned_data(
    header: str, text: str, as_png: PngMaker, on_link: LinkListener, nesting: int
) -> str:
    content = unquote_to_bytes(text)
    if header.endswith("base64"):
        content = b64decode(content + b"==")
    if not is_svg(content):
        return "data:image/png;base64," + b64encode(as_png(content)).decode()
    if not nesting:
        raise _too_intricate()
    inner = _serialised(_cleaned(content, as_png, on_link, nesting - 1))
    return "data:image/svg+xml;base64," + b64encode(inner).decode()


def _unpacked(content: bytes) -> bytes:
    if content.startswith(_GZIP):
        try:
            content = gzip.GzipFile(fileobj=BytesIO(content)).read((MAX_SVG_MB << 20) + 1)
        except (EOFError, zlib.error) as error:
            raise InputError(_("The picture is damaged.")) from error
    if len(content) > MAX_SVG_MB << 20:
        raise InputError(_("It is larger than the limit of {most} MB.").format(most=MAX_SVG_MB))
    return content


def _view_box(root: ElementTree.Element) -> tuple[float, ...] | None:
    try:
        box = tuple(map(float, root.get("viewBox", "").replace(",", " ").split()))
    except ValueError:
        return None
    return box if len(box) == 4 and min(box[2:]) > 0 else None


def _set_view_box(root: ElementTree.Element, box: tuple[float, ...]) -> None:
    scale = _PROBE_SIDE / max(box[2:])
    root.set("viewBox", " ".join(map(str, box)))
    root.set("width", str(box[2] * scale))
    root.set("height", str(box[3] * scale))


def _serialised(root: ElementTree.Element) -> bytes:
    try:
        return ElementTree.tostring(root, "unicode").encode()
    except RecursionError as error:
        raise _too_intricate() from error


def _rendered(root: ElementTree.Element, side: int) -> Image.Image:
    """Render in a process of its own, which can be stopped, and whose crash loses no work."""
    command = sys.executable, "-P", "-m", "trackforge.files.svg_renderer", str(side)
    try:
        done = subprocess.run(
            command, input=_serialised(root), capture_output=True, timeout=MAX_SVG_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise _too_intricate() from error
    if done.returncode:
        raise InputError(_("This SVG picture cannot be drawn. Save it as a PNG, and use that."))
    return Image.open(BytesIO(done.stdout), formats=("PNG",)).convert("RGBA")


def _inked(picture: Image.Image) -> tuple[int, int, int, int]:
    if box := picture.getchannel("A").getbbox():
        return box
    raise InputError(
        _("Its page is empty. Pictures that it only links to are left out, so embed them.")
    )


def _too_intricate() -> InputError:
    return InputError(_("This SVG picture is too intricate. Save it as a PNG, and use that."))
