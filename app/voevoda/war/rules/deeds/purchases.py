"""Carries out what a faction, or one of its people, buys at the counter (section E).

The buyer may be looking at the screen, so a refusal names only what the buyer may know.
"""

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.rules.deeds.game_index import GameIndex, index_of
from voevoda.war.rules.deeds.payments import charge
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import goods_of
from voevoda.war.rules.model.kinds import Kind, UnitKind
from voevoda.war.rules.model.state import Game, OperationCard, Unit
from voevoda.war.rules.turn.economy import HeldEnterprise


def places_for_new_unit(game: Game, faction: str, kind: UnitKind) -> list[str]:
    """Return the sectors in which a faction's new unit of this kind may appear (E1).

    Those where it can still be raised in this turn come first (E9).
    """
    traits = game.rules.kinds[kind]
    index = index_of(game)
    places = _places_for_new_unit(game, index, faction, traits)
    if not traits.raised_at:
        return places
    return sorted(places, key=lambda place: not _free_raisers(game, index, faction, traits, place))


def _places_for_new_unit(game: Game, index: GameIndex, faction: str, kind: Kind) -> list[str]:
    if kind.raised_at:
        counties = index.counties_with_working(game, faction, kind.raised_at)
    else:
        counties = [code for code, county in game.state.counties.items() if county.holder == faction]
    if kind.travels != "sea":
        return counties
    board = game.board
    return [code for code in board.sectors if board.is_sea(code) and not board.neighbours[code].isdisjoint(counties)]


def _free_raisers(game: Game, index: GameIndex, faction: str, kind: Kind, place: str) -> list[str]:
    """Return the counties whose enterprises could still raise a unit of this kind in a sector, in this turn (E9)."""
    reach = game.board.neighbours[place] if kind.travels == "sea" else {place}
    counties = [code for code in index.counties_with_working(game, faction, kind.raised_at) if code in reach]
    most = game.rules.settings.raises_a_turn
    if not most:
        return counties
    return [
        code
        for code in counties
        if game.state.raised.get(code, {}).get(kind.raised_at, 0) < most * index.working_in(code, kind.raised_at)
    ]


def _charge_list_price(transaction: Transaction, deed: deeds.BaseFactionDeed, price_key: str, about: str) -> None:
    """Charge the price that the rules list under this key (E4)."""
    charge(transaction, deed, price_key, transaction.rules.price_of(price_key), about)


def raise_unit(transaction: Transaction, deed: deeds.Raise) -> None:
    """Raise a unit, at the least strength of its kind (E1, E9)."""
    rules = transaction.rules
    kind = transaction.kind(deed.kind)
    if not kind.for_sale:
        transaction.exceed_limit("sale", _("Only the master gives units of this kind."))
    if problem := problem_with_room(transaction, deed.faction, kind):
        is_secret = transaction.game_now().knows_only_own(deed.person)
        transaction.exceed_limit("room", _("The faction has no room for such a unit.") if is_secret else problem)
    if kind.needs and kind.needs not in transaction.state.estates[deed.faction].technologies:
        technology = rules.name_of_technology(kind.needs)
        transaction.exceed_limit("technology", _("The faction has not researched “{name}”.", name=technology))
    if deed.at not in _places_for_new_unit(transaction.game_now(), transaction.index, deed.faction, kind):
        transaction.exceed_limit("place", _describe_wrong_place(transaction, kind, deed.at))
    elif kind.raised_at and rules.settings.raises_a_turn:
        _use_raiser(transaction, deed.faction, kind, deed.at)

    unit = Unit(deed.code, deed.faction, deed.kind, kind.weakest, deed.at, name=deed.name, owner=deed.owner)
    transaction.add_unit(unit)
    _charge_list_price(transaction, deed, deed.kind, about=deed.code)


def _use_raiser(transaction: Transaction, faction: str, kind: Kind, place: str) -> None:
    """Count a new unit against one of the enterprises that can raise it there, or note that none is free (E9)."""
    free = _free_raisers(transaction.game_now(), transaction.index, faction, kind, place)
    if not free:
        building = transaction.rules.enterprises[kind.raised_at]
        problem = _("{sector}: the {building} can raise no more in this turn.", sector=place, building=building)
        transaction.exceed_limit("raises", problem)
        return
    board = transaction.board
    state = transaction.state
    # The port that touches the fewest seas is used, which leaves the most choice for later fleets.
    county = min(free, key=lambda code: sum(map(board.is_sea, board.neighbours[code])))
    counts = state.raised.get(county, {})
    state.raised = state.raised | {county: counts | {kind.raised_at: counts.get(kind.raised_at, 0) + 1}}


