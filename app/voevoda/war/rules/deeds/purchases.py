"""Purchases and gifts (section E). A refusal names only what the faction itself may know."""

from typing import assert_never

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.rules.deeds.transaction import Books
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.rules import KEPT_BY, RECONNAISSANCE, UnitKind
from voevoda.war.rules.model.state import Game, OperationCard, Unit
from voevoda.war.rules.turn.economy import room_in, works_of


def places_for(game: Game, faction: str, kind: UnitKind) -> list[str]:
    """Where a new unit may appear."""
    state, board = game.state, game.board
    if kind not in KEPT_BY:
        return [code for code, county in state.counties.items() if county.holder == faction]
    counties = dict.fromkeys(one.county for one in works_of(state, faction, KEPT_BY[kind], working=True))
    if kind != "fleet":
        return list(counties)
    return [code for code in board.sectors if board.is_sea(code) and not board.neighbours[code].isdisjoint(counties)]


def serve(books: Books, deed: deeds.AtCounter) -> None:
    faction, prices = books.faction(deed.faction), books.rules.prices

    def charge(kind: str, price: int, about: str) -> None:
        books.charge(faction, kind, price, about, at_table=deed.at_table)

    match deed:
        case deeds.Raise():
            _raise(books, deed)
            charge(deed.kind, prices[deed.kind], deed.code)
        case deeds.Upgrade():
            _upgrade(books, books.unit(deed.unit, faction))
            charge("upgrade", prices["upgrade"], deed.unit)
        case deeds.Build():
            is_foreign = books.county(deed.county).holder != faction
            if is_foreign:  # not a limit, since its enterprises are another's secret
                raise RefusalError(_("{county} is not the faction's own.", county=deed.county))
            books.put_enterprise(deed.county, Enterprise(deed.id, deed.name, deed.kind))
            charge(deed.kind, prices[deed.kind], deed.county)
        case deeds.Research():
            if deed.technology in books.state.estates[faction].technologies:
                raise RefusalError(_("The faction knows that already."))
            if deed.technology not in books.rules.researchable:
                raise RefusalError(_("There is no technology “{typed}”.", typed=excerpt(deed.technology)))
            teach(books, faction, deed.technology, known=True)
            charge("research", books.rules.researchable[deed.technology], deed.technology)
        case deeds.MakeCard():
            _make_card(books, deed)
            charge("card", prices["card"], f"#{deed.serial}")
        case deeds.Disband():
            books.remove_unit(books.unit(deed.unit, faction).code)
        case deeds.SetOwner():
            books.put_unit(replace(books.unit(deed.unit, faction), owner=deed.owner))
        case _:
            _pass_on(books, deed)


def teach(books: Books, faction: str, technology: str, *, known: bool) -> None:
    estate = books.state.estates[faction]
    others = set(estate.technologies) - {technology}
    books.state.estates[faction] = replace(
        estate, technologies=tuple(sorted(others | {technology} if known else others))
    )


def _check_room(books: Books, faction: str, kind: UnitKind) -> None:
    if (building := KEPT_BY.get(kind)) is None:
        return
    used, room = room_in(books.state, books.rules, faction, building)
    if building == "barracks":
        cause = _("The places in barracks are all in use: {used} of {room}.", used=used, room=room)
        none = _("The faction has no barracks.")
    else:
        cause = _("The berths in shipyards are all in use: {used} of {room}.", used=used, room=room)
        none = _("The faction has no shipyard.")
    books.limit("room", used >= room, cause if room else none)


def _raise(books: Books, deed: deeds.Raise) -> None:
    _check_room(books, deed.faction, deed.kind)
    unschooled = deed.kind == "scouts" and RECONNAISSANCE not in books.state.estates[deed.faction].technologies
    books.limit("technology", unschooled, _("Scouts need the reconnaissance technology."))
    cause = {
        "barracks": _("{sector} has no working barracks of the faction's.", sector=deed.at),
        "shipyard": _("{sector} is not linked to a working shipyard of the faction's.", sector=deed.at),
    }.get(KEPT_BY.get(deed.kind, ""), _("{county} is not the faction's own.", county=deed.at))
    books.limit("place", deed.at not in places_for(books.before, deed.faction, deed.kind), cause)
    strength = books.rules.kinds[deed.kind].weakest
    books.add_unit(Unit(deed.code, deed.faction, deed.kind, strength, deed.at, name=deed.name, owner=deed.owner))


