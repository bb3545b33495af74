"""Sets up small games with ability cards, and reads what came of a turn."""

from tests.war.games import FACTIONS, game_of, play, scenario_of, steps_of
from voevoda.documents.text import as_text
from voevoda.war.rules.model import steps
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.report import compose_report

# A card belongs to the faction that its serial's letter stands for: one of these, or the letter of its units.
FACTION_BY_SERIAL_LETTER = FACTIONS | {"K": "red", "M": "blue"}


def scenario_with_cards(cards, energy=10, settings=(), **more):
    """Return the keys of a scenario in which these cards are held.

    `cards` has, by serial, a card's text, or its text and more keys for the held card.
    """
    abilities = {}
    held = {}
    for serial, card in cards.items():
        text, keys = (card, {}) if isinstance(card, str) else card
        abilities[f"c{serial}"] = {"name": f"Card {serial}", "text": text}
        held[serial] = {"faction": FACTION_BY_SERIAL_LETTER[serial[0]], "operation": f"c{serial}"} | keys
    return {
        "settings": {"abilities": True, **dict(settings)},
        "factions": {key: faction | {"energy": energy} for key, faction in scenario_of()["factions"].items()},
        "abilities": abilities,
        "held": held,
    } | more


def game_with_cards(units, cards, *args, **more):
    """Return a game with these units, in which these cards are held."""
    return game_of(units, **scenario_with_cards(cards, *args, **more))


def turn_of(units, cards, orders, *args, **more):
    """Play these orders in a new game with these units and cards."""
    return play(game_with_cards(units, cards, *args, **more), orders)


def owned(text, *owners, **more):
    """Return a card that is tied to these owner units (G2)."""
    return text, {"owners": list(owners), **more}


def faults(turn):
    """Return each void action as its card's head, its box's number and its fault."""
    return [(step.box.head, step.box.number, step.fault.value) for step in steps_of(turn, steps.Voided)]


def strengths(turn):
    """Return the strength with which each unit fought. A fort's is under None."""
    return {piece.unit: piece.strength for battle in steps_of(turn, steps.Battle) for piece in battle.pieces}


def energy(turn, faction="red"):
    """Return the faction's energy after the turn."""
    return turn.state.estates[faction].energy


def report_text(turn, faction, *, short=False):
    """Return the faction's report on the turn, as one line of text."""
    report = compose_report(turn_report(turn, faction), short=short)
    return " ".join(as_text(report).split())
