"""The form that asks what to print, on which paper and how large."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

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

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.base.paper_sizes import Paper
from trackforge.base.units import format_exact_size, format_length, parse_length, parse_size
from trackforge.drawing.theme import FULL_COLOUR, THEMES
from trackforge.export.choices import panels_named
from trackforge.export.formats import ExportFormat, formats_for
from trackforge.export.layouts import LAYOUTS
from trackforge.export.options import (
    DPI_RANGE,
    PAPERS,
    USUAL_BLEED,
    ExportOptions,
    GroundShape,
    Layout,
    paper_named,
)
from trackforge.export.poster.trimming import poster_ground
from trackforge.export.race_sheet import require_race_sheet
from trackforge.export.scale import CAR_MM, sized_for_car, sized_for_table
from trackforge.files.races import SavedRace
from trackforge.track.artwork import Landscape
from trackforge.track.edits.routing import has_choices
from trackforge.track.edits.table import set_edge
from trackforge.track.model import Track
from trackforge.ui.printing.paper import local_paper
from trackforge.ui.widgets.basic import heading, spin_box

if TYPE_CHECKING:
    from trackforge.playtest.report import Report

_USUAL = ExportOptions()
_USUAL_TABLE = 1200, 800
_GROUNDS = {
    GroundShape.TRIMMED: N_("Trimmed, to save paper"),
    GroundShape.OUTLINE: N_("Outline, infield filled"),
    GroundShape.RECTANGLE: N_("Rectangle"),
}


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


class PrintExtras(NamedTuple):
    """What the window holds besides the track, and can print with it."""

    race: SavedRace | None = None
    prefers_race: bool = False
    """Whether the race's drivers are wanted at first, as a quick race's are not."""
    playtest: "Report | None" = None


NO_EXTRAS = PrintExtras()


class PrintForm(QWidget):
    """The print dialog's options, of which it shows those that apply to the chosen layout."""

    changed = Signal()

    def __init__(self, track: Track, extras: PrintExtras = NO_EXTRAS) -> None:
        super().__init__()
        self._track, self._extras = track, extras
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 8, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._group = QButtonGroup(self)
        self._form.addRow(heading(_("What to print")))
        self.layouts = {layout: self._choice(layout) for layout in LAYOUTS}
        self.layouts[Layout.POSTER if track.segments else Layout.SET].setChecked(True)

        self._offer_documents()

        self._form.addRow(heading(_("How")))
        self.for_race = self._check_box(
            _("With this race's drivers"), _("Their cars, numbers, names and re-throws.")
        )
        self.for_race.setChecked(extras.prefers_race)
        self.neutral = self._check_box(
            _("Neutral: one board for every route"),
            _("No field numbers or start line, but loose overlays to set up each race."),
        )
        self.theme = self._combo(_("Colours"), [theme.label for theme in THEMES])
        self.landscape = self._combo(
            _("Landscape"), [_("As on the board"), *(each.label for each in Landscape)]
        )
        self._grounds: tuple[GroundShape, ...] = ()
        self.ground = self._combo(_("Shape"), [])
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
        self.for_shop = self._check_box(
            _("Bleed and crop marks"), _("A print shop needs them to cut the board to size.")
        )
        self.bleed = self._length(
            _("Bleed"), _("How far the picture runs on past a cut line."), USUAL_BLEED
        )
        self.panels = QLineEdit(placeholderText=_("such as 3x2"))
        self.panels.setToolTip(
            _("Panels that fold: how many, such as 3x2, or the largest, such as 30x40cm.")
        )
        self._form.addRow(_("Panels"), self.panels)
        self._formats: list[ExportFormat] = []
        self.format = self._combo(_("Save as"), [])
        self.cuts_only = self._check_box(
            _("Only the cuts"), _("An SVG of only the cuts, for a cutting machine.")
        )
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
        shown, panels = self._form.isRowVisible, self.panels.text().strip()
        landscape = [None, *Landscape][self.landscape.currentIndex()]
        return ExportOptions(
            self.layout_chosen,
            paper_named(paper) if LAYOUTS[self.layout_chosen].uses_paper else local_paper(),
            self.dpi.value(),
            margin=self._typed(self.margin, _USUAL.margin),
            overlap=self._typed(self.overlap, _USUAL.overlap),
            bleed=parse_length(self.bleed.text()) if shown(self.bleed) else None,
            theme=THEMES[self.theme.currentIndex()] if shown(self.theme) else FULL_COLOUR,
            neutral=self.neutral.isChecked() and has_choices(self._track),
            landscape=landscape if shown(self.landscape) else None,
            ground=self._ground if shown(self.ground) else None,
            panels=panels_named(panels) if panels and shown(self.panels) else None,
            cuts_only=self.cuts_only.isChecked() and shown(self.cuts_only),
            race=self._extras.race if self.for_race.isChecked() and shown(self.for_race) else None,
            playtest=self._extras.playtest,
        )

    def scaling(self) -> Callable[[ExportOptions], Track]:
        """Return a function that scales the track. It may be slow, and any thread may call it."""
        if LAYOUTS[self.layout_chosen].is_document:
            track = self._track
            return lambda _options: track
        return partial(_SCALES[self.scale.currentIndex()].apply, self._track, self.measure.text())

    @property
    def _is_custom(self) -> bool:
        return self.paper.currentIndex() == len(PAPERS)

    @property
    def _ground(self) -> GroundShape | None:
        return self._grounds[self.ground.currentIndex()] if self._grounds else None

    def choose_outline(self) -> None:
        self.ground.setCurrentIndex(self._grounds.index(GroundShape.OUTLINE))

    def _offer_documents(self) -> None:
        try:
            require_race_sheet(self._track)
        except InputError:
            self._form.setRowVisible(self.layouts[Layout.RACE_SHEET], False)
        if self._extras.playtest is None:
            self.layouts[Layout.PLAYTEST].setEnabled(False)
            self.layouts[Layout.PLAYTEST].setToolTip(_("Run a playtest in the editor first (F6)."))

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

    def _check_box(self, name: str, purpose: str) -> QCheckBox:
        box = QCheckBox(name)
        box.setToolTip(purpose)
        self._form.addRow(box)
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
        self.format.currentIndexChanged.connect(self._format_chosen)
        self.scale.currentIndexChanged.connect(self._offer_measure)
        for signal in (
            *(box.currentIndexChanged for box in (self.theme, self.scale, self.paper)),
            *(box.currentIndexChanged for box in (self.landscape, self.ground)),
            *(field.textChanged for field in (self.margin, self.overlap, self.bleed)),
            *(field.textChanged for field in (self.measure, self.paper_size, self.panels)),
            *(box.toggled for box in (self.neutral, self.for_shop, self.cuts_only)),
            self.for_race.toggled,
            self._group.buttonToggled,
        ):
            signal.connect(self.changed)

    def _format_chosen(self) -> None:
        """The pages are the same in every format, unless they were only cuts."""
        if self.cuts_only.isChecked():
            self.changed.emit()
        else:
            self._show_what_applies()

    def _offer_grounds(self) -> None:
        grounds = LAYOUTS[self.layout_chosen].grounds
        if grounds != self._grounds:
            self._grounds = grounds
            with QSignalBlocker(self.ground):
                self.ground.clear()
                self.ground.addItems([_(_GROUNDS[ground]) for ground in grounds])
                if self.layout_chosen is Layout.POSTER:
                    self.ground.setCurrentIndex(grounds.index(poster_ground(self._track)))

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
        self._offer_grounds()
        one_sheet = self.layout_chosen is Layout.SHEET
        for_shop = one_sheet and self.for_shop.isChecked()
        can_fold = for_shop and self._ground is GroundShape.RECTANGLE if one_sheet else True
        in_colour = THEMES[self.theme.currentIndex()] is FULL_COLOUR
        for widget, applies in (
            (self.for_race, layout.uses_race and self._extras.race is not None),
            *((each, not layout.is_document) for each in (self.theme, self.scale, self.measure)),
            (self.landscape, layout.uses_landscape and in_colour),
            (self.ground, len(layout.grounds) > 1),
            (self.for_shop, one_sheet),
            (self.panels, layout.uses_panels and can_fold),
            (self.cuts_only, self.file_format.has_cut_layer),
            (self.neutral, layout.shows_board and has_choices(self._track)),
            (self.paper, layout.uses_paper),
            (self.paper_size, layout.uses_paper and self._is_custom),
            (self.margin, layout.uses_margin),
            (self.overlap, layout.uses_overlap),
            (self.bleed, layout.is_cut_out or for_shop),
            (self.format, len(formats) > 1),
            (self.dpi, self.file_format.uses_dpi),
        ):
            self._form.setRowVisible(widget, applies)
