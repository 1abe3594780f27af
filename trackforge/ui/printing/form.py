"""The form that asks what to print, on which paper and how large."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from trackforge.base.i18n import N_, _
from trackforge.base.paper_sizes import Paper
from trackforge.base.units import format_exact_size, format_length, parse_length, parse_size
from trackforge.drawing.theme import THEMES
from trackforge.export.formats import ExportFormat, formats_for
from trackforge.export.layouts import LAYOUTS
from trackforge.export.options import DPI_RANGE, PAPERS, ExportOptions, Layout, paper_named
from trackforge.export.scale import CAR_MM, sized_for_car, sized_for_table
from trackforge.track.edits.routing import has_choices
from trackforge.track.edits.table import set_edge
from trackforge.track.model import Track
from trackforge.ui.printing.paper import local_paper
from trackforge.ui.widgets.basic import heading, spin_box

_USUAL = ExportOptions()
_USUAL_TABLE = 1200, 800


class _ScaleMethod(NamedTuple):
    name: str
    usual: Callable[[Track], str]
    apply: Callable[[Track, str, ExportOptions], Track]


_SCALES = (
    _ScaleMethod(
        N_("Edge length"),
        lambda track: format_length(track.edge_mm),
        lambda track, text, _options: set_edge(track, text),
    ),
    _ScaleMethod(
        N_("Car length"),
        lambda track: format_length(round(CAR_MM[0] * track.scale, 1)),
        lambda track, text, _options: sized_for_car(track, parse_length(text)),
    ),
    _ScaleMethod(
        N_("Table to fill"),
        lambda track: format_exact_size(*track.table_mm or _USUAL_TABLE),
        lambda track, text, options: sized_for_table(track, parse_size(text), options),
    ),
)


class PrintForm(QWidget):
    """The print dialog's options, of which it shows those that apply to the chosen layout."""

    changed = Signal()

    def __init__(self, track: Track) -> None:
        super().__init__()
        self._track = track
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 8, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._group = QButtonGroup(self)
        self._form.addRow(heading(_("What to print")))
        self.layouts = {layout: self._choice(layout) for layout in LAYOUTS}
        self.layouts[Layout.POSTER if track.segments else Layout.SET].setChecked(True)

        self._form.addRow(heading(_("How")))
        self.neutral = QCheckBox(_("Neutral: one board for every route"))
        self.neutral.setToolTip(
            _("No field numbers or start line, but loose overlays to set up each race.")
        )
        self._form.addRow(self.neutral)
        self.theme = self._combo(_("Colours"), [theme.label for theme in THEMES])
        self.scale = self._combo(_("Scale by"), [_(scale.name) for scale in _SCALES])
        self.measure = self._field(_("Scale"))
        self.measure.setText(_SCALES[0].usual(track))
        self.paper = self._combo(_("Paper"), [*(paper.name for paper in PAPERS), _("Custom")])
        self.paper_size = self._field(_("Size of the paper"))
        self.paper_size.setToolTip(
            _("A name such as A3, SRA3 or Letter, or a size such as 33x48cm.")
        )
        self._choose(local_paper())
        self.margin = self._length(
            _("Margin"), _("The rim of the paper that the printer cannot reach."), _USUAL.margin
        )
        self.overlap = self._length(
            _("Overlap"), _("The strip on which a poster's sheets are glued."), _USUAL.overlap
        )
        self.bleed = self._length(
            _("Bleed"), _("How far the picture runs on past a cut line."), _USUAL.bleed
        )
        self._formats: list[ExportFormat] = []
        self.format = self._combo(_("Save as"), [])
        self.dpi = spin_box(*DPI_RANGE, step=50)
        self._form.addRow(_("Dots per inch"), self.dpi)
        self.dpi.setValue(_USUAL.dpi)
        self._connect()
        self._show_what_applies()

    @property
    def layout_chosen(self) -> Layout:
        return next(layout for layout, button in self.layouts.items() if button.isChecked())

    @property
    def file_format(self) -> ExportFormat:
        return self._formats[self.format.currentIndex()]

    def options(self) -> ExportOptions:
        """Return the chosen options, or raise `InputError` if one cannot be used."""
        paper = self.paper_size.text() if self._is_custom else self.paper.currentText()
        return ExportOptions(
            self.layout_chosen,
            paper_named(paper) if LAYOUTS[self.layout_chosen].uses_paper else local_paper(),
            self.dpi.value(),
            margin=self._typed(self.margin, _USUAL.margin),
            overlap=self._typed(self.overlap, _USUAL.overlap),
            bleed=self._typed(self.bleed, _USUAL.bleed),
            theme=THEMES[self.theme.currentIndex()],
            neutral=self.neutral.isChecked() and has_choices(self._track),
        )

    def scaling(self) -> Callable[[ExportOptions], Track]:
        """Return a function that scales the track. It may be slow, and any thread may call it."""
        return partial(_SCALES[self.scale.currentIndex()].apply, self._track, self.measure.text())

    @property
    def _is_custom(self) -> bool:
        return self.paper.currentIndex() == len(PAPERS)

    def _choose(self, paper: Paper) -> None:
        self.paper.setCurrentIndex(PAPERS.index(paper) if paper in PAPERS else len(PAPERS))
        size = format_exact_size(paper.width, paper.height)
        self.paper_size.setText(size if paper in PAPERS else paper.name)

    def _choice(self, layout: Layout) -> QRadioButton:
        button = QRadioButton(_(LAYOUTS[layout].label))
        button.setToolTip(_(LAYOUTS[layout].purpose))
        self._group.addButton(button)
        self._form.addRow(button)
        return button

    def _combo(self, name: str, choices: list[str]) -> QComboBox:
        box = QComboBox()
        box.addItems(choices)
        self._form.addRow(name, box)
        return box

    def _field(self, name: str) -> QLineEdit:
        """Add a text field, for which the choice above it serves as the label."""
        field = QLineEdit()
        field.setAccessibleName(name)
        self._form.addRow("", field)
        return field

    def _length(self, name: str, purpose: str, usual: float) -> QLineEdit:
        field = QLineEdit(format_length(usual))
        field.setToolTip(purpose)
        self._form.addRow(name, field)
        return field

    def _typed(self, field: QLineEdit, usual: float) -> float:
        """A field that is hidden cannot be mended, so it must not count."""
        return parse_length(field.text()) if self._form.isRowVisible(field) else usual

    def _connect(self) -> None:
        self.changed.connect(self._show_what_applies)
        self.format.currentIndexChanged.connect(self._show_what_applies)
        self.scale.currentIndexChanged.connect(self._offer_measure)
        for signal in (
            *(box.currentIndexChanged for box in (self.theme, self.scale, self.paper)),
            *(field.textChanged for field in (self.margin, self.overlap, self.bleed)),
            *(field.textChanged for field in (self.measure, self.paper_size)),
            self.neutral.toggled,
            self._group.buttonToggled,
        ):
            signal.connect(self.changed)

    def _offer_measure(self, scale: int) -> None:
        with QSignalBlocker(self.measure):
            self.measure.setText(_SCALES[scale].usual(self._track))

    def _show_what_applies(self) -> None:
        layout, formats = LAYOUTS[self.layout_chosen], formats_for(self.layout_chosen)
        if formats != self._formats:
            self._formats = formats
            with QSignalBlocker(self.format):
                self.format.clear()
                self.format.addItems([file_format.name for file_format in formats])
        for widget, applies in (
            (self.neutral, layout.shows_board and has_choices(self._track)),
            (self.paper, layout.uses_paper),
            (self.paper_size, layout.uses_paper and self._is_custom),
            (self.margin, layout.uses_margin),
            (self.overlap, layout.uses_overlap),
            (self.bleed, layout.is_cut_out),
            (self.format, len(formats) > 1),
            (self.dpi, self.file_format.uses_dpi),
        ):
            self._form.setRowVisible(widget, applies)
