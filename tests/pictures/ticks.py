"""The pictures of tick cards."""

import numpy as np
from PIL import Image

from tests.pictures.studio import photo, side_by_side
from tests.scanning.pens import PENS, Hand
from tests.war.scanning.paper_cards import print_cards, save_photograph
from voevoda.war.campaign.demo import LARGE_DEMO


def _marked_cards(studio):
    """Return the large demo's path, and two of its cards with a tick in each phase."""
    path = studio.demo_file(LARGE_DEMO, committed=True)
    dice = np.random.default_rng(2)
    cards = list(print_cards(path, "--faction", "copper", "--lang", studio.language).values())[:2]
    for card in cards:
        hand = Hand(card.pixels, dice, PENS["blue pen"], sloppiness=0.5)
        for phase, row in ((1, 2), (2, -4)):
            hand.mark([rect for (number, _action), rect in card.boxes.items() if number == phase][row], "tick")
    return path, cards


def cards(studio):
    _path, marked = _marked_cards(studio)
    pictures = [Image.fromarray(card.pixels) for card in marked]
    return side_by_side([picture.reduce(2) for picture in pictures])


def doubt(studio):
    path, marked = _marked_cards(studio)
    dice = np.random.default_rng(3)
    Hand(marked[0].pixels, dice, PENS["blue pen"]).cross_out(list(marked[0].boxes.values())[4])
    master = studio.open(path)
    master.desk.take_files([save_photograph(studio.folder / "IMG_0412.jpg", marked, dice, (3000, 2250), 0.3)])
    master.settle()
    return photo(master)
