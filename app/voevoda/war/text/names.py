"""What things are called."""

from collections.abc import Iterable

from voevoda.base.language import Name, _
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.cards import faction_of_form, is_form
from voevoda.war.rules.model.rules import RECONNAISSANCE, EnterpriseKind, Rules
from voevoda.war.rules.visibility.view import Token, View


def kind_name(kind: str) -> str:
    return {
        "army": _("army"),
        "scouts": _("scouts"),
        "fleet": _("fleet"),
        "engine": _("siege engine"),
        "bluff": _("bluff"),
        "fort": _("fort"),
    }[kind]


def public_kind(kind: str) -> str:
    return kind_name("army" if kind in ("scouts", "bluff") else kind)


def priced_name(key: str) -> str:
    """Anything that has a price."""
    things = {
        "upgrade": _("+1 strength"),
        "card": _("an operation card"),
        "research": _("a technology"),
        "barracks": _("barracks"),
        "shipyard": _("shipyard"),
        "headquarters": _("headquarters"),
        "armoury": _("armoury"),
        "other": _("another enterprise"),
    }
    return things.get(key) or kind_name(key)


def enterprise_name(name: Name, kind: EnterpriseKind) -> str:
    is_plain = kind == "other" or str(name).casefold().startswith(priced_name(kind))
    return str(name) if is_plain else f"{name} ({priced_name(kind)})"


def technology_name(key: str, rules: Rules) -> str:
    if key in rules.operations:
        return str(rules.operations[key].name)
    return _("reconnaissance") if key == RECONNAISSANCE else key


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def rule_number(rule: str) -> str:
    return rule.partition(".")[2]


class Names:
    """Uses only what is public in a view: the board, the factions and the rules."""

    def __init__(self, view: View) -> None:
        self._view = view

    def sector(self, code: str) -> str:
        sector = self._view.board.sectors.get(code)  # an old finding may be of a sector that is gone
        return f"{code} ({sector.name})" if sector and sector.name else code

    def faction(self, key: str | None) -> str:
        faction = self._view.factions.get(key or "")  # the journal may speak of one that was undone
        return str(faction.name) if faction else key or _("nobody")

    def side(self, factions: Iterable[str]) -> str:
        return " + ".join(self.faction(key) if key else _("the unheld fort") for key in factions)

    def operation(self, key: str) -> str:
        rules = self._view.rules
        card = rules.operations.get(key) or rules.abilities.get(key)  # the journal may speak of one that was deleted
        return str(card.name) if card else key

    def technology(self, key: str) -> str:
        return technology_name(key, self._view.rules)

    def head(self, head: str) -> str:
        return _("Global form ({faction})", faction=self.faction(faction_of_form(head))) if is_form(head) else head

    def battle(self, place: Place) -> str:
        if len(place) == 2:
            return _(
                "Battle on the border of {one} and {other}", one=self.sector(place[0]), other=self.sector(place[1])
            )
        if self._view.board.is_sea(place[0]):
            return _("Sea battle in {sector}", sector=self.sector(place[0]))
        return _("Battle in {sector}", sector=self.sector(place[0]))


def describe_token(token: Token) -> str:
    """All that its view tells of a unit, but for its code and place."""
    kind = kind_name(token.kind) + (f" {token.strength}" if token.strength else "")
    aboard = _("aboard {fleet}", fleet=token.aboard) if token.aboard else ""
    return listed(filter(None, (str(token.name), kind, _("hidden") * token.hidden, aboard)))
