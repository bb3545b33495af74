"""The demo campaigns. Each is a bundled scenario with some turns played, and the next turn's cards entered."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.paths import bundled_path, user_data_folder
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered, HandedOver
from voevoda.war.rules.computer.styles import SENSIBLE

SCENARIO = bundled_path("resources", "demo", "scenario.toml")
ORDERS = bundled_path("resources", "demo", "orders.txt")
_LARGE_FOLDER = bundled_path("resources", "demo", "large")


class Demo(NamedTuple):
    """What a demo campaign is made of."""

    name: str  # of its file
    scenario: Path
    orders: tuple[Path, ...]  # for each turn from the first; all but the last are played


SMALL_DEMO = Demo("demo", SCENARIO, (ORDERS,))
LARGE_DEMO = Demo(
    "large-demo", _LARGE_FOLDER / "scenario.toml", tuple(_LARGE_FOLDER / f"turn-{turn}.txt" for turn in (1, 2, 3, 4))
)


def make_demo(path: Path, demo: Demo = SMALL_DEMO) -> Campaign:
    """Make a demo campaign in a new file, and return it open."""
    # Opening a copy that already exists has no need of the readers.
    from voevoda.war.files.orders import Source, read_orders
    from voevoda.war.files.scenario import read_scenario

    make_folder(path.parent)
    campaign = Campaign.create(path, *read_scenario(demo.scenario))
    try:
        for turn, orders in enumerate(progress.track(demo.orders), start=1):
            if turn > 1:
                campaign.commit()
            batch = read_orders(campaign.game, [Source.read(orders)])
            campaign.record([CardEntered(line.text, line.card) for line in batch.lines])
    except BaseException:
        campaign.close()
        raise
    return campaign


def open_unplayed_demo(demo: Demo = SMALL_DEMO) -> Campaign:
    """Open a copy of a demo in the program's own folder. A copy that has been played is left as it is."""
    number = 1
    while True:
        path = _folder_of_copies() / f"{demo.name}-{number}.voevoda"
        if not path.exists():
            return make_demo(path, demo)
        with suppress(RefusalError):
            campaign = Campaign(path)
            if _is_untouched(campaign, demo):
                return campaign
            campaign.close()
        number += 1


def is_copy_of_small_demo(path: Path) -> bool:
    """Return whether `open_unplayed_demo` made this file of the small demo."""
    return path.stem.startswith(f"{SMALL_DEMO.name}-") and path.parent.resolve() == _folder_of_copies().resolve()


def _folder_of_copies() -> Path:
    return user_data_folder() / "demo"


def make_lesson(learner: str) -> Campaign:
    """Make a fresh copy of the demo with no cards in it, in which the computer plays every faction but one."""
    from voevoda.war.files.scenario import read_scenario

    folder = _folder_of_copies()
    make_folder(folder)
    paths = (folder / f"against-computer-{number}.voevoda" for number in count(1))
    game, geometry = read_scenario(SCENARIO)
    campaign = Campaign.create(next(path for path in paths if not path.exists()), game, geometry)
    try:
        campaign.record([HandedOver({key: SENSIBLE for key in game.state.factions if key != learner}, learner)])
    except BaseException:
        campaign.close()
        raise
    return campaign


def _is_untouched(campaign: Campaign, demo: Demo) -> bool:
    """Return whether nothing has happened since the one act that entered the demo's last cards."""
    return campaign.turn == len(demo.orders) and len(campaign.draft.acts) == 1 and not campaign.log.branches()