def problem_with_room(transaction: Transaction, faction: str, kind: Kind) -> str | None:
    """Return why a faction's buildings cannot keep one more unit of this kind, or None if they can (E1)."""
    if not kind.raised_at:
        return None
    used, places = transaction.index.room(transaction.game_now(), faction, kind.raised_at)
    if used < places:
        return None
    building = transaction.rules.enterprises[kind.raised_at]
    if not places:
        return _("The faction has no {building}.", building=building)
    return _("Every {building} is full: {used} of {room} places are in use.", building=building, used=used, room=places)


def _describe_wrong_place(transaction: Transaction, kind: Kind, sector: str) -> str:
    if not kind.raised_at:
        if kind.travels == "sea":
            return _("{sector} is not linked to a county of the faction's.", sector=sector)
        return _("{county} is not the faction's own.", county=sector)
    building = transaction.rules.enterprises[kind.raised_at]
    if kind.travels == "sea":
        return _("{sector} is not linked to a working {building} of the faction's.", sector=sector, building=building)
    return _("{sector} has no working {building} of the faction's.", sector=sector, building=building)


def upgrade_unit(transaction: Transaction, deed: deeds.Upgrade) -> None:
    """Raise the strength of a unit by 1 (E2)."""
    unit = transaction.unit_known_to(deed.account, deed.unit)
    kind = transaction.rules.kinds[unit.kind]
    if not kind.upgrades:
        raise RefusalError(_("A unit of its kind cannot be strengthened."))
    if unit.strength >= kind.strongest:
        raise RefusalError(
            _("{unit} already has the greatest strength, {strength}.", unit=unit.code, strength=kind.strongest)
        )
    if not transaction.index.counties_with_working(transaction.game_now(), deed.faction, "armoury"):
        armoury = transaction.rules.enterprises["armoury"]
        transaction.exceed_limit("armoury", _("The faction has no working {building}.", building=armoury))
    transaction.put_unit(replace(unit, strength=unit.strength + 1))
    _charge_list_price(transaction, deed, "upgrade", about=deed.unit)


def build(transaction: Transaction, deed: deeds.Build) -> None:
    """Build an enterprise in one of the faction's counties (E4)."""
    # This is no limit that could be overridden, since the enterprises of another faction's county are its secret.
    transaction.check_holder(deed.county, deed.faction)
    owner = transaction.name_of(deed.person)
    transaction.put_enterprise(deed.county, Enterprise(deed.id, deed.name, deed.kind, owner=owner))
    _charge_list_price(transaction, deed, deed.kind, about=deed.county)


def research(transaction: Transaction, deed: deeds.Research) -> None:
    """Teach the faction a technology, whoever pays for it (E3)."""
    rules = transaction.rules
    known = transaction.state.estates[deed.faction].technologies
    if deed.technology in known:
        raise RefusalError(_("The faction knows that already."))
    prices = rules.researchable
    if deed.technology not in prices:
        raise RefusalError(_("There is no technology “{typed}”.", typed=excerpt(deed.technology)))
    if missing := [key for key in rules.prerequisites.get(deed.technology, ()) if key not in known]:
        names = ", ".join(str(rules.name_of_technology(key)) for key in missing)
        transaction.exceed_limit("technology", _("The faction must first research: {names}.", names=names))
    transaction.set_technology(deed.faction, deed.technology, known=True)
    charge(transaction, deed, "research", goods_of(prices[deed.technology]), deed.technology)


def make_card(transaction: Transaction, deed: deeds.MakeCard) -> None:
    """Make an operation card of a kind that the faction has researched (E3)."""
    transaction.check_operation(deed.operation)
    if deed.operation not in transaction.state.estates[deed.faction].technologies:
        name = transaction.rules.operations[deed.operation].name
        transaction.exceed_limit("technology", _("The faction has not researched “{name}”.", name=name))
    _use_headquarters(transaction, deed.faction, deed.operation)
    card = OperationCard(deed.faction, deed.operation, owner=transaction.name_of(deed.person))
    transaction.add_card(deed.serial, card)
    _charge_list_price(transaction, deed, "card", about=f"#{deed.serial}")


def _use_headquarters(transaction: Transaction, faction: str, operation: str) -> None:
    """Count a card against one of the faction's headquarters, or note why none of them can make it (E3)."""
    rules = transaction.rules
    game = transaction.game_now()
    turn = game.state.turn
    working = [
        HeldEnterprise(county, enterprise)
        for county in transaction.index.counties_with_working(game, faction, "headquarters")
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
        problem = _("The faction has no working {building}.", building=rules.enterprises["headquarters"])
    transaction.exceed_limit("headquarters", problem)
