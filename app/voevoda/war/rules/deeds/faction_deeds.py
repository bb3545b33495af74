"""Carries out the deeds that a faction asks for: purchases and gifts (section E).

The faction's player may be looking at the screen, so a refusal names only what that faction may know.
"""

from typing import assert_never

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.rules.deeds.game_index import GameIndex, index_of
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.rules import KEPT_BY, RECONNAISSANCE, UnitKind
from voevoda.war.rules.model.state import Game, OperationCard, Unit
from voevoda.war.rules.turn.economy import HeldEnterprise


def places_for_new_unit(game: Game, faction: str, kind: UnitKind) -> list[str]:
    """Return the sectors in which a faction's new unit of this kind may appear (E1)."""
    return _places_for_new_unit(game, index_of(game), faction, kind)


def _places_for_new_unit(game: Game, index: GameIndex, faction: str, kind: UnitKind) -> list[str]:
    building = KEPT_BY.get(kind)
    if building is None:
        return [code for code, county in game.state.counties.items() if county.holder == faction]
    counties = index.counties_with_working(game, faction, building)
    if kind != "fleet":
        return counties
    board = game.board
    return [code for code in board.sectors if board.is_sea(code) and not board.neighbours[code].isdisjoint(counties)]


def apply_faction_deed(transaction: Transaction, deed: deeds.FactionDeed) -> None:
    """Carry out a deed that a faction asks for."""
    transaction.check_faction(deed.faction)
    match deed:
        case deeds.Raise():
            _raise_unit(transaction, deed)
        case deeds.Upgrade():
            _upgrade_unit(transaction, deed)
        case deeds.Build():
            _build(transaction, deed)
        case deeds.Research():
            _research(transaction, deed)
        case deeds.MakeCard():
            _make_card(transaction, deed)
        case deeds.Disband():
            unit = transaction.unit(deed.unit, of_faction=deed.faction)
            transaction.remove_unit(unit.code)
        case deeds.SetOwner():
            unit = transaction.unit(deed.unit, of_faction=deed.faction)
            transaction.put_unit(replace(unit, owner=deed.owner))
        case deeds.Pay():
            _pay(transaction, deed)
        case deeds.PassCard():
            _pass_card(transaction, deed)
        case deeds.PassUnit():
            _pass_unit(transaction, deed)
        case deeds.PassCounty():
            _pass_county(transaction, deed)
        case _:
            assert_never(deed)


# Purchases.


def _charge_list_price(transaction: Transaction, deed: deeds.BaseFactionDeed, price_key: str, about: str) -> None:
    """Charge the faction the price that the rules list under this key (E4)."""
    price = transaction.rules.prices[price_key]
    transaction.charge(deed.faction, price_key, price, about, at_table=deed.at_table)


def _raise_unit(transaction: Transaction, deed: deeds.Raise) -> None:
    """Raise a unit, at the least strength of its kind (E1)."""
    if problem := _problem_with_room(transaction, deed.faction, deed.kind):
        transaction.exceed_limit("room", problem)
    if deed.kind == "scouts" and RECONNAISSANCE not in transaction.state.estates[deed.faction].technologies:
        transaction.exceed_limit("technology", _("Scouts need the reconnaissance technology."))
    if deed.at not in _places_for_new_unit(transaction.game_now(), transaction.index, deed.faction, deed.kind):
        transaction.exceed_limit("place", _describe_wrong_place(deed.kind, deed.at))

    strength = transaction.rules.kinds[deed.kind].weakest
    transaction.add_unit(Unit(deed.code, deed.faction, deed.kind, strength, deed.at, name=deed.name, owner=deed.owner))
    _charge_list_price(transaction, deed, deed.kind, about=deed.code)


def _problem_with_room(transaction: Transaction, faction: str, kind: UnitKind) -> str | None:
    """Return why a faction's buildings cannot keep one more unit of this kind, or None if they can (E1)."""
    building = KEPT_BY.get(kind)
    if building is None:
        return None
    used, places = transaction.index.room(transaction.game_now(), faction, building)
    if used < places:
        return None
    if building == "barracks":
        if not places:
            return _("The faction has no barracks.")
        return _("The places in barracks are all in use: {used} of {room}.", used=used, room=places)
    if not places:
        return _("The faction has no shipyard.")
    return _("The berths in shipyards are all in use: {used} of {room}.", used=used, room=places)


def _describe_wrong_place(kind: UnitKind, sector: str) -> str:
    match KEPT_BY.get(kind):
        case "barracks":
            return _("{sector} has no working barracks of the faction's.", sector=sector)
        case "shipyard":
            return _("{sector} is not linked to a working shipyard of the faction's.", sector=sector)
    return _("{county} is not the faction's own.", county=sector)


def _upgrade_unit(transaction: Transaction, deed: deeds.Upgrade) -> None:
    """Raise the strength of an army or a fleet by 1 (E2)."""
    unit = transaction.unit(deed.unit, of_faction=deed.faction)
    if unit.kind not in ("army", "fleet"):
        raise RefusalError(_("Only an army or a fleet can be strengthened."))
    strongest = transaction.rules.kinds[unit.kind].strongest
    if unit.strength >= strongest:
        raise RefusalError(
            _("{unit} already has the greatest strength, {strength}.", unit=unit.code, strength=strongest)
        )
    if not transaction.index.counties_with_working(transaction.game_now(), deed.faction, "armoury"):
        transaction.exceed_limit("armoury", _("The faction has no working armoury."))
    transaction.put_unit(replace(unit, strength=unit.strength + 1))
    _charge_list_price(transaction, deed, "upgrade", about=deed.unit)


