"""The demo campaign: the bundled scenario, with its first turn's cards already entered."""

from contextlib import suppress
from pathlib import Path

from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.paths import bundled_path, user_data_folder
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered

SCENARIO = bundled_path("resources", "demo", "scenario.toml")
ORDERS = bundled_path("resources", "demo", "orders.txt")


def make_demo(path: Path) -> Campaign:
    """Make the demo campaign in a new file, and return it open."""
    # Opening a copy that already exists has no need of the readers.
    from voevoda.war.files.orders import Source, read_orders
    from voevoda.war.files.scenario import read_scenario

    make_folder(path.parent)
    campaign = Campaign.create(path, *read_scenario(SCENARIO))
    batch = read_orders(campaign.game, [Source.read(ORDERS)])
    campaign.record([CardEntered(line.text, line.card) for line in batch.lines])
    return campaign


def open_unplayed_demo() -> Campaign:
    """Open a copy of the demo in the program's own folder. A copy that has been played is left as it is."""
    number = 1
    while True:
        path = user_data_folder() / "demo" / f"demo-{number}.voevoda"
        if not path.exists():
            return make_demo(path)
        with suppress(RefusalError):
            campaign = Campaign(path)
            if _is_untouched(campaign):
                return campaign
            campaign.close()
        number += 1


def _is_untouched(campaign: Campaign) -> bool:
    """Return whether nothing has happened but the one act that entered the demo's cards."""
    return campaign.turn == 1 and len(campaign.draft.acts) == 1 and not campaign.log.branches()
