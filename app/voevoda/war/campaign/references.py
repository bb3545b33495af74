"""Finds the units, sectors and operation cards that an edit refers to."""

from voevoda.base.codes import in_code_order
from voevoda.war.campaign.entries import CardDoubted, CardEntered, CardLeft, CardWithdrawn, Edit, RulingMade
from voevoda.war.rules.deeds.redraw import sectors_named
from voevoda.war.rules.model import rulings
from voevoda.war.rules.model.cards import Play, faction_of_form, is_form
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game


def sectors_of_ruling(ruling: Ruling) -> set[str]:
    """Return the sectors that a ruling names."""
    match ruling:
        case rulings.ChangeAction():
            return sectors_named([ruling.written, ruling.action])
        case rulings.ChooseShore():
            return _non_empty(ruling.county) | sectors_named([ruling.written])
        case rulings.VoidAction() | rulings.AllowAction() | rulings.Reply():
            return sectors_named([ruling.written])
        case rulings.SetStrength() | rulings.SetOutcome() | rulings.SetSides():
            return _non_empty(*ruling.place)
        case rulings.GiveCounty():
            return _non_empty(ruling.county)
        case rulings.DisbandUnits():
            return set()


def _non_empty(*codes: str) -> set[str]:
    return set(filter(None, codes))


def missing_reference(game: Game, edit: Edit) -> str | None:
    """Return the code of something that a card or a ruling names and the game does not have, if there is any."""
    match edit:
        case CardEntered(card=card) | CardLeft(card=card):
            if not _has_head(game, card.head):
                return card.head
            missing = _missing_sectors(game, sectors_named(card.actions))
            for action in card.actions:
                if isinstance(action, Play) and action.serial not in game.state.cards:
                    missing.append(f"#{action.serial}")
            return next(iter(missing), None)
        case CardDoubted() | CardWithdrawn():
            return None if _has_head(game, edit.head) else edit.head
        case RulingMade():
            return next(iter(_missing_sectors(game, sectors_of_ruling(edit.ruling))), None)
    return None


def _has_head(game: Game, head: str) -> bool:
    """Return whether the game has the unit, or the faction, whose card has this head."""
    if is_form(head):
        return faction_of_form(head) in game.state.factions
    return head in game.state.units


def _missing_sectors(game: Game, codes: set[str]) -> list[str]:
    return in_code_order(codes - game.board.sectors.keys())
