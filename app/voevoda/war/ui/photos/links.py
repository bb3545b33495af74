"""The words and the link by which a list tells that a card was read from a picture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Styled
from voevoda.war.campaign.entries import Photo
from voevoda.war.ui.session import WarSession

ShowPhoto = Callable[[Photo], None]


def photo_parts(photo: Photo, show: ShowPhoto) -> list[Part]:
    """Return what follows a card in a line: how it came in, and a link to its picture."""
    from voevoda.war.campaign.wording import describe_photo  # the start does without

    return [Styled(f" · {describe_photo(photo)} · ", "faint"), Link(_("photo"), partial(show, photo))]


def photo_opener(session: WarSession, parent: QWidget) -> ShowPhoto:
    """Return the function that shows a card's picture in a window of its own."""

    def show(photo: Photo) -> None:
        from voevoda.war.ui.photos.photo_window import show_photo

        show_photo(session, photo, parent)

    return show
