"""Works out the one act in which the computer buys and writes for some factions of a campaign."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.storage.entries import Stranded
from voevoda.war.campaign.acts import replay_acts
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, ComputerCleared, DeedDone, Edit
from voevoda.war.rules.computer.hand_in import hand_in
from voevoda.war.rules.computer.styles import Style
from voevoda.war.rules.model.cards import serials_on
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.dealings import units_raised
from voevoda.war.rules.visibility.reported_game import with_others_as_last_seen
from voevoda.war.rules.visibility.secrecy import faction_view, opening_report
from voevoda.war.rules.visibility.view import Report


def computer_act(draft: Draft, opening: Game, styles: Mapping[str, Style], secret: str) -> list[Edit]:
    """Return entries that replace all that the computer has entered for these factions. The turn began with `opening`.

    A faction whose style is an empty text is only cleared.
    """
    cleared = _clearing(draft, opening, styles)
    draft = Draft([*draft.acts, [cleared]])
    game = draft.apply_changes(opening)
    played = {serial for card in draft.cards.values() for serial in serials_on(card)}

    def report_for(faction: str) -> Report:
        report = _report_of_a_player(game, faction)
        hand = {serial: key for serial, key in report.operation_cards.items() if serial not in played}
        # One that has shopped in this turn is shown no money, or each new writing would spend what it had put by.
        purses = {} if faction in draft.computer_purchases else report.purses
        return replace(report, operation_cards=hand, purses=purses)

    reports = (report_for(faction) for faction in progress.track(list(styles)) if styles[faction])
    # Its codes are drawn in an order of their own, so that none is the code that an open form is offering.
    purchases, game, lines = hand_in(game, reports, styles, seed=secret, secret=f"{secret} computer")
    return [
        cleared,
        *(DeedDone(deed, computer_for=deed.faction) for deed in purchases),
        *(
            CardEntered(text, card, computer_for=game.faction_of(card.head))
            for text, card in lines
            if card.is_form or card.head not in draft.cards
        ),
    ]


def _clearing(draft: Draft, opening: Game, factions: Collection[str]) -> ComputerCleared:
    """Return the entry that clears these factions, but for the purchases on which someone's later entry depends."""

    def strands(cleared: ComputerCleared) -> bool:
        entries = (entry for act in replay_acts([*draft.acts, [cleared]], opening) for entry in act)
        return any(isinstance(entry, Stranded) and not isinstance(entry.edit, CardWithdrawn) for entry in entries)

    everything = ComputerCleared(tuple(factions))
    buyers = [faction for faction in factions if faction in draft.computer_purchases]
    if not buyers or not strands(everything):
        return everything
    kept = tuple(buyers)
    for buyer in buyers:
        others = tuple(faction for faction in kept if faction != buyer)
        if not strands(replace(everything, purchases_kept=others)):
            kept = others
    return replace(everything, purchases_kept=kept)


def _report_of_a_player(game: Game, faction: str) -> Report:
    """Return what a faction has now, and what the last papers have told it of the others."""
    report = opening_report(game, faction)
    if game.prelude is None:
        return report
    view = report.view
    opening = game.prelude.opening
    if game.state.turn > 1 and faction in opening.state.factions:  # the first turn's changes are the setting up
        view = with_others_as_last_seen(view, faction_view(opening, faction), faction)
    # Even in the first turn, or on a new map, no paper has told of the units that others have just bought.
    raised = units_raised(game.prelude)
    tokens = {code: token for code, token in view.tokens.items() if token.faction == faction or code not in raised}
    return replace(report, view=replace(view, tokens=tokens))
