"""The landscapes, each in a module that draws one parcel of it."""

from trackforge.drawing.scenery.landscapes import city, coast, desert, parkland, plain
from trackforge.track.artwork import Landscape

LANDSCAPES = {
    Landscape.PARKLAND: parkland.ART,
    Landscape.CITY: city.ART,
    Landscape.COAST: coast.ART,
    Landscape.DESERT: desert.ART,
    Landscape.PLAIN: plain.ART,
}
