"""The small pictures of the bundled circuits.

Scenery is slow to draw, so a picture first goes without. The one with scenery is then kept on disk.
"""

import hashlib
import logging
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from platformdirs import user_cache_path
from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QImage

from trackforge import __version__, drawing
from trackforge.base.progress import Progress
from trackforge.drawing.board import draw_roads
from trackforge.drawing.builder import LayerName, stacked
from trackforge.drawing.scenery.compose import draw_scenery
from trackforge.drawing.scenery.outline import Ground, as_cover, ground_outline
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.shapes import Drawing, Figure, Layer, Placed, area_of
from trackforge.files.tracks import load_track
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.games import analyse_uncached
from trackforge.ui.board.painter import render_image
from trackforge.ui.settings import shows_scenery
from trackforge.ui.tasks import TaskRunner

_log = logging.getLogger(__name__)
_SOURCE_KEY = "Source"


def quick_thumbnail(path: Path, analysis: TrackAnalysis, size: QSize, ratio: float) -> QImage:
    """Return the kept picture, or else one without scenery. Any thread may ask."""
    kept = _kept(path, size, ratio) if shows_scenery() else None
    return kept or render_image(_on_plain_ground(analysis), size, ratio)


def _on_plain_ground(analysis: TrackAnalysis) -> Drawing:
    roads = draw_roads(analysis)
    ground = ground_outline(analysis, roads.cover, Ground.RECTANGLE)
    plain = Figure((area_of(ground, PALETTES[analysis.track.artwork.landscape].ground),))
    layer = Layer(LayerName.GROUND.value, (Placed(plain),))
    return stacked(roads, Drawing("", (layer,), tuple(as_cover(ground))))


class SceneryThumbnails(QObject):
    """A worker that draws, one by one on another thread, the pictures that are not yet kept."""

    drawn = Signal(Path, QImage)

    def __init__(self, parent: QObject, size: QSize) -> None:
        super().__init__(parent)
        self._size, self._ratio = size, 1.0
        self._waiting: list[Path] = []
        self._drawing: TaskRunner[QImage] = TaskRunner(self, self._take)

    def start(self, paths: Iterable[Path], ratio: float) -> None:
        self._ratio = ratio
        self._waiting = [p for p in paths if shows_scenery() and not _kept(p, self._size, ratio)]
        self._draw_next()

    def stop(self) -> None:
        self._drawing.stop()

    def _draw_next(self) -> None:
        if self._waiting:
            self._drawing.start(partial(_draw, self._waiting[0], self._size, self._ratio))

    def _take(self, image: QImage) -> None:
        self.drawn.emit(self._waiting.pop(0), image)
        self._draw_next()


def _draw(path: Path, size: QSize, ratio: float, progress: Progress) -> QImage:
    analysis = analyse_uncached(load_track(path))
    roads = draw_roads(analysis)
    scenery = draw_scenery(analysis, roads, ground=Ground.RECTANGLE, progress=progress)
    image = render_image(stacked(roads, scenery.drawing), size, ratio, progress=progress)
    image.setText(_SOURCE_KEY, _fingerprint(path))
    file = _file_for(path, size * ratio)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        image.save(str(file))
    except OSError as error:
        _log.warning("A thumbnail could not be kept: %s", error)
    return image


def _kept(path: Path, size: QSize, ratio: float) -> QImage | None:
    image = QImage(str(_file_for(path, size * ratio)))
    image.setDevicePixelRatio(ratio)
    return image if image.text(_SOURCE_KEY) == _fingerprint(path) else None


def _file_for(path: Path, pixels: QSize) -> Path:
    folder = user_cache_path("trackforge", appauthor=False) / "thumbnails"
    return folder / f"{path.stem}-{pixels.width()}.png"


@cache
def _fingerprint(path: Path) -> str:
    """It changes with the circuit, and with the code that draws it."""
    modules = Path(drawing.__file__).parent.rglob("*.py")
    installed = max((module.stat().st_mtime_ns for module in modules), default=0)
    return f"{__version__} {installed} {hashlib.sha256(path.read_bytes()).hexdigest()}"
