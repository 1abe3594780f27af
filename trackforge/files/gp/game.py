"""GP's part in reading and writing files."""

from collections.abc import Mapping

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.documents import Migration
from trackforge.files.game import GameFiles, GameRaceFiles
from trackforge.files.track_records import TrackRecord
from trackforge.track.faces import Way
from trackforge.track.model import Track
from trackforge.track.tokens import printed_way


class GpFiles(GameFiles):
    """The `GameFiles` of GP, whose corners and start lines are marked on the road."""

    @property
    def track_migrations(self) -> Mapping[int, Migration]:
        return {}

    def check_track(self, record: TrackRecord) -> None:
        """Accept every part that a track file can hold."""

    def check_way(self, track: Track, way: Way) -> None:
        if printed_way(track, way) != way:
            raise InputError(_("In GP the start is a route's start line, not a face."))

    def races(self) -> GameRaceFiles:
        from trackforge.files.gp.races import GpRaceFiles

        return GpRaceFiles()
