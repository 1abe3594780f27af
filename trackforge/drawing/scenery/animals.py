"""Animals. Each heads along the x axis."""

from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import ACCENTS, RUBBER, TIMBER, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, oblong


def sheep(sketch: Sketcher, variant: int) -> None:
    sketch.shadow(oblong(0, 4.8, 3, 1.4), 1.8)
    sketch.box(2.7 + 0.4j * (variant - 1), 1.9, 1.3, RUBBER, 0.6)
    sketch.box(0, 4.8, 3.1, toned(WHITE, -0.16), 1.5)
    sketch.box(0.3 * sketch.light, 4.1, 2.4, WHITE, 1.15)


def camel(sketch: Sketcher, variant: int) -> None:
    hide = toned(TIMBER, -0.14)
    parts = [oblong(-1.5, 7.6, 3.6, 1.7), oblong(3.4, 4.6, 1.2), oblong(5.8, 2.4, 1.6, 0.7)]
    sketch.patches((part + sketch.throw(3.6) for part in parts), SHADOW)
    sketch.patches(parts, hide)
    sketch.polygon(oblong(-1.6, 3, 4), ACCENTS[variant], WHITE, 0.3)
    sketch.disc(-1.6, 0.9, WHITE)
