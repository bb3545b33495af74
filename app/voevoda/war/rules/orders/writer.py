"""Writes cards as text, in the language in use."""

from voevoda.base.language import Name
from voevoda.war.rules.model.cards import Action, Card, Embark, Hide, Load, Move, Nonsense, Pillage, Play, Unload, Wait

VERBS: dict[type, Name] = {
    Wait: Name("wait", "ожидание"),
    Embark: Name("embark", "погрузка"),
    Load: Name("load", "погрузка"),
    Unload: Name("unload", "выгрузка"),
    Pillage: Name("pillage", "погром"),
    Hide: Name("hide", "маскировка"),
}


def write_card(card: Card) -> str:
    """Return a card as one line: its head, a colon, and its actions."""
    return f"{card.head}: {write_actions(card)}".rstrip()


def write_actions(card: Card) -> str:
    """Return a card's actions, with commas between them."""
    return ", ".join(map(write_action, card.actions))


def write_action(action: Action) -> str:
    """Return an action as it is written in a box."""
    match action:
        case Move():
            return action.to
        case Play():
            return _write_play(action)
        case Nonsense():
            escaped = action.text.replace('"', '""')
            return f'!"{escaped}"'
        case Embark(sector=target) | Load(unit=target) | Unload(county=target) if target:
            return f"{VERBS[type(action)]} {target}"
    return str(VERBS[type(action)])


def _write_play(play: Play) -> str:
    serial = f"#{play.serial}"
    if play.price is not None:
        serial += f"={play.price}"
    words = [serial, play.item, *play.units, *play.sectors, play.enterprise]
    return " ".join(word for word in words if word)
