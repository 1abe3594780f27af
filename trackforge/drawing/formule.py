"""What a Formule board adds to its roads."""

from trackforge.base.house_rules import FormuleRules
from trackforge.drawing import formule_road, formule_start
from trackforge.drawing.easel import Easel, LayerName
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme
from trackforge.track.faces import Role
from trackforge.track.marks import RoadId
from trackforge.track.segment import Kind
from trackforge.track.summary import lap_length
from trackforge.track.survey import Survey


def road(survey: Survey, at: RoadId, theme: Theme) -> Placed:
    return formule_road.road(survey.track.road(at), theme)


def markings(easel: Easel) -> None:
    track, lap, theme = easel.survey.track, easel.survey.lap, easel.theme
    for segment in track.segments:
        laid = segment.roads[0]
        if segment.kind is Kind.SINGLE:
            easel.add(LayerName.VERGES, formule_road.gravel(laid, theme))
        if laid.role is Role.START:
            assert isinstance(track.house_rules, FormuleRules)
            easel.add(LayerName.MARKS, formule_start.start(laid.entry, theme))
            panels = formule_start.panels(
                laid.entry, easel.title, _facts(easel), track.house_rules, theme
            )
            easel.add(LayerName.LABELS, *panels)
    for leg in lap.legs if track.starts and not easel.neutral else ():
        easel.add(LayerName.MARKS, formule_road.direction(track.road(leg), leg.forward, theme))


def _facts(easel: Easel) -> str:
    measured = easel.survey.lap.closed and easel.numbered
    return lap_length(easel.survey) if measured else ""
