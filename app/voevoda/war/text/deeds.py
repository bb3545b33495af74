"""Deeds, and the lines of a ledger, in words."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from voevoda.base.factions import Stance
from voevoda.base.language import _
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed, changes_in
from voevoda.war.rules.model.facts import LedgerLine, StandingOrder
from voevoda.war.text.names import Names, enterprise_name, kind_name, listed, priced_name


def stance_name(stance: Stance) -> str:
    return {"war": _("war"), "peace": _("peace"), "alliance": _("alliance")}[stance]


def standing_name(kind: str) -> str:
    return {"hold": _("hold its ground"), "patrol": _("patrol a route"), "raid": _("raid the nearest enterprise")}[kind]


def tell_standing(order: StandingOrder | None) -> str:
    return f"{standing_name(order.kind)} {listed(order.route)}".strip() if order else _("no standing order")


def ledger_rows(ledger: Sequence[LedgerLine], treasury: int, names: Names) -> Iterator[tuple[str, str, str]]:
    """A turn, what for, and the amount. They add up to the last."""
    yield "", _("Brought forward"), str(treasury - sum(line.amount for line in ledger))
    for line in ledger:
        amount = _("{amount} at the table", amount=f"{line.at_table:+}") if line.at_table else f"{line.amount:+}"
        yield str(line.turn), tell_line(line, names), amount
    yield "", _("Treasury"), str(treasury)


def tell_line(line: LedgerLine, names: Names) -> str:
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
            return f"{priced_name(line.kind)}: {names.technology(line.about)}"
    return f"{priced_name(line.kind)}: {line.about}"


def tell_deed(deed: Deed, names: Names) -> str:
    """For the master: it gives the reason."""
    if isinstance(deed, deeds.Dealing):
        told = f"{names.faction(deed.faction)}: {_dealing(deed, names)}"
    else:
        told = _with_abilities(deed, names) if isinstance(deed, deeds.WithAbilities) else _by_hand(deed, names)
    notes = [_("paid at the table")] * deed.at_table + [_("limits overridden")] * bool(deed.waived)
    notes += [_("reason: {reason}", reason=deed.reason)] * bool(deed.reason)
    return f"{told} ({'; '.join(notes)})" if notes else told


def _dealing(deed: deeds.AtCounter, names: Names) -> str:
    match deed:
        case deeds.Raise():
            return _("new unit {unit}, {kind}, in {sector}", unit=deed.code, kind=kind_name(deed.kind), sector=deed.at)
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
            gift = str(deed.amount)
        case deeds.PassCard():
            gift = f"#{deed.serial}"
        case deeds.PassUnit():
            gift = deed.unit
        case deeds.PassCounty():
            gift = names.sector(deed.county)
    return _("{what} passes to: {faction}", what=gift, faction=names.faction(deed.to))


def _changes(deed: deeds.ChangeUnit | deeds.ChangeCounty, names: Names) -> str:
    titles = {
        "faction": _("Faction"), "kind": _("Kind"), "strength": _("Strength"), "at": _("Place"), "hidden": _("hidden"),
        "aboard": _("Aboard"), "name": _("Name"), "owner": _("Owner"), "holder": _("Holder"), "fort": _("Fort"),
        "ruler": _("Ruler"), "pillage_due": _("Pillage falls due in turn"),
    }  # fmt: skip

    def shown(field: str, value: object) -> object:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, str) and field in ("faction", "holder", "kind"):
            return kind_name(value) if field == "kind" else names.faction(value)
        return value if value == 0 else (listed(value) if isinstance(value, tuple) else value) or "—"

    return f"{deed.code}: " + listed(
        f"{titles[key].lower()} → {shown(key, one)}" for key, one in changes_in(deed).items()
    )


def _by_hand(deed: deeds.ByHand, names: Names) -> str:
    match deed:
        case deeds.PlaceUnit():
            new = _("new unit {unit}, {kind}, in {sector}", unit=deed.code, kind=kind_name(deed.kind), sector=deed.at)
            return f"{names.faction(deed.faction)}: {new}"
        case deeds.ChangeUnit() | deeds.ChangeCounty():
            return _changes(deed, names)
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
            return f"{names.faction(deed.faction)}: {'+' if deed.known else '−'} {names.technology(deed.technology)}"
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
            return f"{deed.unit}: {tell_standing(deed.order)}"
        case deeds.SendMessage():
            to = names.faction(deed.to) if deed.to else _("For everyone")
            return _("a message ({to}): {text}", to=to, text=deed.text)
        case _:
            assert_never(deed)


def _with_abilities(deed: deeds.WithAbilities, names: Names) -> str:
    match deed:
        case deeds.PutAbility():
            return _("the card “{name}” is written", name=deed.ability.name)
        case deeds.RemoveAbility():
            return _("the card “{name}” is taken out of the deck", name=deed.name)
        case deeds.GiveAbility():
            card = f"{names.faction(deed.faction)}: #{deed.serial} ({names.operation(deed.key)})"
            return listed([card, *deed.owners, *(f"+{bonus}" for bonus in deed.bonuses)])
        case deeds.GrantEnergy():
            return f"{names.faction(deed.faction)}: {_('Energy').lower()} {deed.amount:+}"
        case deeds.PutItem():
            return f"{deed.code} ({deed.name}) → {deed.bearer or names.sector(deed.at)}"
        case deeds.RemoveItem():
            return _("{unit} is taken out of the game", unit=deed.code)
        case deeds.Dispel():
            return _("the effects of #{serial} are ended", serial=deed.serial)
