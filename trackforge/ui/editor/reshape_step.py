"""The running of one reshaping as an undo step."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.track.model import Track
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.tasks import run_with_progress


def reshape(
    document: TrackDocument,
    parent: QWidget,
    label: str,
    work: Callable[[Progress], Track | EditorState],
) -> bool:
    """Do the work off the window's thread, and tell whether its result became the track.

    Slow work shows its progress and can be cancelled. A refusal goes to the hint bar.
    """

    def attempt(progress: Progress) -> Track | EditorState | InputError | RuleError:
        try:
            return work(progress)
        except (InputError, RuleError) as refusal:
            return refusal

    before = document.track
    result = run_with_progress(parent, _("Laying the road again…"), attempt)
    if result is None or document.track is not before:
        return False
    if isinstance(result, InputError | RuleError):
        document.refuse(str(result))
        return False
    document.edit(label, lambda: result)
    return True