def _build(transaction: Transaction, deed: deeds.Build) -> None:
    # This is no limit that could be overridden, since the enterprises of another faction's county are its secret.
    _check_holder(transaction, deed.county, deed.faction)
    transaction.put_enterprise(deed.county, Enterprise(deed.id, deed.name, deed.kind))
    _charge_list_price(transaction, deed, deed.kind, about=deed.county)


def _check_holder(transaction: Transaction, county: str, faction: str) -> None:
    if transaction.county(county).holder != faction:
        raise RefusalError(_("{county} is not the faction's own.", county=county))


def _research(transaction: Transaction, deed: deeds.Research) -> None:
    if deed.technology in transaction.state.estates[deed.faction].technologies:
        raise RefusalError(_("The faction knows that already."))
    prices = transaction.rules.researchable
    if deed.technology not in prices:
        raise RefusalError(_("There is no technology “{typed}”.", typed=excerpt(deed.technology)))
    transaction.set_technology(deed.faction, deed.technology, known=True)
    transaction.charge(deed.faction, "research", prices[deed.technology], deed.technology, at_table=deed.at_table)


def _make_card(transaction: Transaction, deed: deeds.MakeCard) -> None:
    """Make an operation card of a kind that the faction has researched (E3)."""
    transaction.check_operation(deed.operation)
    if deed.operation not in transaction.state.estates[deed.faction].technologies:
        name = transaction.rules.operations[deed.operation].name
        transaction.exceed_limit("technology", _("The faction has not researched “{name}”.", name=name))
    _use_headquarters(transaction, deed.faction, deed.operation)
    transaction.add_card(deed.serial, OperationCard(deed.faction, deed.operation))
    _charge_list_price(transaction, deed, "card", about=f"#{deed.serial}")


def _use_headquarters(transaction: Transaction, faction: str, operation: str) -> None:
    """Count a card against one of the faction's headquarters, or note why none of them can make it (E3)."""
    rules = transaction.rules
    turn = transaction.state.turn
    working = [
        HeldEnterprise(county, enterprise)
        for county in transaction.index.counties_with_working(transaction.game_now(), faction, "headquarters")
        for enterprise in transaction.county(county).enterprises
        if enterprise.kind == "headquarters" and enterprise.idle_until < turn
    ]
    able = [held for held in working if not held.enterprise.makes or operation in held.enterprise.makes]
    free = [held for held in able if held.enterprise.cards_made_in(turn) < rules.settings.cards_per_headquarters]
    if free:
        # The one that can make the fewest operations is used, which leaves the most choice for later cards.
        county, headquarters = min(free, key=lambda held: len(held.enterprise.makes or rules.operations))
        cards_made = headquarters.cards_made_in(turn) + 1
        transaction.put_enterprise(county, replace(headquarters, made=(turn, cards_made)))
        return

    if able:
        problem = _("Every headquarters that can make it has done its work for this turn.")
    elif working:
        problem = _("None of the faction's headquarters makes “{name}”.", name=rules.operations[operation].name)
    else:
        problem = _("The faction has no working headquarters.")
    transaction.exceed_limit("headquarters", problem)


# Gifts.


def _check_recipient(transaction: Transaction, giver: str, recipient: str) -> None:
    transaction.check_faction(recipient)
    if recipient == giver:
        raise RefusalError(_("A faction cannot give to itself."))


def _pay(transaction: Transaction, deed: deeds.Pay) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    if deed.amount < 1:
        raise RefusalError(_("The amount must be at least 1."))
    transaction.charge(deed.faction, "sent", deed.amount, about=deed.to, at_table=deed.at_table)
    transaction.change_treasury(deed.to, "received", deed.amount, about=deed.faction, at_table=deed.at_table)


def _pass_card(transaction: Transaction, deed: deeds.PassCard) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    card = transaction.state.cards.get(deed.serial)
    if card is None or card.faction != deed.faction or card.spent:
        raise RefusalError(_("The faction has no unspent card #{serial}.", serial=excerpt(deed.serial)))
    if card.owners:
        raise RefusalError(_("A card that is tied to its owners cannot be passed on."))
    transaction.put_card(deed.serial, replace(card, faction=deed.to))


def _pass_unit(transaction: Transaction, deed: deeds.PassUnit) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    unit = transaction.unit(deed.unit, of_faction=deed.faction)
    if unit.aboard or unit.code in transaction.index.passengers:
        raise RefusalError(_("A passenger, or a fleet that carries one, cannot be passed on."))
    if _problem_with_room(transaction, deed.to, unit.kind):
        # The problem itself is not told, since it would give away the other faction's buildings.
        transaction.exceed_limit("room", _("The other faction has no room for such a unit."))
    transaction.put_unit(replace(unit, faction=deed.to))


def _pass_county(transaction: Transaction, deed: deeds.PassCounty) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    _check_holder(transaction, deed.county, deed.faction)
    transaction.change_county(deed.county, holder=deed.to)
