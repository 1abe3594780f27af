"""What a Formule board adds to its roads."""

from collections.abc import Iterator

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.formule.pits import GARAGE_OFFSET
from trackforge.drawing.formule.road import draw_direction
from trackforge.drawing.formule.start import draw_start
from trackforge.drawing.formule.tyre_tables import tyre_tables
from trackforge.drawing.panels.placing import add_panels
from trackforge.drawing.panels.signs import corner_sign, sign_figure
from trackforge.drawing.panels.title import title_block
from trackforge.drawing.scenery.kinds import KINDS, draw_object
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.trackside.path import whole_section
from trackforge.drawing.shapes import Placed
from trackforge.geometry.pose import Pose
from trackforge.track.artwork import BoardPanel, Landscape, SceneryKind
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import to_board
from trackforge.track.summary import lap_length_text


def add_markings(builder: DrawingBuilder) -> None:
    analysis, theme = builder.analysis, builder.theme
    track = analysis.track
    signs = list(_corner_signs(builder))
    builder.add(LayerName.LABELS, *signs)
    for start in map(track.entry, track.starts):
        builder.add(LayerName.MARKS, draw_start(start, theme))
        if builder.tiled and not theme.outlined:
            builder.add(LayerName.GROUND, *_garages(start, track.artwork.landscape))
    if not track.starts:
        return
    for leg in () if builder.neutral else analysis.lap.legs:
        builder.add(LayerName.MARKS, draw_direction(track.road(leg), leg.forward, theme))
    assert isinstance(track.house_rules, FormuleRules)
    panels = {
        BoardPanel.TABLES: tyre_tables(track.house_rules, theme),
        BoardPanel.TITLE: title_block(builder, lap_length_text(analysis)),
    }
    add_panels(builder, panels, signs)


def _corner_signs(builder: DrawingBuilder) -> Iterator[Placed]:
    """Yields a sign inside each run of bends that the designer has named."""
    analysis, signed = builder.analysis, set[RoadId]()
    track, lap = analysis.track, analysis.lap
    for segment, name in track.artwork.corner_names:
        if segment not in track.by_id or not name:
            continue
        roads = [RoadId(segment, index) for index in range(len(track.by_id[segment].roads))]
        road = max(roads, key=lambda at: (bool(track.road(at).way.hand), at in lap.driven))
        if road not in signed:
            run = lap.bends_with(road)
            signed.update(run)
            legs = [lap.driven.get(at, Leg(*at)) for at in run]
            sections = tuple(whole_section(analysis, leg) for leg in legs)
            figure = sign_figure("", name, builder.theme)
            yield corner_sign(builder, sections, track.way(legs[0]).inner_side or 1, figure)


def _garages(start: Pose, landscape: Landscape) -> Iterator[Placed]:
    """Yields the garages of a start segment that is cut out, and so has no landscape round it."""
    kind = SceneryKind.GARAGES
    for variant, x in enumerate((46.5, 133.5)):
        at, size = to_board(start, (x, GARAGE_OFFSET)), 0.96 * KINDS[kind].size
        yield draw_object(SceneryObject(kind, at, start.degrees + 180, size, variant), landscape)
