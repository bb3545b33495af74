"""A stand-in for the game that holds no secret, for whatever is worked out while players can see the screen."""

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, Unit
from voevoda.war.rules.visibility.secrecy import faction_view


def onlooker_game(game: Game, faction: str) -> Game:
    """Made from the public view, and the operation cards of the faction whose card is on the desk.

    Any army in it may do what any unit shown as an army may, so no hint tells scouts or a bluff from it.
    """
    view, kinds = faction_view(game, None), game.rules.kinds
    alike = [kinds["army"], kinds["scouts"], kinds["bluff"]]
    may = tuple(dict.fromkeys(ability for kind in alike for ability in kind.may))
    army = replace(kinds["army"], may=may, actions=max(kind.actions for kind in alike))
    blank = OperationCard("", next(iter(game.rules.operations)))
    state = replace(
        game.state,
        estates=dict.fromkeys(game.state.factions, Estate(energy=LARGEST_NUMBER)),
        units={code: Unit(code, token.faction, token.kind, 1, token.at) for code, token in view.tokens.items()},
        counties={code: County(county.holder, county.fort) for code, county in view.counties.items()},
        cards={
            # With no owners, nothing fires by itself.
            serial: replace(card, owners=()) if card.faction == faction else blank
            for serial, card in game.state.cards.items()
        },
        fallen={},
        pacts=(),
        standing={},
        messages=(),
        items=view.items,
        spells=(),
        came_from={},
        shelf=None,
    )
    return Game(game.board, replace(game.rules, kinds=kinds | {"army": army}), state)
