"""Works out the entries of an act, which is one gesture of the master's: for new deeds, and for a replayed turn."""

from collections.abc import Iterable, Sequence

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.storage.entries import Stranded
from voevoda.war.campaign.entries import (
    CardEntered,
    CardWithdrawn,
    ComputerCleared,
    DeedDone,
    Edit,
    Entry,
    MapRedrawn,
    computer_faction_of,
)
from voevoda.war.campaign.references import missing_reference
from voevoda.war.rules.deeds.apply_deed import DeedSeries, apply_deeds
from voevoda.war.rules.deeds.redraw import redraw_game
from voevoda.war.rules.model.cards import Card, Play
from voevoda.war.rules.model.deeds import ChangeUnit, Deed, PassUnit, SetStanding
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.standing_orders import standing_card
from voevoda.war.rules.orders.writer import write_card


def act_for_deeds(game: Game, cards: Iterable[Card], deeds: Sequence[Deed]) -> list[Edit]:
    """Return the entries for the deeds, and for what they do to the cards that are in.

    A deed that cannot be done is refused.
    """
    after = apply_deeds(game, deeds)
    act: list[Edit] = [DeedDone(deed) for deed in deeds]
    for card in cards:
        if _has_lapsed(card, game, after):
            act.append(CardWithdrawn(card.head))
    for deed in deeds:
        if isinstance(deed, SetStanding):
            act += _standing_entries(after, deed.unit) or [CardWithdrawn(deed.unit)]
    return act


def _has_lapsed(card: Card, before: Game, after: Game) -> bool:
    """Return whether an operation that the card plays has been put away, or its unit is gone or has changed sides."""
    if any(isinstance(action, Play) and action.serial not in after.state.cards for action in card.actions):
        return True
    if card.is_form:
        return False
    unit = after.state.units.get(card.head)
    return unit is None or unit.faction != before.faction_of(card.head)


def _standing_entries(game: Game, unit: str) -> list[Edit]:
    """Return the entry for the card that a unit's standing order writes, or nothing if it writes none."""
    card = standing_card(game, unit)
    return [CardEntered(write_card(card), card, standing=True)] if card else []


def acts_in_force(acts: Iterable[Sequence[Edit]]) -> list[list[Edit]]:
    """Return the acts without those of the computer's cards and purchases that a later entry has cleared."""
    without_cards: set[str] = set()
    without_purchases: set[str] = set()
    latest_first = []
    for act in reversed(list(acts)):
        kept = []
        for edit in reversed(act):
            if isinstance(edit, ComputerCleared):
                without_cards.update(edit.factions)
                without_purchases.update(set(edit.factions).difference(edit.purchases_kept))
            cleared = without_purchases if isinstance(edit, DeedDone) else without_cards
            if computer_faction_of(edit) not in cleared:
                kept.append(edit)
        latest_first.append(kept[::-1])
    return [act for act in reversed(latest_first) if act]


def replay_acts(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
    """Return the same acts for a turn that now begins with this game.

    Standing orders write their cards afresh. An edit that no longer applies is kept as stranded. A ruling that merely
    goes unused stays as it is, since the engine itself reports it.
    """
    acts = acts_in_force(acts)
    replayed_acts = [_new_standing_entries(acts, game)]
    series = DeedSeries(game)
    for act in acts:
        entries: list[Entry] = []
        for edit in act:
            if isinstance(edit, CardEntered) and edit.standing:
                entries += _standing_entries(series.look(), edit.card.head)
            elif isinstance(edit, DeedDone):
                entries.append(_stranded_if_refused(series, edit))
            elif not isinstance(edit, MapRedrawn):
                entries.append(edit)
            elif edit.change.base == series.look().board.edition:
                entries.append(edit)
                series = DeedSeries(redraw_game(series.result(), edit.change))
            else:
                # The rest of the act only fitted the cards and rulings to that map, so they stand as they were.
                entries.append(Stranded(edit))
                break
        replayed_acts.append(entries)
    # The cards are played after all of the turn's changes, so it is the final game that must have what they name.
    game = series.result()
    return [[_stranded_if_dangling(entry, game) for entry in act] for act in replayed_acts if act]


def first_to_depend_on(place: int, acts: Sequence[Sequence[Edit]], game: Game) -> Edit | None:
    """Return the first later edit that could not stand without the act at this place. The turn began with this game."""
    later = [edit for act in acts[place + 1 :] for edit in act]
    if not later or not any(isinstance(edit, DeedDone | MapRedrawn | ComputerCleared) for edit in acts[place]):
        return None
    replayed = replay_acts([*acts[:place], *acts[place + 1 :]], game)
    stranded = [entry.edit for act in replayed for entry in act if isinstance(entry, Stranded)]
    # A card that was written for a unit's new faction must not stay on it when the unit goes back.
    handed_over = {unit for edit in acts[place] if isinstance(edit, DeedDone) and (unit := _unit_moved_by(edit.deed))}
    for edit in later:
        if edit in stranded or (isinstance(edit, CardEntered) and edit.card.head in handed_over):
            return edit
    return None


def _unit_moved_by(deed: Deed) -> str | None:
    """Return the unit that a deed gives to another faction, if it gives any."""
    match deed:
        case PassUnit():
            return deed.unit
        case ChangeUnit(faction=str()):
            return deed.code
    return None


def _new_standing_entries(acts: Sequence[Sequence[Edit]], game: Game) -> list[Entry]:
    """Return the entries for those standing orders that have written no card in these acts."""
    written = {edit.card.head for act in acts for edit in act if isinstance(edit, CardEntered) and edit.standing}
    entries: list[Entry] = []
    for unit in in_code_order(game.state.standing.keys() - written):
        entries += _standing_entries(game, unit)
    return entries


def _stranded_if_refused(series: DeedSeries, edit: DeedDone) -> Entry:
    """Do a deed and return its entry, which is a stranded one if the deed cannot be done."""
    try:
        series.do(edit.deed)
    except RefusalError:
        return Stranded(edit)
    return edit


def _stranded_if_dangling(entry: Entry, game: Game) -> Entry:
    if isinstance(entry, Edit) and missing_reference(game, entry):
        return Stranded(entry)
    return entry
