"""Carries out the master's own changes to a game. They cost nothing and know no limits, but must be possible."""

from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction, Pact, check_faction_name, is_faction_id
from voevoda.base.language import _, fold_by_look
from voevoda.war.rules.deeds.ability_deeds import follow_abilities_switch
from voevoda.war.rules.deeds.payments import change_purse, check_resources, would_overdraw
from voevoda.war.rules.deeds.rules_in_use import conflicts_with_game
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import changes_in
from voevoda.war.rules.model.facts import Enterprise, Message
from voevoda.war.rules.model.goods import goods_of, taken_by
from voevoda.war.rules.model.people import NO_NAME, Account
from voevoda.war.rules.model.rule_problems import rule_problems
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Estate, OperationCard, Unit
from voevoda.war.rules.orders.standing_orders import patrol_circuit


def apply_master_deed(transaction: Transaction, deed: deeds.MasterDeed) -> None:
    """Carry out one of the master's own deeds."""
    match deed:
        case deeds.PlaceUnit():
            _place_unit(transaction, deed)
        case deeds.ChangeUnit():
            _change_unit(transaction, deed)
        case deeds.RemoveUnit():
            unit = transaction.unit(deed.code)
            transaction.remove_unit(unit.code)
        case deeds.SetStanding():
            _set_standing_order(transaction, deed)
        case deeds.ChangeCounty():
            _change_county(transaction, deed)
        case deeds.PutEnterprise():
            _put_enterprise(transaction, deed)
        case deeds.RemoveEnterprise():
            transaction.remove_enterprise(deed.county, deed.id)
        case deeds.PutCard():
            _put_card(transaction, deed)
        case deeds.Grant():
            _grant_money(transaction, deed)
        case deeds.SetTechnology():
            transaction.check_faction(deed.faction)
            transaction.set_technology(deed.faction, deed.technology, known=deed.known)
        case deeds.PutFaction():
            _put_faction(transaction, deed.look)
        case deeds.Retire():
            _retire_faction(transaction, deed.faction)
        case deeds.Treaty():
            _make_treaty(transaction, deed)
        case deeds.SendMessage():
            _send_message(transaction, deed)
        case deeds.SetRules():
            _set_rules(transaction, deed.rules)
        case _:
            assert_never(deed)


# Units.


def _place_unit(transaction: Transaction, deed: deeds.PlaceUnit) -> None:
    unit = Unit(
        code=deed.code,
        faction=deed.faction,
        kind=deed.kind,
        strength=deed.strength,
        at=transaction.unit(deed.aboard).at if deed.aboard else deed.at,
        hidden=deed.hidden,
        aboard=deed.aboard,
        name=deed.name,
        owner=deed.owner,
    )
    _check_strength(transaction, unit, is_unchanged=False)
    transaction.add_unit(unit)


def _change_unit(transaction: Transaction, deed: deeds.ChangeUnit) -> None:
    old = transaction.unit(deed.code)
    changes = changes_in(deed)
    if "at" in changes:
        # A passenger that is put somewhere else leaves its fleet.
        changes.setdefault("aboard", None)
    new = replace(old, **changes)
    if new.aboard:
        new = replace(new, at=transaction.unit(new.aboard).at)
    is_unchanged = new.strength == old.strength and new.kind == old.kind and new.faction == old.faction
    _check_strength(transaction, new, is_unchanged=is_unchanged)
    transaction.put_unit(new)


def _check_strength(transaction: Transaction, unit: Unit, *, is_unchanged: bool) -> None:
    """Refuse a strength that the unit's kind cannot have.

    A wild faction's unit may have any strength from 0 (F3). So may a unit whose strength, kind and faction are
    unchanged, since the house rules may have been different when it was made.
    """
    if is_unchanged:
        may_have_any = True
    else:
        transaction.check_faction(unit.faction)
        may_have_any = transaction.state.factions[unit.faction].wild
    kind = transaction.kind(unit.kind)
    if unit.strength >= 0 and (may_have_any or kind.weakest <= unit.strength <= kind.strongest):
        return
    raise RefusalError(
        _(
            "{unit}: its kind has a strength from {least} to {most}.",
            unit=unit.code,
            least=kind.weakest,
            most=kind.strongest,
        )
    )


def _set_standing_order(transaction: Transaction, deed: deeds.SetStanding) -> None:
    state = transaction.state
    unit = transaction.unit(deed.unit)
    if not state.factions[unit.faction].wild:
        raise RefusalError(_("Only a wild faction's unit takes a standing order."))
    state.standing.pop(unit.code, None)
    if deed.order:
        patrol_circuit(transaction.game_now(), unit, deed.order)  # This refuses a patrol that cannot be made.
        state.standing[unit.code] = replace(deed.order, since=state.turn)


# Counties.


def _change_county(transaction: Transaction, deed: deeds.ChangeCounty) -> None:
    if isinstance(deed.holder, str):
        transaction.check_faction(deed.holder)
    transaction.change_county(deed.code, **changes_in(deed))


def _put_enterprise(transaction: Transaction, deed: deeds.PutEnterprise) -> None:
    old = transaction.enterprise(deed.county, deed.id)
    makes = deed.makes if deed.kind == "headquarters" else ()
    for operation in makes:
        transaction.check_operation(operation)
    if old:
        new = replace(old, name=deed.name, kind=deed.kind, makes=tuple(makes))
    else:
        new = Enterprise(deed.id, deed.name, deed.kind, makes=tuple(makes))
    if deed.owner is not UNSET:
        new = replace(new, owner=deed.owner)
    if deed.income is not UNSET:
        check_resources(transaction, goods_of(deed.income or 0))
        new = replace(new, income=deed.income)
    transaction.put_enterprise(deed.county, new)


