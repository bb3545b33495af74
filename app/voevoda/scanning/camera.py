"""Takes frames from a camera, or from a recording of one."""

from pathlib import Path

import cv2

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.scanning.form import Pixels

_WANTED_SIZE = (1920, 1080)  # a camera gives the nearest that it has


class Camera:
    """One of the computer's cameras, counted from 0, or a video file. It must be used by one thread at a time."""

    def __init__(self, source: int | Path) -> None:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # its complaints are for programmers
        self._capture = cv2.VideoCapture(str(source)) if isinstance(source, Path) else cv2.VideoCapture(source)
        if not self._capture.isOpened():
            raise RefusalError(
                _("The camera does not answer. Connect it, let this program use it, and close any other that does.")
            )
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # or the picture lags behind the hand

    def next_frame(self) -> Pixels:
        """Return the next frame in RGB. A camera that has stopped is refused."""
        is_read, frame = self._capture.read()
        if not is_read:
            raise RefusalError(_("The camera has stopped."))
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)

    def close(self) -> None:
        self._capture.release()
