"""A stand-in for the game that holds no secret, for whatever is worked out while players can see the screen."""

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, Unit
from voevoda.war.rules.visibility.secrecy import faction_view


def make_public_game(game: Game, faction: str) -> Game:
    """Return a game made of the public view, and of the operation cards of the faction whose card is being entered."""
    view = faction_view(game, None)
    units = {
        code: Unit(code, token.faction, token.kind, strength=1, at=token.at) for code, token in view.tokens.items()
    }
    state = replace(
        game.state,
        estates=dict.fromkeys(game.state.factions, Estate(energy=LARGEST_NUMBER)),
        units=units,
        counties={code: County(county.holder, county.fort) for code, county in view.counties.items()},
        cards=_cards_known_to(game, faction),
        fallen={},
        pacts=(),
        standing={},
        messages=(),
        items=view.items,
        spells=(),
        came_from={},
        shelf=None,
        purses={},
        raised={},
    )
    return Game(game.board, _with_disguises_alike(game.rules), state)


def _cards_known_to(game: Game, faction: str) -> dict[str, OperationCard]:
    """Return a faction's own cards, and a blank for each of the others."""
    any_operation = next(iter(game.rules.operations))
    blank = OperationCard(faction="", operation=any_operation)
    # The owners are left out, so that nothing fires by itself.
    return {
        serial: replace(card, owners=(), owner=NO_NAME) if card.faction == faction else blank
        for serial, card in game.state.cards.items()
    }


def _with_disguises_alike(rules: Rules) -> Rules:
    """Let each kind do what any unit that is shown as that kind can, so that no hint tells the two apart."""
    kinds = {}
    for key, kind in rules.kinds.items():
        alike = [kind, *(other for other in rules.kinds.values() if other.shown_as == key)]
        verbs = dict.fromkeys(verb for other in alike for verb in other.may)
        goes_one_way = all(other.travels == kind.travels for other in alike)
        kinds[key] = replace(
            kind,
            may=tuple(verbs),
            actions=max(other.actions for other in alike),
            travels=kind.travels if goes_one_way else "air",
            machine=all(other.machine for other in alike),
        )
    return replace(rules, kinds=kinds)
