"""Carries out the deeds that a faction, or one of its people, asks for: purchases, gifts and trade.

Whoever asks may be looking at the screen, so a refusal names only what they may know.
"""

from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.rules.deeds import purchases
from voevoda.war.rules.deeds.payments import change_purse, charge, check_resources, purse_behind
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.goods import COINS, goods_of, negated, shortfall
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import OperationCard


def apply_faction_deed(transaction: Transaction, deed: deeds.FactionDeed) -> None:
    """Carry out a deed that a faction or one of its people asks for."""
    transaction.check_account(deed.account)
    match deed:
        case deeds.Raise():
            purchases.raise_unit(transaction, deed)
        case deeds.Upgrade():
            purchases.upgrade_unit(transaction, deed)
        case deeds.Build():
            purchases.build(transaction, deed)
        case deeds.Research():
            purchases.research(transaction, deed)
        case deeds.MakeCard():
            purchases.make_card(transaction, deed)
        case deeds.Disband():
            unit = transaction.unit_known_to(deed.account, deed.unit)
            transaction.remove_unit(unit.code)
        case deeds.SetOwner():
            unit = transaction.unit_known_to(deed.account, deed.unit)
            transaction.put_unit(replace(unit, owner=deed.owner))
        case deeds.SetCardOwner():
            card = _unspent_card(transaction, deed.account, deed.serial)
            transaction.put_card(deed.serial, replace(card, owner=deed.owner))
        case deeds.SetEnterpriseOwner():
            _set_enterprise_owner(transaction, deed)
        case deeds.Pay():
            _pay(transaction, deed)
        case deeds.Trade():
            _trade(transaction, deed)
        case deeds.PassCard():
            _pass_card(transaction, deed)
        case deeds.PassUnit():
            _pass_unit(transaction, deed)
        case deeds.PassCounty():
            _pass_county(transaction, deed)
        case _:
            assert_never(deed)


def _unspent_card(transaction: Transaction, account: Account, serial: str) -> OperationCard:
    card = transaction.state.cards.get(serial)
    if card is None or card.spent or not transaction.is_known_to(account, card.faction, card.owner):
        raise RefusalError(_("The faction has no unspent card #{serial}.", serial=excerpt(serial)))
    return card


def _set_enterprise_owner(transaction: Transaction, deed: deeds.SetEnterpriseOwner) -> None:
    transaction.check_holder(deed.county, deed.faction)
    enterprise = transaction.enterprise(deed.county, deed.id)
    if enterprise is None or not transaction.is_known_to(deed.account, deed.faction, enterprise.owner):
        raise RefusalError(_("{county} has no enterprise “{name}”.", county=deed.county, name=deed.name))
    transaction.put_enterprise(deed.county, replace(enterprise, owner=deed.owner))


def _check_recipient(transaction: Transaction, giver: str, recipient: str) -> None:
    transaction.check_faction(recipient)
    if recipient == giver:
        raise RefusalError(_("A faction cannot give to itself."))


def _pay(transaction: Transaction, deed: deeds.Pay) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    if deed.amount < 1:
        raise RefusalError(_("The amount must be at least 1."))
    gift = deeds.Trade(deed.faction, deed.to, gives={COINS: deed.amount}, person=deed.person, at_table=deed.at_table)
    _trade(transaction, gift)


def _trade(transaction: Transaction, deed: deeds.Trade) -> None:
    """Exchange goods. Each side must have what it gives before it gets anything."""
    transaction.check_account(Account(deed.to, deed.to_person))
    own = purse_behind(transaction, deed.account)
    other = purse_behind(transaction, Account(deed.to, deed.to_person))
    gives = goods_of(deed.gives)
    takes = goods_of(deed.takes)
    check_resources(transaction, gives | takes)
    if own == other:
        raise RefusalError(_("A trade needs two different purses."))
    if not (gives or takes) or min([*gives.values(), *takes.values()]) < 1:
        raise RefusalError(_("The amount must be at least 1."))
    is_from_purses = transaction.rules.settings.treasuries and not deed.at_table
    if is_from_purses and shortfall(transaction.state.purse(other).goods, takes):
        # How much the other side has is its secret.
        raise RefusalError(_("The other side does not have that much."))

    own_name = transaction.name_of(own.person)
    other_name = transaction.name_of(other.person)
    at_table = deed.at_table
    if gives:
        charge(transaction, deed, "sent", gives, other.faction, name=other_name)
        change_purse(transaction, other, "received", gives, own.faction, name=own_name, at_table=at_table)
    if takes:
        change_purse(transaction, other, "sent", negated(takes), own.faction, name=own_name, at_table=at_table)
        change_purse(transaction, own, "received", takes, other.faction, name=other_name, at_table=at_table)


def _pass_card(transaction: Transaction, deed: deeds.PassCard) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    card = _unspent_card(transaction, deed.account, deed.serial)
    if card.owners:
        raise RefusalError(_("A card that is tied to its owners cannot be passed on."))
    transaction.put_card(deed.serial, replace(card, faction=deed.to, owner=deed.owner))


def _pass_unit(transaction: Transaction, deed: deeds.PassUnit) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    unit = transaction.unit_known_to(deed.account, deed.unit)
    if unit.aboard or unit.code in transaction.index.passengers:
        raise RefusalError(_("A passenger, or a fleet that carries one, cannot be passed on."))
    if purchases.problem_with_room(transaction, deed.to, transaction.rules.kinds[unit.kind]):
        # The problem itself is not told, since it would give away the other faction's buildings.
        transaction.exceed_limit("room", _("The other faction has no room for such a unit."))
    owner = unit.owner if deed.owner is UNSET else deed.owner
    transaction.put_unit(replace(unit, faction=deed.to, owner=owner))


def _pass_county(transaction: Transaction, deed: deeds.PassCounty) -> None:
    _check_recipient(transaction, deed.faction, deed.to)
    transaction.check_holder(deed.county, deed.faction)
    transaction.change_county(deed.county, holder=deed.to)
