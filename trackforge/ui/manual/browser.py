"""The view that shows one page of the manual, and follows its links."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QFontDatabase,
    QImage,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from trackforge.base.i18n import _
from trackforge.ui.manual.pages import PICTURE_SUFFIX, Place, read_page
from trackforge.ui.manual.search import folded, word_patterns
from trackforge.ui.widgets.theme import NEW_ROAD

_Resource = QTextDocument.ResourceType
_MARGIN = 20
_LIST_INDENT = 24
_STYLE = """
    h1 {{ font-size: xx-large; margin-top: 0; }}
    h2 {{ font-size: x-large; margin-top: 24px; margin-bottom: 6px; }}
    h3 {{ font-size: large; margin-top: 18px; margin-bottom: 6px; }}
    p, ul, ol, pre {{ margin-top: 8px; margin-bottom: 8px; }}
    li {{ margin-top: 3px; margin-bottom: 3px; }}
    a[href] {{ color: {link}; text-decoration: none; }}
    table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
    th, td {{ border: 1px solid {rule}; padding: 5px 8px; }}
    th {{ background-color: {faint}; text-align: left; }}
    code, pre {{ font-family: "{fixed}"; background-color: {faint}; }}
    pre {{ white-space: pre-wrap; }}
    .key {{ background-color: {key}; white-space: nowrap; }}
"""


class ManualBrowser(QTextBrowser):
    """A text browser of Markdown files, whose pictures fit its width. A click enlarges one."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self._query = ""
        self._fitted_width = 0
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        self.setFont(font)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        # A bar that came and went with the pictures' height would change their width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(_LIST_INDENT)
        self._set_style()
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(lambda: self.highlight(self._query))

    @property
    def place(self) -> Place:
        return Place(Path(self.source().toLocalFile()), self.source().fragment())

    @property
    def shows_picture(self) -> bool:
        return self.place.path.suffix == PICTURE_SUFFIX

    def go_to(self, place: Place) -> None:
        url = QUrl.fromLocalFile(place.path)
        if place.anchor:
            url.setFragment(place.anchor)
        self._follow(url)

    def highlight(self, query: str) -> None:
        """Mark these words on this page and on those that follow."""
        self._query = query
        text, marks = folded(self.toPlainText()), []
        for pattern in word_patterns(query):
            for found in pattern.finditer(text):
                mark = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(self.document())
                mark.cursor.setPosition(found.start())
                mark.cursor.setPosition(found.end(), QTextCursor.MoveMode.KeepAnchor)
                mark.format.setBackground(QColor(NEW_ROAD))
                mark.format.setForeground(Qt.GlobalColor.black)
                marks.append(mark)
        self.setExtraSelections(marks)

    def loadResource(self, _kind: int, url: QUrl | str, /) -> str:
        """Return a page's HTML, after giving the document its pictures."""
        path = Path(QUrl(url).toLocalFile())
        if path.suffix == PICTURE_SUFFIX:
            self._add_picture(path, room=None)
            hint = _("Click the picture, or press Esc, to go back.")
            return f'<p>{hint}</p><a href="{path.as_uri()}"><img src="{path.as_uri()}"></a>'
        self._fit_pictures(path)
        return read_page(path).html

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.viewport().width() != self._fitted_width:
            self._refit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._refit()
        elif event.type() == QEvent.Type.PaletteChange and self.source().isValid():
            scrolled = self.verticalScrollBar().value()
            self._set_style()
            self.reload()
            self.verticalScrollBar().setValue(scrolled)
        return super().event(event)

    def _follow(self, url: QUrl) -> None:
        url = self.source().resolved(url)
        if self.shows_picture and url == self.source():
            self.backward()
        elif url.isLocalFile():
            self.setSource(url, _Resource.HtmlResource)
        else:
            QDesktopServices.openUrl(url)

    def _refit(self) -> None:
        if self.place.path.suffix == ".md":
            self._fit_pictures(self.place.path)
            self.document().markContentsDirty(0, self.document().characterCount())

    def _fit_pictures(self, page: Path) -> None:
        self._fitted_width = self.viewport().width()
        for picture in read_page(page).pictures:
            self._add_picture(picture, self._fitted_width - 2 * _MARGIN - _LIST_INDENT - 2)

    def _add_picture(self, path: Path, room: int | None) -> None:
        """Scale a picture to the screen's own pixels, as painting it scaled would blur it."""
        image, ratio = QImage(path), self.devicePixelRatioF()
        width = image.width() if room is None else min(room, image.width())
        image = image.scaledToWidth(int(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        self.document().addResource(_Resource.ImageResource.value, QUrl(path.as_uri()), image)

    def _set_style(self) -> None:
        def grey(share_of_ink: float) -> str:
            paper, ink = self.palette().base().color(), self.palette().text().color()
            level = round(paper.lightness() + share_of_ink * (ink.lightness() - paper.lightness()))
            return QColor(level, level, level).name()

        self.document().setDefaultStyleSheet(
            _STYLE.format(
                link=self.palette().link().color().name(),
                faint=grey(0.06),
                key=grey(0.13),
                rule=grey(0.22),
                fixed=QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(),
            )
        )
