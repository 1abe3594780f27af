"""The preview of a printout's pages."""

from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.export.options import Layout
from trackforge.export.page import Page
from trackforge.export.printout import Printout
from trackforge.ui.printing.painting import page_image
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import label
from trackforge.ui.widgets.theme import set_icon

_MARGIN = 10
_SHARPNESS = 2
"""Painted this many times too large and shrunk, so that small print shows as print."""
_BACKGROUND = "#7d838c"


class PageView(QWidget):
    """A view of one page, as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self._page: Page | None = None
        self.is_current = False
        self.on_paper = True
        """If not, the page is transparent where nothing is drawn."""
        self._painting: TaskRunner[QImage] = TaskRunner(self, self._take)
        self.setMinimumSize(280, 220)
        self.setAccessibleName(_("Page preview"))

    def sizeHint(self) -> QSize:
        return QSize(620, 520)

    def show_page(self, page: Page) -> None:
        self._page = page
        max_size = self.size() * self.devicePixelRatioF() * _SHARPNESS
        self._painting.start(partial(page_image, page, max_size, on_paper=self.on_paper))

    def fade(self) -> None:
        """Dim the page, because it is no longer what would be printed."""
        self._painting.stop()
        self._page, self.is_current = None, False
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._page:
            self.show_page(self._page)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_BACKGROUND))
            if self.image is None:
                return
            room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            size = QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(room.topLeft(), size)
            place.moveCenter(room.center())
            painter.setOpacity(1 if self.is_current else 0.35)
            # The painter's own smoothing skips pixels, and with them the stems of letters.
            pixels = (size * self.devicePixelRatioF()).toSize()
            smooth = Qt.TransformationMode.SmoothTransformation
            painter.drawImage(place, self.image.scaled(pixels, mode=smooth))

    def _take(self, image: QImage) -> None:
        self.image, self.is_current = image, True
        self.update()


class PrintPreview(QWidget):
    """A page view with the controls that turn a printout's pages."""

    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._pages: tuple[Page, ...] = ()
        self.paper = PageView()
        self.chooser = QComboBox()
        self.chooser.setAccessibleName(_("Page"))
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.currentIndexChanged.connect(self._turn)
        self.back = self._button("back", _("Previous page"), "PgUp", -1)
        self.forward = self._button("forward", _("Next page"), "PgDown", 1)
        self._position = label()
        self.bar = QHBoxLayout()
        for widget in self.back, self.chooser, self.forward, self._position:
            self.bar.addWidget(widget)
        self.bar.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.paper, 1)
        layout.addLayout(self.bar)

    @property
    def page(self) -> Page | None:
        return self._pages[self.chooser.currentIndex()] if self._pages else None

    def show_printout(self, printout: Printout, *, from_start: bool) -> None:
        index = 0 if from_start else min(self.chooser.currentIndex(), len(printout.pages) - 1)
        with QSignalBlocker(self.chooser):
            self.chooser.clear()
            self.chooser.addItems(_names(printout))
            self.chooser.setCurrentIndex(max(index, 0))
        self._pages = printout.pages
        self.paper.on_paper = printout.layout is not Layout.TABLETOP
        self._turn()

    def fade(self) -> None:
        self._pages = ()
        self.paper.fade()
        self._turn()

    def _turn(self) -> None:
        index, count = self.chooser.currentIndex(), len(self._pages)
        self.back.setEnabled(0 < index < count)
        self.forward.setEnabled(index < count - 1)
        self.chooser.setEnabled(count > 1)
        position = _("Page {number} of {count}").format(number=index + 1, count=count)
        self._position.setText(position if count else "")
        if page := self.page:
            self.paper.show_page(page)
        self.turned.emit()

    def _button(self, picture: str, words: str, key: str, step: int) -> QToolButton:
        button = QToolButton(autoRaise=True)
        set_icon(button, picture)
        button.setText(words)
        button.setToolTip(words)
        button.setShortcut(key)
        button.clicked.connect(
            lambda: self.chooser.setCurrentIndex(self.chooser.currentIndex() + step)
        )
        return button


def _names(printout: Printout) -> list[str]:
    names, before = [], ""
    for page in printout.pages:
        if not page.sheet:
            names.append(page.bookmark or _("Instructions"))
        else:
            words = _("Sheet {name}, back") if page.sheet == before else _("Sheet {name}")
            names.append(words.format(name=page.sheet))
        before = page.sheet
    return names