# Factions.


def _put_card(transaction: Transaction, deed: deeds.PutCard) -> None:
    transaction.check_faction(deed.faction)
    old = transaction.state.cards.get(deed.serial)
    owner = deed.owner
    if owner is UNSET:
        owner = old.owner if old and old.faction == deed.faction else NO_NAME
    if old and old.operation == deed.operation:
        # It may be an ability card, which keeps its owners and bonuses.
        transaction.put_card(deed.serial, replace(old, faction=deed.faction, spent=deed.spent, owner=owner))
        return
    transaction.check_operation(deed.operation)
    new = OperationCard(deed.faction, deed.operation, deed.spent, owner=owner)
    if old:
        transaction.put_card(deed.serial, new)
    else:
        transaction.add_card(deed.serial, new)


def _grant_money(transaction: Transaction, deed: deeds.Grant) -> None:
    if not transaction.rules.settings.treasuries:
        raise RefusalError(_("There are no treasuries: everything is paid at the table."))
    account = Account(deed.faction, deed.person)
    goods = {deed.resource: deed.amount}
    transaction.check_account(account)
    check_resources(transaction, goods)
    if deed.person and not transaction.rules.settings.purses:
        raise RefusalError(_("People have no purses in this campaign."))
    if would_overdraw(transaction, account, taken_by(goods)):
        held = {deed.resource: transaction.state.purse(account).goods.get(deed.resource, 0)}
        amount = transaction.rules.describe_goods(held)
        raise RefusalError(_("Nothing goes below zero, and there is only this: {amount}.", amount=amount))
    change_purse(transaction, account, "grant", goods)


def _put_faction(transaction: Transaction, faction: Faction) -> None:
    state = transaction.state
    has_look_alike = any(
        other != faction.id and fold_by_look(other) == fold_by_look(faction.id) for other in state.factions
    )
    if not is_faction_id(faction.id) or has_look_alike:
        raise RefusalError(_("A faction's id is up to 40 letters, digits and hyphens, and unlike any other."))
    old = state.factions.get(faction.id)
    if old is None or old.name != faction.name:
        check_faction_name(faction, state.factions.values())
    factions = state.factions | {faction.id: faction}
    state.factions = dict(sorted(factions.items()))
    state.estates.setdefault(faction.id, Estate())
    transaction.renew_enrolment()


def _retire_faction(transaction: Transaction, faction: str) -> None:
    """Take away all that a faction has. It keeps its name, since past turns and others' ledgers speak of it."""
    transaction.check_faction(faction)
    state = transaction.state

    units = [unit for unit in state.units.values() if unit.faction == faction]
    passengers_first = sorted(units, key=lambda unit: not unit.aboard)
    for unit in passengers_first:
        transaction.remove_unit(unit.code)

    for code, county in state.counties.items():
        if county.holder == faction:
            transaction.change_county(code, holder=None)
    for serial, card in state.cards.items():
        if card.faction == faction:
            transaction.position.spend_card(serial)
    for key, person in state.people.items():
        if person.faction == faction:
            state.people[key] = replace(person, gone=True)
    transaction.renew_enrolment()

    state.pacts = tuple(pact for pact in state.pacts if faction not in (pact.one, pact.other))
    state.peace = tuple(pair for pair in state.peace if faction not in pair)
    state.alliances = tuple(pair for pair in state.alliances if faction not in pair)
    state.factions = state.factions | {faction: replace(state.factions[faction], retired=True)}


def _make_treaty(transaction: Transaction, deed: deeds.Treaty) -> None:
    """Make a treaty, from now or from the next turn. It replaces any that the two factions had waiting (F2)."""
    state = transaction.state
    transaction.check_faction(deed.one)
    transaction.check_faction(deed.other)
    first, second = sorted((deed.one, deed.other))
    if first == second:
        raise RefusalError(_("A treaty names two different factions."))
    if state.factions[first].wild or state.factions[second].wild:
        raise RefusalError(_("A wild faction is everyone's enemy."))

    state.pacts = tuple(waiting for waiting in state.pacts if (waiting.one, waiting.other) != (first, second))
    pact = Pact(first, second, deed.stance)
    if not deed.next_turn:
        transaction.position.begin_pact(pact)
    elif transaction.game_now().stances.between(first, second) != deed.stance:
        state.pacts += (pact,)


def _send_message(transaction: Transaction, deed: deeds.SendMessage) -> None:
    if deed.to:
        transaction.check_faction(deed.to)
    transaction.messages.append(Message(transaction.state.turn, deed.to, deed.text))


# The house rules.


def _set_rules(transaction: Transaction, rules: Rules) -> None:
    if problems := list(rule_problems(rules)) or list(conflicts_with_game(transaction.game_now(), rules)):
        raise RefusalError(*dict.fromkeys(problem.cause for problem in problems))
    old_rules = transaction.rules
    # The deck stays as it is, because it has deeds of its own.
    transaction.rules = replace(rules, abilities=old_rules.abilities)
    follow_abilities_switch(transaction, were_on=old_rules.settings.abilities)
    # The capitals that had the usual fort get the new usual one.
    for code in transaction.board.capitals:
        if transaction.county(code).fort == old_rules.settings.capital_fort:
            transaction.change_county(code, fort=rules.settings.capital_fort)
