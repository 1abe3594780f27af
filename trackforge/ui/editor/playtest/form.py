"""The form for a playtest's options."""

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.base.terms import MAX_TERM_VALUE
from trackforge.playtest.batch import MAX_RACES, default_races
from trackforge.playtest.games import lap_length
from trackforge.track.model import Track
from trackforge.ui.editor.playtest.runner import PlaytestOptions, style_label
from trackforge.ui.editor.playtest.runs import PlaytestInputs
from trackforge.ui.widgets.basic import label, named, spin_box

_STYLES = None, *Style


class PlaytestForm(QWidget):
    """A row of fields for a playtest's races, cars, laps, drivers and seed."""

    def __init__(self) -> None:
        super().__init__()
        self._races = named("playtest-races", spin_box(1, MAX_RACES, 100))
        self._races.setToolTip(
            _(
                "Four times the races make the figures twice as sharp. "
                "Until you set it, the number suits the cars and laps."
            )
        )
        self._cars = named("playtest-cars", spin_box(1, 1))  # `follow` sets its range
        self._laps = named("playtest-laps", spin_box(1, MAX_TERM_VALUE))
        self._style = named("playtest-drivers", QComboBox())
        self._style.addItems([style_label(style) for style in _STYLES])
        self._seed = named("playtest-seed", spin_box(1, 999_999))
        self._seed.setToolTip(
            _("The same seed throws the same dice. Choose another to try different luck.")
        )
        self._lap_length = 0
        self._suggested_races = self._races.value()
        for box in self._cars, self._laps:
            box.valueChanged.connect(self._suggest_races)
        self._followed_cars: object = None
        self._followed_laps: object = None
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(1)
        titles = _("Races"), _("Cars"), _("Laps"), _("Drivers"), _("Seed")
        fields = self._races, self._cars, self._laps, self._style, self._seed
        for column, (title, field) in enumerate(zip(titles, fields, strict=True)):
            field.setAccessibleName(title)
            grid.addWidget(label(title), 0, column)
            grid.addWidget(field, 1, column)

    def follow(self, track: Track, inputs: PlaytestInputs | None) -> None:
        """The cars and laps start from the track's own, whenever those change."""
        rules, laps = track.house_rules, track.route.terms.laps
        lap_range = rules.lap_range
        if self._followed_cars != (cars := rules.max_cars):
            self._followed_cars = cars
            self._cars.setMaximum(cars)
            self._cars.setValue(cars)
        if self._followed_laps != (laps, lap_range):
            self._followed_laps = laps, lap_range
            self._laps.setRange(*lap_range)
            self._laps.setValue(laps)
        if inputs:
            self._lap_length = lap_length(inputs.course)
        self._suggest_races()

    def _suggest_races(self) -> None:
        """The number suits the length of a race, until the user sets one."""
        races = default_races(self._cars.value() * self._laps.value() * self._lap_length)
        if self._races.value() == self._suggested_races != races:
            self._races.setValue(races)
            self._suggested_races = races

    def forget(self) -> None:
        self._followed_cars = self._followed_laps = None
        self._suggested_races = self._races.value()

    def options(self) -> PlaytestOptions:
        numbers = self._races, self._cars, self._laps, self._seed
        for box in numbers:
            box.interpretText()  # a number still being typed takes effect
        races, cars, laps, seed = (box.value() for box in numbers)
        return PlaytestOptions(races, cars, laps, _STYLES[self._style.currentIndex()], seed)
