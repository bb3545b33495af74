from tests.war.games import FACTIONS, game_of, play, scenario_of, steps_of
from voevoda.documents.text import as_text
from voevoda.war.rules.model import steps
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.report import compose


def terms(cards, energy=10, settings=(), **more):
    """The keys of a scenario. By serial, a card is its text, or its text and more keys. K is Red's, and M Blue's."""
    cards = {serial: (card, {}) if isinstance(card, str) else card for serial, card in cards.items()}
    factions = {key: one | {"energy": energy} for key, one in scenario_of()["factions"].items()}
    return {
        "settings": {"abilities": True, **dict(settings)},
        "factions": factions,
        "abilities": {
            f"c{serial}": {"name": f"Card {serial}", "text": text} for serial, (text, _keys) in cards.items()
        },
        "held": {
            serial: {
                "faction": {"K": "red", "M": "blue"}.get(serial[0]) or FACTIONS[serial[0]],
                "operation": f"c{serial}",
            }
            | keys
            for serial, (_text, keys) in cards.items()
        },
    } | more


def world(units, cards, *args, **more):
    return game_of(units, **terms(cards, *args, **more))


def turn_of(units, cards, orders, *args, **more):
    return play(world(units, cards, *args, **more), orders)


def owned(text, *owners, **more):
    return text, {"owners": list(owners), **more}


def faults(turn):
    return [(step.box.head, step.box.number, step.fault.value) for step in steps_of(turn, steps.Voided)]


def strengths(turn):
    return {piece.unit: piece.strength for battle in steps_of(turn, steps.Battle) for piece in battle.pieces}


def energy(turn, faction="red"):
    return turn.state.estates[faction].energy


def packet(turn, faction, *, short=False):
    return " ".join(as_text(compose(turn_report(turn, faction), short=short)).split())
