"""What a Formule board adds to its roads."""

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.formule.road import draw_direction, draw_gravel
from trackforge.drawing.formule.start import draw_start, start_panels
from trackforge.track.faces import Role
from trackforge.track.segment import SegmentKind
from trackforge.track.summary import lap_length_text


def add_markings(builder: DrawingBuilder) -> None:
    track, lap, theme = builder.analysis.track, builder.analysis.lap, builder.theme
    for segment in track.segments:
        road = segment.roads[0]
        if segment.kind is SegmentKind.SINGLE:
            builder.add(LayerName.VERGES, draw_gravel(road, theme))
        if road.role is Role.START:
            assert isinstance(track.house_rules, FormuleRules)
            builder.add(LayerName.MARKS, draw_start(road.entry, theme))
            panels = start_panels(
                road.entry, builder.title, _subtitle(builder), track.house_rules, theme
            )
            builder.add(LayerName.LABELS, *panels)
    for leg in lap.legs if track.starts and not builder.neutral else ():
        builder.add(LayerName.MARKS, draw_direction(track.road(leg), leg.forward, theme))


def _subtitle(builder: DrawingBuilder) -> str:
    measured = builder.analysis.lap.closed and builder.numbered
    return lap_length_text(builder.analysis) if measured else ""
