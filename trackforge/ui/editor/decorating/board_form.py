"""The form for the looks of the whole board."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QSpinBox

from trackforge.base.i18n import _
from trackforge.track.artwork import ZOOM_RANGE, Background, Landscape
from trackforge.track.checks.artwork import background_warning, hoarding_warnings
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.model import Track
from trackforge.ui.editor.decorating import operations
from trackforge.ui.editor.decorating.hoardings import HoardingList
from trackforge.ui.editor.decorating.landscapes import LandscapeChoice
from trackforge.ui.editor.decorating.pictures import PictureUse, ask_for_bitmap
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm, show_number, show_text
from trackforge.ui.widgets.basic import heading, named, push_button, spin_box


class BoardStyleForm(EditorForm):
    """A form for the landscape, the designer's credit, the background and the hoardings."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__(document)
        self.title.setText(_("Landscape"))
        self._landscapes = LandscapeChoice()
        self._landscapes.chosen.connect(self._set_landscape)
        self.rows.addRow(self._landscapes)
        self.rows.addRow(
            push_button("shuffle", _("Shuffle the scenery"), lambda: operations.shuffle(document))
        )
        self._restore_scenery = self._restoring(
            "restore-scenery", _("Bring back the removed scenery"), cleared=()
        )
        self._restore_places = self._restoring(
            "restore-places", _("Put the title and tables back"), panels=()
        )
        self._designer = self.text(
            "designer", _("Designer"), lambda text: with_artwork(document.track, designer=text)
        )
        self._designer.setPlaceholderText(_("Your name, for the title"))
        self._add_background_rows()
        self._add_heading(_("Hoardings"))
        self._hoardings = HoardingList(document)
        self.rows.addRow(self._hoardings)
        self._coarse_logo = self.add_warning("coarse-logo")

    def refresh(self) -> None:
        artwork = self.document.track.artwork
        self._landscapes.show_choice(None if artwork.background else artwork.landscape)
        self.rows.setRowVisible(self._restore_scenery, bool(artwork.cleared))
        self.rows.setRowVisible(self._restore_places, bool(artwork.panels))
        show_text(self._designer, artwork.designer)
        self._show_background(artwork.background)
        self._hoardings.refresh()
        self.show_warning(self._coarse_background, background_warning(self.document.analysis))
        self.show_warning(self._coarse_logo, "\n".join(hoarding_warnings(self.document.analysis)))

    def _add_heading(self, text: str) -> None:
        title = heading(text)
        title.setContentsMargins(0, 8, 0, 0)
        self.rows.addRow(title)

    def _restoring(self, name: str, text: str, **changes: Any) -> QPushButton:
        button = push_button(
            name, text, lambda: operations.change_artwork(self.document, text, **changes)
        )
        self.rows.addRow(button)
        return button

    def _add_background_rows(self) -> None:
        self._add_heading(_("Background"))
        self._choose = push_button("choose-background", "", self._choose_background)
        self._remove = push_button(
            "remove-background",
            _("Remove"),
            lambda: operations.change_artwork(self.document, _("Background"), background=None),
        )
        buttons = QHBoxLayout()
        buttons.addWidget(self._choose)
        buttons.addWidget(self._remove)
        self.rows.addRow(buttons)
        self._boxes = (
            self._adjusting("zoom", _("Zoom"), ZOOM_RANGE, lambda old, to: replace(old, zoom=to)),
            self._adjusting(
                "right",
                _("To the right"),
                (-100, 100),
                lambda old, to: replace(old, shift=(to, old.shift[1])),
            ),
            self._adjusting(
                "up",
                _("Upwards"),
                (-100, 100),
                lambda old, to: replace(old, shift=(old.shift[0], to)),
            ),
            self._adjusting(
                "angle", _("Angle"), (-180, 180), lambda old, to: replace(old, degrees=to), "°"
            ),
        )
        self._scenery = named("background-scenery", QCheckBox(_("Pits and stands over it")))
        self._scenery.clicked.connect(self._set_scenery)
        self.rows.addRow(self._scenery)
        self._coarse_background = self.add_warning("coarse-background")

    def _adjusting(
        self,
        name: str,
        title: str,
        limits: tuple[int, int],
        change: Callable[[Background, int], Background],
        unit: str = " %",
    ) -> QSpinBox:
        box = spin_box(*limits, step=5)
        box.setSuffix(unit)
        return self.number(
            f"background-{name}", title, box, lambda to: self._changed(lambda old: change(old, to))
        )

    def _changed(self, change: Callable[[Background], Background]) -> Track:
        track = self.document.track
        old = track.artwork.background
        return with_artwork(track, background=old and change(old))

    def _show_background(self, background: Background | None) -> None:
        self._choose.setText(_("Replace…") if background else _("Use a picture of your own…"))
        self._remove.setVisible(bool(background))
        for widget in *self._boxes, self._scenery:
            self.rows.setRowVisible(widget, bool(background))
        if background:
            values = background.zoom, *background.shift, background.degrees
            for box, value in zip(self._boxes, values, strict=True):
                show_number(box, round(value))
            self._scenery.setChecked(background.scenery)

    def _set_landscape(self, landscape: Landscape) -> None:
        """A background would hide the landscape, so it goes."""
        operations.change_artwork(
            self.document, _("Landscape"), landscape=Landscape(landscape), background=None
        )

    def _choose_background(self) -> None:
        if picture := ask_for_bitmap(self, PictureUse.BACKGROUND):
            operations.set_background(self.document, picture)

    def _set_scenery(self, is_on: bool) -> None:
        self.document.edit(
            self._scenery.text(), lambda: self._changed(lambda old: replace(old, scenery=is_on))
        )
