"""Describes deeds, which are what is done between turns, and the lines that they leave in a ledger."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from voevoda.base.factions import Stance
from voevoda.base.language import _
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed, changes_in
from voevoda.war.rules.model.facts import LedgerLine, StandingOrder
from voevoda.war.text.names import Names, comma_list, enterprise_name, kind_name, purchase_name


class LedgerRow(NamedTuple):
    """One row of a ledger of money or of energy, as it is shown."""

    turn: str  # empty in the first row and the last, which are balances
    entry: str
    amount: str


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


def ledger_rows(ledger: Sequence[LedgerLine], treasury: int, names: Names) -> Iterator[LedgerRow]:
    """Yield the rows of a faction's ledger. They add up to the last, which is its treasury."""
    brought_forward = treasury - sum(line.amount for line in ledger)
    yield LedgerRow("", _("Brought forward"), str(brought_forward))
    for line in ledger:
        amount = _("{amount} at the table", amount=f"{line.at_table:+}") if line.at_table else f"{line.amount:+}"
        yield LedgerRow(str(line.turn), _describe_ledger_line(line, names), amount)
    yield LedgerRow("", _("Treasury"), str(treasury))


def _describe_ledger_line(line: LedgerLine, names: Names) -> str:
    match line.kind:
        case "income":
            return _("income")
        case "grant":
            return _("by the master")
        case "sent":
            return _("paid to: {faction}", faction=names.faction(line.about))
        case "received":
            return _("received from: {faction}", faction=names.faction(line.about))
        case "research":
            return f"{purchase_name(line.kind)}: {names.technology(line.about)}"
    return f"{purchase_name(line.kind)}: {line.about}"


def describe_deed(deed: Deed, names: Names) -> str:
    """Return a deed in words. It gives the master's reason, so it is for the master alone."""
    if isinstance(deed, deeds.BaseFactionDeed):
        text = f"{names.faction(deed.faction)}: {_describe_dealing(deed, names)}"
    elif isinstance(deed, deeds.AbilityDeed):
        text = _describe_ability_deed(deed, names)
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
            return _describe_new_unit(deed)
        case deeds.Upgrade():
            return _("{unit} is strengthened", unit=deed.unit)
        case deeds.Build():
            return _("built in {county}: {name}", county=deed.county, name=enterprise_name(deed.name, deed.kind))
        case deeds.Research():
            return _("researched: {name}", name=names.technology(deed.technology))
        case deeds.MakeCard():
            return _("new card #{serial} ({name})", serial=deed.serial, name=names.operation(deed.operation))
        case deeds.Disband():
            return _("{unit} is disbanded", unit=deed.unit)
        case deeds.SetOwner():
            return _("the owner of {unit} is now: {owner}", unit=deed.unit, owner=deed.owner or "—")
        case deeds.Pay():
            return _describe_gift(str(deed.amount), deed.to, names)
        case deeds.PassCard():
            return _describe_gift(f"#{deed.serial}", deed.to, names)
        case deeds.PassUnit():
            return _describe_gift(deed.unit, deed.to, names)
        case deeds.PassCounty():
            return _describe_gift(names.sector(deed.county), deed.to, names)


def _describe_new_unit(deed: deeds.Raise | deeds.PlaceUnit) -> str:
    return _("new unit {unit}, {kind}, in {sector}", unit=deed.code, kind=kind_name(deed.kind), sector=deed.at)


def _describe_gift(gift: str, receiver: str, names: Names) -> str:
    return _("{what} passes to: {faction}", what=gift, faction=names.faction(receiver))


def _describe_deed_by_hand(deed: deeds.MasterDeed, names: Names) -> str:
    """Describe a change that the master makes to the world directly."""
    match deed:
        case deeds.PlaceUnit():
            return f"{names.faction(deed.faction)}: {_describe_new_unit(deed)}"
        case deeds.ChangeUnit() | deeds.ChangeCounty():
            return _describe_changes(deed, names)
        case deeds.RemoveUnit():
            return _("{unit} is taken out of the game", unit=deed.code)
        case deeds.PutEnterprise():
            return f"{deed.county}: {enterprise_name(deed.name, deed.kind)}"
        case deeds.RemoveEnterprise():
            return f"{deed.county}: " + _("{unit} is taken out of the game", unit=deed.name)
        case deeds.PutCard():
            state = _("no longer in hand") if deed.spent else _("unspent")
            return f"{names.faction(deed.faction)}: #{deed.serial} ({names.operation(deed.operation)}), {state}"
        case deeds.Grant():
            return f"{names.faction(deed.faction)}: {_('Treasury').lower()} {deed.amount:+}"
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
            return kind_name(value)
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
