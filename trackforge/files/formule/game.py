"""Formule's part in reading and writing files."""

from collections.abc import Mapping
from typing import Any

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.documents import Migration
from trackforge.files.game import GameFiles, GameRaceFiles
from trackforge.files.track_records import TrackRecord
from trackforge.track.faces import Way
from trackforge.track.model import Track


class FormuleFiles(GameFiles):
    """The `GameFiles` of Formule, whose corners and start come with the segments' faces."""

    @property
    def track_migrations(self) -> Mapping[int, Migration]:
        return {2: _keep_running_return}

    def check_track(self, record: TrackRecord) -> None:
        if record.corners or any(route.start_lines for route in record.routes):
            raise InputError(_("Only a GP track has marked corners and start lines."))

    def check_way(self, track: Track, way: Way) -> None:
        """Accept every face of the set."""

    def races(self) -> GameRaceFiles:
        from trackforge.files.formule.races import FormuleRaceFiles

        return FormuleRaceFiles()


def _keep_running_return(track: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no house rule for the return from the verge, and played the running one."""
    rules = track.get("house_rules")
    if not isinstance(rules, dict):
        return track
    return track | {"house_rules": {"verge_return": "running"} | rules}
