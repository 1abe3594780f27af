"""The user's own sets, kept beside the settings so that any track can choose them again."""

from contextlib import suppress
from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.sets import SET_SUFFIX, load_set, save_set
from trackforge.track.edits.segment_set import use_set
from trackforge.track.faces import SegmentSet, standard_set
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import unused_path
from trackforge.ui.settings import settings_folder


def sets_folder() -> Path:
    return settings_folder() / "sets"


def own_sets() -> dict[Path, SegmentSet]:
    """Return the kept sets that can be read, in the order of their names."""
    found = {}
    for path in sorted(sets_folder().glob(f"*{SET_SUFFIX}"), key=lambda path: path.stem):
        with suppress(InputError):
            found[path] = load_set(path)
    return found


def choose_set(chosen: SegmentSet, track: Track) -> Track:
    """The set that leaves the track is kept first, since the track may hold its only copy."""
    if not any(is_laid_from(track, known) for known in (standard_set(), *own_sets().values())):
        save_set(track.segment_set, _new_path(track.segment_set))
    return use_set(track, chosen, track.boxes or 1)


def choose_described_set(described: SegmentSet, track: Track) -> Track:
    """Under the name of the track's set it is an edit, which replaces the kept copy of that."""
    if described.name == track.segment_set.name:
        relaid = use_set(track, described, track.boxes or 1)
        path = next((path for path, kept in own_sets().items() if is_laid_from(track, kept)), None)
    else:
        relaid, path = choose_set(described, track), None
    if described not in (standard_set(), *own_sets().values()):
        with suppress(InputError):  # the track holds it all the same
            save_set(described, path or _new_path(described))
    return relaid


def is_laid_from(track: Track, chosen: SegmentSet) -> bool:
    """Tell whether the track's set is the chosen one, but for faces that only its board needs."""
    own, count = track.segment_set, len(chosen.faces)
    laid = {road.way.face for segment in track.segments for road in segment.roads}
    same = (own.name, own.faces[:count], own.pieces) == (chosen.name, chosen.faces, chosen.pieces)
    return same and laid.issuperset(own.faces[count:])


def _new_path(segment_set: SegmentSet) -> Path:
    return unused_path(sets_folder(), segment_set.name or _("My own set"), SET_SUFFIX)
