"""Writes cards in the language in use."""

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


def write_action(action: Action) -> str:
    match action:
        case Move():
            return action.to
        case Nonsense():
            return '!"' + action.text.replace('"', '""') + '"'
        case Play():
            price = "" if action.price is None else f"={action.price}"
            words = [f"#{action.serial}{price}", action.item, *action.units, *action.sectors, action.enterprise]
        case Embark(target) | Load(target) | Unload(target):
            words = [str(VERBS[type(action)]), target]
        case _:
            words = [str(VERBS[type(action)])]
    return " ".join(filter(None, words))


def write_card(card: Card) -> str:
    return f"{card.head}: {', '.join(map(write_action, card.actions))}".rstrip()
