"""Drawings whose measurements are known by construction."""

from trackforge.drawing.shapes import (
    Circle,
    Drawing,
    Figure,
    Layer,
    Line,
    Placed,
    Polygon,
    Rect,
    Text,
)

GREEN, RED, BLUE = "#70e060", "#ff0000", "#0000ff"
TITLE = "Příliš žluťoučký kůň – Łódź <b>&</b>"
SQUARE = Rect(0, 0, 180, 180)
TILE = Figure(
    (
        Polygon(SQUARE.corners, GREEN),
        Polygon(((10, 10), (170, 30), (40, 170)), "#ffcc00", "#804000", 2),
        Line(((5, 175), (175, 5)), BLUE, 2, dash=(9, 4)),
        Circle((130, 130), 30, RED),
        Text((90, 60), "Kůň 12", 16, "#000000", angle=20, bold=True),
    )
)


def drawing_of(items, title="Test"):
    """Placed copies of figures that fill `SQUARE`."""
    cover = tuple(tuple(item.map(SQUARE.corners)) for item in items)
    return Drawing(title, (Layer("road", tuple(items)),), cover)


def ring(across, up, angle=0, title="Test"):
    """A closed ring of tiles round an empty infield, away from the origin."""
    turn = Placed(TILE, (-431.7, 212.3), angle)
    corners = [
        (180 * x, 180 * y)
        for x in range(across)
        for y in range(up)
        if x in (0, across - 1) or y in (0, up - 1)
    ]
    return drawing_of([Placed(TILE, at, angle) for at in turn.map(corners)], title)


def patches(*boxes):
    """Plain green rectangles."""
    figures = (Figure((Polygon(box.corners, GREEN),)) for box in boxes)
    layer = Layer("road", tuple(map(Placed, figures)))
    return Drawing("Test", (layer,), tuple(box.corners for box in boxes))


def drawing_with_text(text, **style):
    """One line of text on an empty square, with that text as the title too."""
    figure = Figure((Text((90, 90), text, **{"size": 6, "fill": RED, **style}),))
    return drawing_of([Placed(figure)], text)
