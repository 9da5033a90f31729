"""The pane of the export dialog that shows what will be written."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from gui.export.previews import Preview
from gui.spec.text import tr
from gui.spec.theme import Role, Theme
from gui.window.look import Look

_MARGIN, _SQUARE = 10, 8  # pixels
_TURN_MS = 1200


class PreviewPane(QStackedWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.picture, self.table = _Picture(look), QPlainTextEdit(readOnly=True)
        self.table.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        name = tr("Preview of the export")
        for widget in (self.picture, self.table):
            self.addWidget(look.described(widget, name, name))

    def display(self, preview: Preview | None, theme: Theme) -> None:
        self.picture.theme = theme
        self.picture.images = [
            QImage(
                pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888
            ).copy()
            for pixels in (preview.pictures if preview else ())
        ]
        self.picture.play()
        self.table.setPlainText(preview.table if preview else "")
        self.setCurrentWidget(self.table if preview and preview.table else self.picture)


class _Picture(QWidget):
    """Shows its images in turn, over a chequer where they are transparent."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self.theme = look, look.theme  # the second is the export's
        self.images: list[QImage] = []
        self._timer = QTimer(self, interval=_TURN_MS)
        self._timer.timeout.connect(self._turn)

    def play(self) -> None:
        if len(self.images) > 1:
            self._timer.start()
        else:
            self._timer.stop()
        self.update()

    def _turn(self) -> None:
        self.images.append(self.images.pop(0))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*self._look.theme.tint(Role.MUTED, 0.3)))
            if not self.images:
                return
            ratio = self.devicePixelRatioF()
            room = (self.size() - QSize(2 * _MARGIN, 2 * _MARGIN)) * ratio
            image = self.images[0].scaled(
                room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            image.setDevicePixelRatio(ratio)
            size = QSizeF(image.size()) / ratio
            left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
            place = QRectF(left, top, size.width(), size.height())
            painter.fillRect(place, self._chequer())
            painter.drawImage(place.topLeft(), image)

    def _chequer(self) -> QBrush:
        tile = QImage(2, 2, QImage.Format.Format_RGB32)
        tile.fill(QColor(*self.theme.paper))
        for corner in (0, 1):
            tile.setPixelColor(corner, corner, QColor(*self.theme.tint(Role.MUTED, 0.22)))
        return QBrush(tile.scaled(2 * _SQUARE, 2 * _SQUARE))
