"""The parsing of the XML in GPX and SVG files. Neither parser here ever follows a link."""

from xml.etree import ElementTree
from xml.parsers import expat

from trackforge.base.errors import InputError
from trackforge.base.i18n import _

_MAX_EXPANDED_CHARACTERS = 20_000_000


def parse_xml(content: bytes, kind: str) -> ElementTree.Element:
    """Return the root, which must be a `gpx` for the kind "GPX" and an `svg` for "SVG"."""
    content = content.lstrip()
    other_kind = InputError(_("It is not in the {format} format.").format(format=kind))
    try:
        _require_small_entities(content)
        root = ElementTree.fromstring(content)
    except (expat.ExpatError, ElementTree.ParseError) as error:
        if kind.lower().encode() not in content:
            raise other_kind from error
        line, column = (
            (error.lineno, error.offset) if isinstance(error, expat.ExpatError) else error.position
        )
        message = _("It is damaged or cut short at line {line}, column {column}.")
        raise InputError(message.format(line=line, column=column + 1)) from error
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(_("Its text encoding is unknown. Save it as UTF-8.")) from error
    if tag_of(root) != kind.lower():
        raise other_kind
    return root


def tag_of(element: ElementTree.Element) -> str:
    """Return an element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _require_small_entities(content: bytes) -> None:
    """Refuse unsafe entities only, since Illustrator abbreviates styles with plain ones."""
    references = content.count(b"&")

    def check(_name: str, _is_parameter: bool, value: str | None, *_links: str | None) -> None:
        if value is None or "&" in value or len(value) * references > _MAX_EXPANDED_CHARACTERS:
            raise InputError(_("It has XML entities that refer to other files or expand too far."))

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = check
    parser.Parse(content, True)
