"""Describes deeds, which are what is done between turns."""

from typing import assert_never

from msgspec import UnsetType

from voevoda.base.factions import Stance
from voevoda.base.language import Name, _
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed, changes_in
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.text.names import Names, comma_list


def stance_name(stance: Stance) -> str:
    """Return the word for how two factions stand to each other."""
    return {"war": _("war"), "peace": _("peace"), "alliance": _("alliance")}[stance]


def standing_order_name(kind: str) -> str:
    """Return the words for a kind of standing order."""
    return {"hold": _("hold its ground"), "patrol": _("patrol a route"), "raid": _("raid the nearest enterprise")}[kind]


def describe_standing_order(order: StandingOrder | None) -> str:
    """Return a wild unit's standing order in words, with its route."""
    if order is None:
        return _("no standing order")
    return f"{standing_order_name(order.kind)} {comma_list(order.route)}".strip()


def describe_deed(deed: Deed, names: Names) -> str:
    """Return a deed in words. It gives the master's reason, so it is for the master alone."""
    if isinstance(deed, deeds.BaseFactionDeed):
        text = f"{names.account(*deed.account)}: {_describe_dealing(deed, names)}"
    elif isinstance(deed, deeds.AbilityDeed):
        text = _describe_ability_deed(deed, names)
    elif isinstance(deed, deeds.PersonDeed):
        text = _describe_person_deed(deed, names)
    else:
        text = _describe_deed_by_hand(deed, names)
    notes = []
    if deed.at_table:
        notes.append(_("paid at the table"))
    if deed.waived:
        notes.append(_("limits overridden"))
    if deed.reason:
        notes.append(_("reason: {reason}", reason=deed.reason))
    return f"{text} ({'; '.join(notes)})" if notes else text


def _describe_dealing(deed: deeds.FactionDeed, names: Names) -> str:
    """Describe what a faction buys, gives up or hands to another."""
    match deed:
        case deeds.Raise():
            return _describe_new_unit(deed, names)
        case deeds.Upgrade():
            return _("{unit} is strengthened", unit=deed.unit)
        case deeds.Build():
            return _("built in {county}: {name}", county=deed.county, name=names.enterprise(deed.name, deed.kind))
        case deeds.Research():
            return _("researched: {name}", name=names.technology(deed.technology))
        case deeds.MakeCard():
            return _("new card #{serial} ({name})", serial=deed.serial, name=names.operation(deed.operation))
        case deeds.Disband():
            return _("{unit} is disbanded", unit=deed.unit)
        case deeds.SetOwner():
            return _("the owner of {unit} is now: {owner}", unit=deed.unit, owner=deed.owner or _("no owner"))
        case deeds.SetCardOwner():
            return _("the owner of {unit} is now: {owner}", unit=f"#{deed.serial}", owner=deed.owner or _("no owner"))
        case deeds.SetEnterpriseOwner():
            enterprise = f"{deed.name} ({deed.county})"
            return _("the owner of {unit} is now: {owner}", unit=enterprise, owner=deed.owner or _("no owner"))
        case deeds.Pay():
            return _describe_gift(names.goods(deed.amount), deed.to, names)
        case deeds.Trade():
            return _describe_trade(deed, names)
        case deeds.PassCard():
            return _with_owner(_describe_gift(f"#{deed.serial}", deed.to, names), deed.owner)
        case deeds.PassUnit():
            return _with_owner(_describe_gift(deed.unit, deed.to, names), deed.owner)
        case deeds.PassCounty():
            return _describe_gift(names.sector(deed.county), deed.to, names)


def _describe_new_unit(deed: deeds.Raise | deeds.PlaceUnit, names: Names) -> str:
    text = _("new unit {unit}, {kind}, in {sector}", unit=deed.code, kind=names.kind(deed.kind), sector=deed.at)
    return _with_owner(text, deed.owner)


def _with_owner(text: str, owner: Name | UnsetType) -> str:
    """Add the owner that a deed gives to a thing, if it gives any."""
    return f"{text}; " + _("owner: {owner}", owner=owner) if owner else text


def _describe_trade(deed: deeds.Trade, names: Names) -> str:
    other = names.account(deed.to, deed.to_person)
    gives = names.goods(deed.gives)
    takes = names.goods(deed.takes)
    if not deed.takes:
        return _("{what} passes to: {faction}", what=gives, faction=other)
    if not deed.gives:
        return _("{what} comes from: {giver}", what=takes, giver=other)
    return _("a trade with {other}: gives {gives}; gets {takes}", other=other, gives=gives, takes=takes)


def _describe_gift(gift: str, receiver: str, names: Names) -> str:
    return _("{what} passes to: {faction}", what=gift, faction=names.faction(receiver))


