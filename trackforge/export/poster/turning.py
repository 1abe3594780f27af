"""Turn a board to suit its sheets, and a page to suit the printer."""

from trackforge.drawing.shapes import Drawing, Figure, Layer, Placed
from trackforge.export.page import Page


def turned_drawing(drawing: Drawing, angle: float) -> Drawing:
    turn = Placed(Figure(()), angle=angle)
    layers = (Layer(name, _carried(items, turn)) for name, items in drawing.layers)
    cover = (tuple(turn.map(polygon)) for polygon in drawing.cover)
    return Drawing(drawing.title, tuple(layers), tuple(cover))


def turned_page(page: Page) -> Page:
    """A quarter turn anticlockwise, paper and all."""
    turn = Placed(Figure(()), (page.height, 0), 90)
    panels = (
        panel._replace(
            items=_carried(panel.items, turn), clip=panel.clip and tuple(turn.map(panel.clip))
        )
        for panel in page.panels
    )
    return page._replace(width=page.height, height=page.width, panels=tuple(panels))


def _carried(items: tuple[Placed, ...], turn: Placed) -> tuple[Placed, ...]:
    places = turn.map(item.at for item in items)
    return tuple(
        item._replace(at=at, angle=item.angle + turn.angle)
        for item, at in zip(items, places, strict=True)
    )
