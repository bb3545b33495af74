"""The demo campaign: the bundled scenario, with its first turn's cards already entered."""

from itertools import count
from pathlib import Path

from voevoda.bundled import bundled
from voevoda.campaign.war import Campaign, CardEntered
from voevoda.game.home import home
from voevoda.game.refusal import RefusalError, make_folder

SCENARIO = bundled("resources", "demo", "scenario.toml")
ORDERS = bundled("resources", "demo", "orders.txt")


def make_demo(path: Path) -> Campaign:
    from voevoda.exchange.war.orders import Source, read_orders
    from voevoda.exchange.war.scenario import read_scenario

    make_folder(path.parent)
    campaign = Campaign.create(path, *read_scenario(SCENARIO))
    campaign.record(
        [CardEntered(line.text, line.card) for line in read_orders(campaign.game, [Source.of(ORDERS)]).lines]
    )
    return campaign


def fresh_demo() -> Path:
    """A copy in the program's own folder. One that has been played is kept."""
    paths = (home() / "demo" / f"demo-{number}.voevoda" for number in count(1))
    path = next(path for path in paths if not path.exists() or _is_untouched(path))
    if not path.exists():
        make_demo(path).close()
    return path


def _is_untouched(path: Path) -> bool:
    try:
        with Campaign(path) as campaign:
            draft = campaign.draft
            return campaign.turn == 1 and len(draft.acts) == 1 and not campaign.log.branches()
    except RefusalError:
        return False
