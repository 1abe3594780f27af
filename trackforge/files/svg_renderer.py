"""A program that renders the SVG on its input as a PNG, at most so many pixels a side."""

import sys

from resvg_py import svg_to_bytes

from trackforge.base.bundled import resource

_FALLBACK_FAMILY = "DejaVu Sans"
"""Text in a font that the system lacks is set in this one, which ships with trackforge."""


def main() -> None:
    side = int(sys.argv[1])
    png = svg_to_bytes(
        sys.stdin.buffer.read().decode(),
        width=side,
        height=side,
        dpi=96,
        font_dirs=[str(resource("fonts"))],
        font_family=_FALLBACK_FAMILY,
        serif_family=_FALLBACK_FAMILY,
        sans_serif_family=_FALLBACK_FAMILY,
    )
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main()
