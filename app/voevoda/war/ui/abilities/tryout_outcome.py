"""What “Try it” finds: how the current turn would go with one more ability card played."""

from itertools import islice
from typing import NamedTuple

from msgspec.json import encode
from msgspec.structs import replace

from voevoda.base import progress
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.wording import describe_differences
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.state import State
from voevoda.war.rules.turn.tryout import try_card
from voevoda.war.rules.visibility.routes import routes_of
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names
from voevoda.war.text.turn_text import describe_turn
from voevoda.war.ui.map_view import MapDisplay

_MOST_LINES = 80


class TryoutOutcome(NamedTuple):
    """How the turn with the card differs from the turn without it."""

    new_steps: list[str]
    differences: list[str]  # between the two turns' ends
    picture: MapDisplay  # the end of the turn with the card, and the moves that are new


def run_tryout(campaign: Campaign, card: Ability, head: str, written: str) -> TryoutOutcome:
    """Play a card on a copy of the current turn. `head` is who plays it, and `written` is what follows its serial."""
    draft = campaign.draft
    usual_turn = campaign.preview()
    progress.report(0.4)
    tryout_turn = try_card(campaign.game, draft.cards.values(), draft.rulings, card, head, written)
    progress.report(0.8)

    names = Names(master_view(tryout_turn.before))
    usual_steps = {encode(step) for step in usual_turn.steps}
    new_steps = [step for step in tryout_turn.steps if encode(step) not in usual_steps]
    step_lines = dict.fromkeys(line.strip() for line in describe_turn(new_steps, names) if line)
    # The energy that the tryout is given is no outcome of the card.
    tryout_end = _with_energy_of(usual_turn.state, tryout_turn.state)
    return TryoutOutcome(
        new_steps=list(islice(step_lines, _MOST_LINES)),
        differences=list(islice(describe_differences(usual_turn.state, tryout_end, names), _MOST_LINES)),
        picture=MapDisplay(master_view(tryout_turn.after), tuple(routes_of(tryout_turn.before, new_steps))),
    )


def _with_energy_of(source: State, state: State) -> State:
    """Return the state with each faction's energy as it is in `source`."""
    estates = {key: replace(estate, energy=source.estates[key].energy) for key, estate in state.estates.items()}
    return replace(state, estates=estates)
