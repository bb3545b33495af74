"""A place for a message that may be a long list of problems, every one of which must be readable."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QSizePolicy, QWidget

from voevoda.ui.scale import scaled
from voevoda.ui.widgets import column, widget_of

_TALLEST = 160


class ScrollingMessage(QScrollArea):
    """Holds a label, and is shown and hidden with it. It is as tall as the text up to a limit, and then scrolls."""

    def __init__(self, message: QLabel, tallest: int = _TALLEST) -> None:
        super().__init__(widgetResizable=True)
        self._message = message
        self._tallest = scaled(tallest)
        self._shown_text = ""
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a click on it must not take the keys from a card
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if message.isHidden() and message.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
            self._follow_message(is_shown=False)
        message.setMinimumWidth(0)  # so that a word too long for a line can be scrolled to
        message.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        holder = widget_of(column(message))
        # Asking Qt for its own viewport would make PySide6 set up every type of widget, which the start can spare.
        viewport = QWidget()
        self.setViewport(viewport)
        self.setWidget(holder)
        holder.setAutoFillBackground(False)
        viewport.setAutoFillBackground(False)
        message.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A scroll area watches its own widget too, which asks for a new layout whenever the text changes.
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        elif watched is self._message and event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._follow_message(is_shown=event.type() == QEvent.Type.ShowToParent)
        return super().eventFilter(watched, event)

    def _follow_message(self, *, is_shown: bool) -> None:
        self.setVisible(is_shown)

    def _take_height(self) -> None:
        self.setFixedHeight(self._wanted_height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self._wanted_height())

    def _wanted_height(self) -> int:
        width = self.width()
        least_width = self._message.minimumSizeHint().width()
        height = self._message.heightForWidth(max(width, least_width))
        if height < 0:  # there is no text
            return self._message.sizeHint().height()
        if least_width > width:
            height += self.horizontalScrollBar().sizeHint().height()
        return min(height, self._tallest)

    def fit(self) -> None:
        """Take the height of the text, and show a new text from its top."""
        self._take_height()
        if self._shown_text != self._message.text():
            self._shown_text = self._message.text()
            self.verticalScrollBar().setValue(0)
