"""A window with the picture of one tick card, for settling a dispute."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import column, label, shortcut
from voevoda.war.campaign.entries import Photo
from voevoda.war.campaign.photos import stored_picture
from voevoda.war.campaign.wording import describe_photo
from voevoda.war.ui.photos.picture_view import PictureView, image_of_webp
from voevoda.war.ui.session import WarSession


class PhotoWindow(QDialog):
    """Shows a picture until it is closed, or until the secrets go off."""

    def __init__(self, session: WarSession, photo: Photo, image: QImage, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle(_("The picture of a card"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.picture = PictureView()
        self.picture.show_image(image)
        self.setLayout(column(self.picture, label(describe_photo(photo), "faint"), margin=10))
        self.resize(scaled(680), scaled(530))
        session.changed.connect(self._close_unless_master_is_looking)
        shortcut(self, SECRETS_OFF, session.hide_secrets)

    def _close_unless_master_is_looking(self) -> None:
        if not self._session.audience.master:
            self.hide()  # a blocking task would turn `close` away
            self.deleteLater()


def show_photo(session: WarSession, photo: Photo, parent: QWidget) -> None:
    """Open a card's picture, if the master is looking."""
    if not session.audience.master:
        return
    try:
        image = image_of_webp(stored_picture(session.campaign.log.store, photo.picture))
    except RefusalError as refusal:
        session.notified.emit(str(refusal), "error")
    else:
        PhotoWindow(session, photo, image, parent).show()
