"""What the game's things are called, in the language in use."""

from collections.abc import Iterable

from voevoda.base.language import Name, _
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.cards import faction_of_form, is_form
from voevoda.war.rules.model.rules import RECONNAISSANCE, EnterpriseKind, Rules
from voevoda.war.rules.visibility.view import Token, View


def comma_list(items: Iterable[object]) -> str:
    """Join the items with commas."""
    return ", ".join(map(str, items))


def capitalised(text: str) -> str:
    """Return the text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def rule_number(rule: str) -> str:
    """Return the number by which the manual knows a rule, such as "B3" for "war.B3"."""
    return rule.partition(".")[2]


def kind_name(kind: str) -> str:
    """Return the word for a kind of unit, or for a fort."""
    return {
        "army": _("army"),
        "scouts": _("scouts"),
        "fleet": _("fleet"),
        "engine": _("siege engine"),
        "bluff": _("bluff"),
        "fort": _("fort"),
    }[kind]


def public_kind_name(kind: str) -> str:
    """Return the word for a kind of unit as others see it. To them, scouts and bluffs are armies."""
    return kind_name("army" if kind in ("scouts", "bluff") else kind)


def purchase_name(key: str) -> str:
    """Return the words for anything that has a price: a unit, an enterprise, an upgrade, a card or a technology."""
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
    """Return an enterprise's name, followed by its kind unless that is "other" or the name begins with it."""
    if kind == "other" or str(name).casefold().startswith(purchase_name(kind)):
        return str(name)
    return f"{name} ({purchase_name(kind)})"


def technology_name(key: str, rules: Rules) -> str:
    """Return a technology's name. One that the master has made up is called by its key."""
    if key in rules.operations:
        return str(rules.operations[key].name)
    return _("reconnaissance") if key == RECONNAISSANCE else key


def describe_token(token: Token) -> str:
    """Return all that its view tells of a unit, except for its code and its place."""
    parts = []
    if token.name:
        parts.append(str(token.name))
    kind = kind_name(token.kind)
    parts.append(f"{kind} {token.strength}" if token.strength else kind)
    if token.hidden:
        parts.append(_("hidden"))
    if token.aboard:
        parts.append(_("aboard {fleet}", fleet=token.aboard))
    return comma_list(parts)


class Names:
    """Names the things of one campaign. It uses only what is public in a view: the board, factions and rules."""

    def __init__(self, view: View) -> None:
        self._view = view

    def sector(self, code: str) -> str:
        """Return a sector's code, followed by its name if it has one."""
        sector = self._view.board.sectors.get(code)  # an old finding may be of a sector that is gone
        return f"{code} ({sector.name})" if sector and sector.name else code

    def faction(self, key: str | None) -> str:
        """Return a faction's name, or "nobody" if there is no key."""
        faction = self._view.factions.get(key or "")  # the journal may speak of one that was undone
        if faction:
            return str(faction.name)
        return key or _("nobody")

    def side(self, factions: Iterable[str]) -> str:
        """Return the names of factions that stand together. An empty key is a fort that nobody holds."""
        return " + ".join(self.faction(key) if key else _("the unheld fort") for key in factions)

    def operation(self, key: str) -> str:
        """Return the name of an operation or of an ability card."""
        rules = self._view.rules
        card = rules.operations.get(key) or rules.abilities.get(key)  # the journal may speak of one that was deleted
        return str(card.name) if card else key

    def technology(self, key: str) -> str:
        """Return the name of a technology."""
        return technology_name(key, self._view.rules)

    def head(self, head: str) -> str:
        """Return whose card has this head: a unit's code, or a faction's global form."""
        if is_form(head):
            return _("Global form ({faction})", faction=self.faction(faction_of_form(head)))
        return head

    def battle(self, place: Place) -> str:
        """Return the title of a battle in a sector, or on the border of two."""
        sector = self.sector(place[0])
        if len(place) == 2:
            return _("Battle on the border of {one} and {other}", one=sector, other=self.sector(place[1]))
        if self._view.board.is_sea(place[0]):
            return _("Sea battle in {sector}", sector=sector)
        return _("Battle in {sector}", sector=sector)