def _upgrade(books: Books, unit: Unit) -> None:
    strongest = books.rules.kinds[unit.kind].strongest
    if unit.kind not in ("army", "fleet"):
        raise RefusalError(_("Only an army or a fleet can be strengthened."))
    if unit.strength >= strongest:
        raise RefusalError(
            _("{unit} already has the greatest strength, {strength}.", unit=unit.code, strength=strongest)
        )
    unarmed = not works_of(books.state, unit.faction, "armoury", working=True)
    books.limit("armoury", unarmed, _("The faction has no working armoury."))
    books.put_unit(replace(unit, strength=unit.strength + 1))


def _make_card(books: Books, deed: deeds.MakeCard) -> None:
    state, name = books.state, books.rules.operations[books.operation(deed.operation)].name
    unknown = deed.operation not in state.estates[deed.faction].technologies
    books.limit("technology", unknown, _("The faction has not researched “{name}”.", name=name))
    working = works_of(state, deed.faction, "headquarters", working=True)
    able = [one for one in working if not one.enterprise.makes or deed.operation in one.enterprise.makes]
    most = books.rules.settings.cards_per_headquarters
    free = [one for one in able if one.enterprise.made_in(state.turn) < most]
    if free:
        # The one that can make the least else.
        county, chosen = min(free, key=lambda one: len(one.enterprise.makes or books.rules.operations))
        books.put_enterprise(county, replace(chosen, made=(state.turn, chosen.made_in(state.turn) + 1)))
    elif able:
        books.limits["headquarters"] = _("Every headquarters that can make it has done its work for this turn.")
    elif working:
        books.limits["headquarters"] = _("None of the faction's headquarters makes “{name}”.", name=name)
    else:
        books.limits["headquarters"] = _("The faction has no working headquarters.")
    books.add_card(deed.serial, OperationCard(deed.faction, deed.operation))


def _pass_on(books: Books, deed: deeds.Pay | deeds.PassCard | deeds.PassUnit | deeds.PassCounty) -> None:
    if books.faction(deed.to) == deed.faction:
        raise RefusalError(_("A faction cannot give to itself."))
    match deed:
        case deeds.Pay():
            if deed.amount < 1:
                raise RefusalError(_("The amount must be at least 1."))
            books.charge(deed.faction, "sent", deed.amount, deed.to, at_table=deed.at_table)
            books.enter(deed.to, "received", deed.amount, deed.faction, at_table=deed.at_table)
        case deeds.PassCard():
            card = books.state.cards.get(deed.serial)
            if card is None or card.faction != deed.faction or card.spent:
                raise RefusalError(_("The faction has no unspent card #{serial}.", serial=excerpt(deed.serial)))
            if card.owners:
                raise RefusalError(_("A card that is tied to its owners cannot be passed on."))
            books.state.cards[deed.serial] = replace(card, faction=deed.to)
        case deeds.PassUnit():
            unit = books.unit(deed.unit, deed.faction)
            if unit.aboard or unit.code in books.position.passengers:
                raise RefusalError(_("A passenger, or a fleet that carries one, cannot be passed on."))
            _check_room(books, deed.to, unit.kind)
            books.limit("room", "room" in books.limits, _("The other faction has no room for such a unit."))
            books.put_unit(replace(unit, faction=deed.to))
        case deeds.PassCounty():
            if books.county(deed.county).holder != deed.faction:
                raise RefusalError(_("{county} is not the faction's own.", county=deed.county))
            books.change_county(deed.county, holder=deed.to)
        case _:
            assert_never(deed)
