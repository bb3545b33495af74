"""What every picture of the manual is taken with: a window in one language, and a folder for its files."""

import time

from PIL import Image, ImageQt

from tests.master import Master
from voevoda.war.campaign.demo import SMALL_DEMO, make_demo

SECONDS_TO_REST = 0.8  # for tokens to stop sliding, and for the map to be painted sharply


class Studio:
    """Opens windows for one picture, and closes them afterwards."""

    def __init__(self, folder, language):
        self.folder = folder
        self.language = language
        self._masters = []

    def say(self, english, russian):
        """Return whichever of two texts is in the picture's language."""
        return russian if self.language == "ru" else english

    def open(self, path=None, *, kind=Master):
        """Open a window, on this file or on the first screen, and return its master."""
        master = kind(language=self.language)
        self._masters.append(master)
        if path:
            master.window.open_file(path)
        rest(master)
        return master

    def demo_file(self, demo=SMALL_DEMO, *, committed=False):
        """Make a copy of a War demo, and return its path."""
        path = self.folder / "demo.voevoda"
        with make_demo(path, demo) as campaign:
            if committed:
                campaign.commit()
        return path

    def close(self):
        for master in self._masters:
            master.close()


def rest(master):
    """Let the window run until all that moves has stopped."""
    end = time.monotonic() + SECONDS_TO_REST
    while time.monotonic() < end:
        time.sleep(0.005)
        master.settle()


def photo(master, widget=None):
    """Return a picture of a widget, or else of the whole window."""
    rest(master)
    return ImageQt.fromqpixmap((widget or master.window).grab()).convert("RGB")


def side_by_side(pictures, across=None, gap=8):
    """Return one picture with these in rows, on grey."""
    across = across or len(pictures)
    rows = -(-len(pictures) // across)
    width = max(picture.width for picture in pictures) + gap
    height = max(picture.height for picture in pictures) + gap
    sheet = Image.new("RGB", (across * width + gap, rows * height + gap), "#8a8a8a")
    for number, picture in enumerate(pictures):
        row, column = divmod(number, across)
        sheet.paste(picture, (gap + column * width, gap + row * height))
    return sheet
