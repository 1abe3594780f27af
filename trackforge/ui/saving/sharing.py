"""The offer of the track file to a user who passes on a code that does not hold everything."""

import logging

from PySide6.QtWidgets import QMessageBox, QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.tracks import save_track
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import ask_to_save
from trackforge.ui.widgets.messages import message_box, warn

_log = logging.getLogger(__name__)


def offer_track_file(parent: QWidget, track: Track, text: str) -> None:
    """Show the text, with a button that saves a copy of the track to send along."""
    box = message_box(parent, text, QMessageBox.Icon.Information)
    box.setStandardButtons(QMessageBox.StandardButton.Save | QMessageBox.StandardButton.Close)
    box.button(QMessageBox.StandardButton.Save).setText(_("&Save a copy to send…"))
    if box.exec() != QMessageBox.StandardButton.Save:
        return
    name = track.name or _("Unnamed track")
    if path := ask_to_save(parent, _("Save a copy to send"), _("Tracks"), TRACK_SUFFIX, name):
        try:
            save_track(track, path)
            _log.info("Saved a copy as %s", path)
        except InputError as error:
            warn(parent, str(error))
