"""The demo campaign: the bundled scenario, with its first turn's cards already entered."""

from pathlib import Path

from voevoda.bundled import bundled
from voevoda.campaign import Campaign, CardEntered
from voevoda.exchange.orders import Source, read_orders
from voevoda.exchange.scenario import read_scenario
from voevoda.game.refusal import RefusalError, make_folder

SCENARIO = bundled("resources", "demo", "scenario.toml")
ORDERS = bundled("resources", "demo", "orders.txt")


def make_demo(path: Path) -> Campaign:
    make_folder(path.parent)
    campaign = Campaign.create(path, *read_scenario(SCENARIO))
    campaign.record(
        [CardEntered(line.text, line.card) for line in read_orders(campaign.game, [Source.of(ORDERS)]).lines]
    )
    return campaign


def is_untouched(path: Path) -> bool:
    try:
        with Campaign(path) as campaign:
            draft = campaign.draft
            return campaign.turn == 1 and len(draft.acts) == 1 and not campaign.log.branches()
    except RefusalError:
        return False
