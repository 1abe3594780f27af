"""The board and its close-up, which show the same race and take the same clicks."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt

from trackforge.drawing.board import draw_roads
from trackforge.drawing.places import BoardPlace, bounds_of_places
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.drawing.theme import Theme
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.ui.board.ground import GroundRequest, ground_for
from trackforge.ui.board.view import BoardView
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.overlay import RaceOverlay, place_along
from trackforge.ui.play.prompt import Prompt
from trackforge.ui.play.scene import PlacedCar


class RaceViews:
    """The pair of board views that show a race, and the camera that follows its cars."""

    def __init__(self) -> None:
        self.board, self.close_up = BoardView(), BoardView()
        self.close_up.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.follows = True
        """Whether the board pans to keep the action in view."""
        self._overlays = {view: _overlay_on(view) for view in (self.board, self.close_up)}
        self._track: tuple[TrackAnalysis, Drawing] | None = None
        self._bounds = Rect(0, 0, 0, 0)
        self._focus: Rect | None = None
        self._action: list[BoardPlace] = []
        """The places of the car whose turn it is and of its move."""
        self._mover: PlacedCar | None = None
        self._way: Sequence[BoardPlace] = ()

    def add_onlooker(self, view: BoardView) -> None:
        """Show the race in one more view, which has the cars and none of the choices."""
        self._overlays[view] = _overlay_on(view)
        self._lay_track(view)

    def remove_onlooker(self, view: BoardView) -> None:
        del self._overlays[view]

    def set_track(self, analysis: TrackAnalysis, theme: Theme) -> None:
        drawing = draw_roads(analysis, theme)
        self._track, self._bounds, self._focus = (analysis, drawing), drawing.bounds, None
        for view in self._overlays:
            self._lay_track(view)

    def _lay_track(self, view: BoardView) -> None:
        assert self._track is not None
        analysis, drawing = self._track
        roads = (road for segment in analysis.track.segments for road in segment.roads)
        self._overlays[view].decks = [road.entry for road in roads if road.role is Role.OVER]
        view.set_drawing(drawing)
        view.ground.show(GroundRequest(analysis, drawing, ground_for(analysis)), afresh=True)
        if view is not self.board:
            view.fit()

    def show(self, context: RaceContext, prompt: Prompt) -> None:
        scene, turn = context.scene, context.turn
        race, move_animation = context.session.shown, context.controller.move_animation
        placed_cars = dict(move_animation.before) if move_animation else scene.placed_cars(race)
        self._way = scene.way(race, move_animation.entry) if move_animation else ()
        mover = move_animation.entry.car if move_animation and self._way else 0
        self._mover = placed_cars.pop(mover, None)
        session = context.session
        dice_may_come = session.dice_only or (session.real_dice and context.controller.is_running)
        wants_digits = (
            context.takes_dice
            or dice_may_come
            or prompt.takes_number
            or any(c.key == "1" for c in prompt.choices)
        )
        for view, overlay in self._overlays.items():
            overlay.prompt = prompt if view in (self.board, self.close_up) else Prompt()
            overlay.placed_cars, overlay.turn = placed_cars, turn
            overlay.wants_digits, overlay.wants_numpad = wants_digits, session.dice_only
        standing = [placed_cars[turn].place] if turn in placed_cars else []
        self._action = [*standing, *(prompt.focus or self._way)]
        self._look_at(prompt.focus or self._way or standing)
        self.move_car(context.controller.travelled)

    def move_car(self, share: float) -> None:
        moving = self._mover and self._mover._replace(place=place_along(self._way, share))
        for view, overlay in self._overlays.items():
            overlay.moving = moving
            view.update()

    def take_camera(self, editor: BoardView) -> None:
        """Take the editor's zoom and place, and pan from there to the car whose turn it is."""
        if editor.shows(self._bounds.grown(-5)):
            self.board.fit()
            return
        _copy_camera(editor, self.board)
        if self._action:
            self.board.reveal(bounds_of_places(self._action))

    def give_camera(self, editor: BoardView) -> None:
        whole = self._bounds.grown(-5)
        if not self.board.shows(whole):
            _copy_camera(self.board, editor)
        elif not editor.shows(whole):
            editor.fit()

    def _look_at(self, places: Sequence[BoardPlace]) -> None:
        focus = bounds_of_places(list(places)) if places else self._focus
        if focus and focus != self._focus:
            self.close_up.fit(focus)
            # The first focus leaves the camera where the race opened.
            if self.follows and self._focus:
                self.board.reveal(focus)
        self._focus = focus


def _overlay_on(view: BoardView) -> RaceOverlay:
    view.input_handler = overlay = RaceOverlay(partial(_hover, view))
    return overlay


def _copy_camera(source: BoardView, target: BoardView) -> None:
    """Give the target the source's zoom, with the same point in the middle."""
    middle = source.to_board(_middle(source))
    target.zoom_by(source.zoom / target.zoom)
    target.pan_by(_middle(target) - target.to_view(middle))


def _middle(view: BoardView) -> QPointF:
    return QRectF(view.rect()).center()


def _hover(view: BoardView, over_mark: bool) -> None:
    view.setCursor(Qt.CursorShape.PointingHandCursor if over_mark else Qt.CursorShape.ArrowCursor)
    view.update()