def _describe_deed_by_hand(deed: deeds.MasterDeed, names: Names) -> str:
    """Describe a change that the master makes to the world directly."""
    match deed:
        case deeds.PlaceUnit():
            return f"{names.faction(deed.faction)}: {_describe_new_unit(deed, names)}"
        case deeds.ChangeUnit() | deeds.ChangeCounty():
            return _describe_changes(deed, names)
        case deeds.RemoveUnit():
            return _("{unit} is taken out of the game", unit=deed.code)
        case deeds.PutEnterprise():
            return _describe_put_enterprise(deed, names)
        case deeds.RemoveEnterprise():
            return f"{deed.county}: " + _("{unit} is taken out of the game", unit=deed.name)
        case deeds.PutCard():
            state = _("no longer in hand") if deed.spent else _("unspent")
            card = f"#{deed.serial} ({names.operation(deed.operation)}), {state}"
            return _with_owner(f"{names.faction(deed.faction)}: {card}", deed.owner)
        case deeds.Grant():
            purse = _("Purse") if deed.person else _("Treasury")
            amount = names.goods({deed.resource: deed.amount}, signed=True)
            return f"{names.account(deed.faction, deed.person)}: {purse.lower()} {amount}"
        case deeds.SetTechnology():
            sign = "+" if deed.known else "−"
            return f"{names.faction(deed.faction)}: {sign} {names.technology(deed.technology)}"
        case deeds.PutFaction():
            return _("a new faction, or a new look: {name}", name=deed.look.name)
        case deeds.Retire():
            return _("{faction} leaves the game", faction=names.faction(deed.faction))
        case deeds.Treaty():
            pact = f"{names.side((deed.one, deed.other))}: {stance_name(deed.stance)}"
            return _("{pact}, from the next turn", pact=pact) if deed.next_turn else pact
        case deeds.SetRules():
            return _("a change of house rules")
        case deeds.SetStanding():
            return f"{deed.unit}: {describe_standing_order(deed.order)}"
        case deeds.SendMessage():
            receiver = names.faction(deed.to) if deed.to else _("For everyone")
            return _("a message ({to}): {text}", to=receiver, text=deed.text)
        case _:
            assert_never(deed)


def _describe_put_enterprise(deed: deeds.PutEnterprise, names: Names) -> str:
    parts = [f"{deed.county}: {names.enterprise(deed.name, deed.kind)}"]
    if isinstance(deed.owner, Name):
        parts.append(_("owner: {owner}", owner=deed.owner or _("no owner")))
    if isinstance(deed.income, int | dict):
        parts.append(_("income: {amount}", amount=names.goods(deed.income, signed=True)))
    elif deed.income is None:
        parts.append(_("the income of its kind"))
    return "; ".join(parts)


def _describe_person_deed(deed: deeds.PersonDeed, names: Names) -> str:
    if isinstance(deed, deeds.PutPerson):
        rank = _("a leader") if deed.leader else _("a person")
        return f"{names.faction(deed.faction)}: {rank} — {deed.name}"
    person = names.person(deed.person)
    match deed:
        case deeds.GoOver():
            text = _("{person} goes over to: {faction}", person=person, faction=names.faction(deed.to))
            things = comma_list([*deed.units, *(f"#{serial}" for serial in deed.cards), *deed.counties])
            return f"{text} ({things})" if things else text
        case deeds.Bequeath():
            heir = names.person(deed.heir) or _("the faction")
            return _("{person} leaves the game; the heir is {heir}", person=person, heir=heir)
        case deeds.MergePeople():
            return _("{person} and {other} are one person", person=person, other=names.person(deed.into))


def _describe_changes(deed: deeds.ChangeUnit | deeds.ChangeCounty, names: Names) -> str:
    labels = {
        "faction": _("Faction"),
        "kind": _("Kind"),
        "strength": _("Strength"),
        "at": _("Place"),
        "hidden": _("hidden"),
        "aboard": _("Aboard"),
        "name": _("Name"),
        "owner": _("Owner"),
        "holder": _("Holder"),
        "fort": _("Fort"),
        "ruler": _("Ruler"),
        "pillage_due": _("Pillage falls due in turn"),
    }
    changes = [
        f"{labels[field].lower()} → {_describe_value(field, value, names)}" for field, value in changes_in(deed).items()
    ]
    return f"{deed.code}: {comma_list(changes)}"


def _describe_value(field: str, value: object, names: Names) -> str:
    """Return the new value of a unit's or a county's field in words, or a dash if it is now empty."""
    match value:
        case bool():
            return _("yes") if value else _("no")
        case int():
            return str(value)
        case str() if field == "kind":
            return names.kind(value)
        case str() if field in ("faction", "holder"):
            return names.faction(value)
        case tuple():
            return comma_list(value) or "—"
    return str(value) if value else "—"


def _describe_ability_deed(deed: deeds.AbilityDeed, names: Names) -> str:
    match deed:
        case deeds.PutAbility():
            return _("the card “{name}” is written", name=deed.ability.name)
        case deeds.RemoveAbility():
            return _("the card “{name}” is taken out of the deck", name=deed.name)
        case deeds.GiveAbility():
            card = f"{names.faction(deed.faction)}: #{deed.serial} ({names.operation(deed.key)})"
            bonuses = [f"+{bonus}" for bonus in deed.bonuses]
            return comma_list([card, *deed.owners, *bonuses])
        case deeds.GrantEnergy():
            return f"{names.faction(deed.faction)}: {_('Energy').lower()} {deed.amount:+}"
        case deeds.PutItem():
            return f"{deed.code} ({deed.name}) → {deed.bearer or names.sector(deed.at)}"
        case deeds.RemoveItem():
            return _("{unit} is taken out of the game", unit=deed.code)
        case deeds.Dispel():
            return _("the effects of #{serial} are ended", serial=deed.serial)
