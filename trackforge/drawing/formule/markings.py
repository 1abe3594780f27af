"""What a Formule board adds to its roads."""

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.formule import road as formule_road
from trackforge.drawing.formule import start
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.marks import RoadId
from trackforge.track.segment import SegmentKind
from trackforge.track.summary import lap_length_text


def road(analysis: TrackAnalysis, at: RoadId, theme: Theme) -> Placed:
    return formule_road.draw_road(analysis.track.road(at), theme)


def add_markings(builder: DrawingBuilder) -> None:
    track, lap, theme = builder.analysis.track, builder.analysis.lap, builder.theme
    for segment in track.segments:
        laid = segment.roads[0]
        if segment.kind is SegmentKind.SINGLE:
            builder.add(LayerName.VERGES, formule_road.draw_gravel(laid, theme))
        if laid.role is Role.START:
            assert isinstance(track.house_rules, FormuleRules)
            builder.add(LayerName.MARKS, start.draw_start(laid.entry, theme))
            panels = start.start_panels(
                laid.entry, builder.title, _subtitle(builder), track.house_rules, theme
            )
            builder.add(LayerName.LABELS, *panels)
    for leg in lap.legs if track.starts and not builder.neutral else ():
        builder.add(
            LayerName.MARKS, formule_road.draw_direction(track.road(leg), leg.forward, theme)
        )


def _subtitle(builder: DrawingBuilder) -> str:
    measured = builder.analysis.lap.closed and builder.numbered
    return lap_length_text(builder.analysis) if measured else ""
