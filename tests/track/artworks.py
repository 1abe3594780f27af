"""A track with one of every kind of artwork."""

from io import BytesIO

from PIL import Image

from trackforge.files.pictures import bitmap_from
from trackforge.track.artwork import (
    Background,
    BoardPanel,
    Decoration,
    Hoarding,
    Landscape,
    Lettering,
    PanelPlace,
    SceneryKind,
)
from trackforge.track.edits.artwork import with_artwork


def png(colour="red", size=(8, 4)):
    Image.new("RGB", size, colour).save(content := BytesIO(), "PNG")
    return content.getvalue()


LOGO = bitmap_from(png())


def beside(segment, dx=0, dy=70):
    x, y = segment.centre.mm
    return round(x + dx, 2), round(y + dy, 2)


def decorated(track):
    one, two, three = track.segments[:3]
    return with_artwork(
        track,
        landscape=Landscape.COAST,
        seed=7,
        designer="Žofie",
        background=Background(bitmap_from(png("green")), 120, (5, -5), 10, scenery=True),
        hoardings=(Hoarding("Pivovar"), Hoarding(logo=LOGO)),
        decorations=(
            Decoration(SceneryKind.TREE, beside(one), 40, 30, variant=3),
            Decoration(Lettering("Do toho!", "#ffcc00", display=False), beside(two), 12, 20),
            Decoration(LOGO, beside(three), 60),
            Decoration(LOGO, beside(three, 10), 30),
        ),
        cleared=(beside(one, 20),),
        panels=(PanelPlace(BoardPanel.TITLE, beside(two, dy=-70), 15, 1.5),),
    )
