"""The print dialog's saved choices, by which a sheet printed again matches its neighbours."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from trackforge.track.model import Track
from trackforge.ui.printing.form import PrintForm
from trackforge.ui.printing.paper import remember_paper
from trackforge.ui.settings import settings

_TRACK = "print/track"


def save_options(form: PrintForm, track: Track) -> None:
    kept = settings()
    remember_paper(form.options().paper)
    kept.setValue(_TRACK, _identity(track))
    for key, field in _fields(form, with_scale=True).items():
        kept.setValue(f"print/{key}", field.property(_PROPERTIES[type(field)]))


def restore_options(form: PrintForm, track: Track) -> None:
    """Fill in the saved choices, but the scale only for the track that it was chosen for."""
    kept = settings()
    for key, field in _fields(form, kept.value(_TRACK) == _identity(track)).items():
        if kept.contains(f"print/{key}"):
            field.setProperty(_PROPERTIES[type(field)], kept.value(f"print/{key}"))
        if isinstance(field, QComboBox) and field.currentIndex() < 0:
            field.setCurrentIndex(0)


_PROPERTIES: dict[type[QWidget], str] = {
    QComboBox: "currentIndex",
    QSpinBox: "value",
    QLineEdit: "text",
    QCheckBox: "checked",
}


def _fields(form: PrintForm, with_scale: bool) -> dict[str, QWidget]:
    printer: dict[str, QWidget] = {
        "theme": form.theme,
        "margin": form.margin,
        "overlap": form.overlap,
        "bleed": form.bleed,
        "dpi": form.dpi,
    }
    board = {
        "scale": form.scale,
        "measure": form.measure,
        "neutral": form.neutral,
        "panels": form.panels,
    }
    return printer | board if with_scale else printer


def _identity(track: Track) -> str:
    """Describe the board's shape, which is all that a scale depends on."""
    tokens = " ".join(segment.roads[0].way.token for segment in track.segments)
    return f"{track.game} {track.edge_mm} {tokens}"
