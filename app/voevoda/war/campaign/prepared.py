"""Brings a game through a turn's changes: its deeds, and edits to its map."""

from collections.abc import Iterable, Sequence

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.storage.entries import Stranded
from voevoda.war.campaign.draft import head_of, sectors_of
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, DeedDone, Edit, Entry, MapRedrawn, RulingMade
from voevoda.war.rules.deeds.apply_deed import perform
from voevoda.war.rules.deeds.redraw import redraw
from voevoda.war.rules.model.cards import Card, Play, faction_of_form, is_form
from voevoda.war.rules.model.deeds import Deed, SetStanding
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders import write_card
from voevoda.war.rules.orders.standing import standing_card


def standing_entry(game: Game, code: str) -> list[Edit]:
    card = standing_card(game, code)
    return [CardEntered(write_card(card), card, standing=True)] if card else []


def act_of(game: Game, cards: Iterable[Card], some: Sequence[Deed]) -> list[Edit]:
    """The deeds, with what they do to the cards that are in. One that cannot be done is refused."""
    after, act = game, list[Edit](map(DeedDone, some))
    for deed in some:
        after = perform(after, deed)
    for card in cards:
        unit = after.state.units.get(card.head)
        is_shelved = any(isinstance(one, Play) and one.serial not in after.state.cards for one in card.actions)
        if is_shelved or (not card.is_form and (unit is None or unit.faction != game.faction_of(card.head))):
            act.append(CardWithdrawn(card.head))
    for deed in some:
        if isinstance(deed, SetStanding):
            act += standing_entry(after, deed.unit) or [CardWithdrawn(deed.unit)]
    return act


def missing_from(game: Game, edit: Edit) -> str | None:
    """Something that a card or a ruling names, and the game does not have."""
    state, head = game.state, head_of(edit)
    named = sectors_of(edit.card) if isinstance(edit, CardEntered) else set()
    named |= sectors_of(edit.ruling) if isinstance(edit, RulingMade) else set()
    plays = [one for one in edit.card.actions if isinstance(one, Play)] if isinstance(edit, CardEntered) else []
    gone = in_code_order(named - game.board.sectors.keys()) + [
        f"#{p.serial}" for p in plays if p.serial not in state.cards
    ]
    is_there = head is None or (faction_of_form(head) in state.factions if is_form(head) else head in state.units)
    return next(iter(gone), None) if is_there else head


def replayed(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
    """The engine itself reports a ruling that it cannot use."""
    acts = list(acts)
    written = {edit.card.head for act in acts for edit in act if isinstance(edit, CardEntered) and edit.standing}
    unwritten = [
        edit for code in in_code_order(game.state.standing.keys() - written) for edit in standing_entry(game, code)
    ]
    done: list[list[Entry]] = [list(unwritten)]
    for act in acts:
        done.append([])
        for edit in act:
            if isinstance(edit, CardEntered) and edit.standing:
                done[-1] += standing_entry(game, edit.card.head)
            elif isinstance(edit, MapRedrawn | DeedDone):
                changed = _changed(game, edit)
                done[-1].append(edit if changed else Stranded(edit))
                game = changed or game
            else:
                done[-1].append(edit)
    return [
        [Stranded(one) if isinstance(one, Edit) and missing_from(game, one) else one for one in act]
        for act in done
        if act
    ]


def _changed(game: Game, edit: MapRedrawn | DeedDone) -> Game | None:
    if isinstance(edit, MapRedrawn):
        return redraw(game, edit.change) if edit.change.base == game.board.edition else None
    try:
        return perform(game, edit.deed)
    except RefusalError:
        return None
