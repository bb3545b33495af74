"""Works out the game that the factions' own deeds alone would have led to.

Whatever else differs in the game that was played is the master's doing, so no deed of the master's need be read.
"""

from msgspec import UNSET
from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.model.position import Position
from voevoda.war.rules.model.state import Estate, Game, OperationCard, Prelude, Unit


def opening_for_all(prelude: Prelude, played: Game) -> Game:
    """Return the game as the last turn left it, in which a faction that has joined since can look round too."""
    opening = prelude.opening
    estates = dict.fromkeys(played.state.factions, Estate()) | opening.state.estates
    return replace(opening, state=replace(opening.state, estates=estates))


def after_dealings(prelude: Prelude, played: Game) -> Game:
    """Return the opening game with the factions' purchases and gifts made, and none of the master's changes.

    Nothing is judged or paid for. A dealing with something that only the master has brought about is passed over.
    """
    opening = opening_for_all(prelude, played)
    position = Position(opening)
    position.state.factions = played.state.factions | opening.state.factions
    game = Game(opening.board, opening.rules, position.state)
    for deed in prelude.dealings:
        buyer = played.state.people[deed.person].name if deed.person in played.state.people else NO_NAME
        match deed:
            case deeds.Raise():
                _raise_unit(game, played, deed)
            case deeds.Upgrade() | deeds.SetOwner() | deeds.PassUnit() | deeds.Disband():
                _deal_with_unit(position, deed)
            case deeds.Build() | deeds.SetEnterpriseOwner() | deeds.PassCounty():
                _deal_with_county(position, deed, buyer)
            case deeds.Research() | deeds.MakeCard() | deeds.PassCard():
                _deal_with_stock(position, deed)
    for serial in game.lapsed_cards():
        position.spend_card(serial)
    return game


def units_raised(prelude: Prelude) -> set[str]:
    """Return the codes of the units that the factions have bought."""
    return {deed.code for deed in prelude.dealings if isinstance(deed, deeds.Raise)}


def _raise_unit(game: Game, played: Game, deed: deeds.Raise) -> None:
    """Add a bought unit, unless the master has changed what is needed to tell where or how strong it began."""
    kind = game.rules.kinds.get(deed.kind)
    kind_as_played = played.rules.kinds.get(deed.kind)
    if deed.at in game.board.sectors and kind and kind_as_played and kind.weakest == kind_as_played.weakest:
        unit = Unit(deed.code, deed.faction, deed.kind, kind.weakest, deed.at, name=deed.name, owner=deed.owner)
        game.state.units[deed.code] = unit


def _deal_with_unit(position: Position, deed: deeds.Upgrade | deeds.SetOwner | deeds.PassUnit | deeds.Disband) -> None:
    units = position.units
    unit = units.get(deed.unit)
    if unit is None or unit.faction != deed.faction:
        return
    match deed:
        case deeds.Upgrade():
            units[unit.code] = replace(unit, strength=unit.strength + 1)
        case deeds.SetOwner():
            units[unit.code] = replace(unit, owner=deed.owner)
        case deeds.PassUnit():
            units[unit.code] = replace(unit, faction=deed.to, owner=unit.owner if deed.owner is UNSET else deed.owner)
        case deeds.Disband():
            # Only the master can have taken a fleet's passenger off before the fleet was disbanded.
            if (passenger := position.passengers.get(unit.code)) in units:
                units[passenger] = replace(units[passenger], aboard=None)
            position.remove_units([unit.code])


def _deal_with_county(
    position: Position, deed: deeds.Build | deeds.SetEnterpriseOwner | deeds.PassCounty, buyer: Name
) -> None:
    county = position.state.counties.get(deed.county)
    if county is None:
        return
    if isinstance(deed, deeds.Build):
        built = Enterprise(deed.id, deed.name, deed.kind, owner=buyer)
        position.change_county(deed.county, enterprises=(*county.enterprises, built))
    elif isinstance(deed, deeds.SetEnterpriseOwner):
        enterprises = [replace(old, owner=deed.owner) if old.id == deed.id else old for old in county.enterprises]
        position.change_county(deed.county, enterprises=tuple(enterprises))
    elif county.holder == deed.faction:
        position.change_county(deed.county, holder=deed.to)


def _deal_with_stock(position: Position, deed: deeds.Research | deeds.MakeCard | deeds.PassCard) -> None:
    state = position.state
    match deed:
        case deeds.Research():
            estate = state.estates[deed.faction]
            state.estates[deed.faction] = replace(estate, technologies=(*estate.technologies, deed.technology))
        case deeds.MakeCard():
            state.cards[deed.serial] = OperationCard(deed.faction, deed.operation)
        case deeds.PassCard():
            card = state.cards.get(deed.serial)
            if card and card.faction == deed.faction:
                state.cards[deed.serial] = replace(card, faction=deed.to)
