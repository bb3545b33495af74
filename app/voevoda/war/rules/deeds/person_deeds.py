"""Carries out the master's changes to people: new ones, new names, going over, inheritance and merging (L1, L5)."""

from collections.abc import Collection, Iterable
from typing import assert_never

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.factions import is_faction_id
from voevoda.base.language import Name, _
from voevoda.war.rules.deeds.payments import change_purse
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.belongings import Belongings, belongings_of
from voevoda.war.rules.model.goods import negated
from voevoda.war.rules.model.people import NO_NAME, Account, Person


def apply_person_deed(transaction: Transaction, deed: deeds.PersonDeed) -> None:
    """Carry out one of the master's changes to people."""
    match deed:
        case deeds.PutPerson():
            _put_person(transaction, deed)
        case deeds.GoOver():
            _go_over(transaction, deed)
        case deeds.Bequeath():
            _bequeath(transaction, deed.person, deed.heir)
        case deeds.MergePeople():
            was_leader = transaction.person(deed.person).leader
            kept = transaction.person(deed.into)
            _bequeath(transaction, deed.person, deed.into)
            transaction.put_person(deed.into, replace(kept, leader=kept.leader or was_leader))
        case _:
            assert_never(deed)


def _put_person(transaction: Transaction, deed: deeds.PutPerson) -> None:
    transaction.check_faction(deed.faction)
    if not deed.name:
        raise RefusalError(_("A person needs a name."))
    _check_name_is_free(transaction, deed.id, deed.name, deed.faction)
    if deed.id not in transaction.state.people:
        if not is_faction_id(deed.id) or transaction.index.enrolment.is_id_taken(deed.id):
            raise RefusalError(_("A person's id is up to 40 letters, digits and hyphens, and unlike any other."))
    else:
        old = transaction.person(deed.id)
        if old.faction != deed.faction:
            raise RefusalError(_("{name} can change faction only by going over.", name=old.name))
        if old.name != deed.name:
            _rename(transaction, deed.id, replace(old, name=deed.name))
    transaction.put_person(deed.id, Person(deed.name, deed.faction, deed.leader))


def _check_name_is_free(transaction: Transaction, key: str, name: Name, faction: str) -> None:
    roll = transaction.index.enrolment.roll
    for spelling in name.spellings:
        if roll.owner(faction, Name(spelling)) not in ("", key):
            raise RefusalError(_("That faction already has a person called “{name}”.", name=spelling))


def _rename(transaction: Transaction, key: str, renamed: Person) -> None:
    things = belongings_of(transaction.game_now(), key)
    old = transaction.person(key)
    transaction.put_person(key, renamed)
    _hand_over(transaction, old, things, renamed.name)


def _hand_over(transaction: Transaction, former: Person, things: Belongings, owner: Name) -> None:
    """Write another name, or none, on all of a person's things."""
    state = transaction.state
    for code in things.units:
        transaction.put_unit(replace(state.units[code], owner=owner))
    for serial in things.cards:
        transaction.put_card(serial, replace(state.cards[serial], owner=owner))
    for county, enterprise_id in things.enterprises:
        enterprise = transaction.enterprise(county, enterprise_id)
        assert enterprise is not None
        transaction.put_enterprise(county, replace(enterprise, owner=owner))
    for county in things.counties:
        transaction.change_county(county, ruler=owner)
    if state.shelf:
        shelved = {
            serial: replace(card, owner=owner) if (card.faction, card.owner) == (former.faction, former.name) else card
            for serial, card in state.shelf.cards.items()
        }
        state.shelf = replace(state.shelf, cards=shelved)


def _bequeath(transaction: Transaction, key: str, heir: str) -> None:
    """Hand a person's things and purse to another of the same faction, or to the faction. The person is then gone."""
    person = transaction.person(key)
    if heir == key:
        raise RefusalError(_("Choose two different people."))
    if heir and transaction.person(heir).faction != person.faction:
        raise RefusalError(_("The two are of different factions. One of them must go over first."))
    _hand_over(transaction, person, belongings_of(transaction.game_now(), key), transaction.name_of(heir))

    # A purse that has been lying unused goes to the heir's own too, and never into the treasury by the way.
    purse = Account(person.faction, key)
    goods = transaction.state.purse(purse).goods
    if goods and not transaction.rules.settings.treasuries:
        raise RefusalError(_("The purse of {name} is not empty. Switch treasuries on first.", name=person.name))
    if goods:
        change_purse(transaction, purse, "sent", negated(goods), person.faction, name=transaction.name_of(heir))
        change_purse(transaction, Account(person.faction, heir), "inherited", goods, name=person.name)
    transaction.put_person(key, replace(person, leader=False, gone=True))


def _go_over(transaction: Transaction, deed: deeds.GoOver) -> None:
    """Move a person and the ticked things to another faction. What is left behind is the old faction's own."""
    state = transaction.state
    person = transaction.person(deed.person)
    transaction.check_faction(deed.to)
    if deed.to == person.faction:
        raise RefusalError(_("{name} is in that faction already.", name=person.name))
    _check_name_is_free(transaction, deed.person, person.name, deed.to)
    things = belongings_of(transaction.game_now(), deed.person)
    held_counties = [code for code in things.counties if state.counties[code].holder == person.faction]
    _check_own(person, deed.units, things.units)
    _check_own(person, deed.cards, things.cards)
    _check_own(person, deed.counties, held_counties)
    _check_ships_stay_whole(transaction, deed.units)

    _hand_over(transaction, person, things._replace(counties=held_counties), NO_NAME)
    transaction.put_person(deed.person, Person(person.name, deed.to))
    for code in deed.units:
        transaction.put_unit(replace(state.units[code], faction=deed.to))
    for serial in deed.cards:
        transaction.put_card(serial, replace(state.cards[serial], faction=deed.to))
    for code in deed.counties:
        transaction.change_county(code, holder=deed.to)
    # The other enterprises of those counties have lost their owners (L3), but the person's own come along.
    enterprises = [(county, key) for county, key in things.enterprises if county in deed.counties]
    taken_along = Belongings(list(deed.units), list(deed.cards), enterprises, list(deed.counties))
    _hand_over(transaction, person, taken_along, person.name)


def _check_own(person: Person, ticked: Iterable[str], own: Collection[str]) -> None:
    for code in ticked:
        if code not in own:
            raise RefusalError(_("{thing} does not belong to {name}.", thing=excerpt(code), name=person.name))


def _check_ships_stay_whole(transaction: Transaction, units: Collection[str]) -> None:
    for fleet, passenger in transaction.index.passengers.items():
        if (fleet in units) != (passenger in units):
            raise RefusalError(
                _("{fleet} carries {unit}, so both go over or neither does.", fleet=fleet, unit=passenger)
            )
