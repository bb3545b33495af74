"""What the game's things are called, in the language in use."""

from collections.abc import Iterable

from voevoda.base.language import Name, _
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.cards import Card, faction_of_form, is_form
from voevoda.war.rules.model.goods import Amount, goods_of
from voevoda.war.rules.model.kinds import EnterpriseKind, UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.orders.writer import write_actions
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


class RuleNames:
    """Names the things that a campaign's rules have. The journal may speak of one that is gone, and gets its key."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def kind(self, key: UnitKind) -> str:
        """Return the name of a kind of unit."""
        return str(self.rules.kinds[key].name) if key in self.rules.kinds else key

    def purchase(self, key: str) -> str:
        """Return the words for anything that has a price: a unit, an enterprise, an upgrade, a card or a technology."""
        if key in self.rules.enterprises:
            return str(self.rules.enterprises[key])
        things = {"upgrade": _("+1 strength"), "card": _("an operation card"), "research": _("a technology")}
        return things.get(key) or self.kind(key)

    def enterprise(self, name: Name, kind: EnterpriseKind) -> str:
        """Return an enterprise's name, followed by its kind unless that is "other" or the name begins with it."""
        if kind == "other" or str(name).casefold().startswith(self.purchase(kind).casefold()):
            return str(name)
        return f"{name} ({self.purchase(kind)})"

    def operation(self, key: str) -> str:
        """Return the name of an operation or of an ability card."""
        card = self.rules.operations.get(key) or self.rules.abilities.get(key)
        return str(card.name) if card else key

    def technology(self, key: str) -> str:
        """Return the name of a technology."""
        return str(self.rules.name_of_technology(key))

    def resource(self, key: str) -> str:
        """Return the name of a resource."""
        return str(self.rules.resources.get(key, key))

    def goods(self, amount: Amount, *, signed: bool = False) -> str:
        """Return a price, an income or what a purse holds. In a game of coins alone it is a bare number."""
        return self.rules.describe_goods(goods_of(amount), signed=signed)

    def token(self, token: Token) -> str:
        """Return all that its view tells of a unit, except for its code, its owner and its place."""
        parts = []
        if token.name:
            parts.append(str(token.name))
        kind = self.kind(token.kind)
        parts.append(f"{kind} {token.strength}" if token.strength else kind)
        if token.hidden:
            parts.append(_("hidden"))
        if token.aboard:
            parts.append(_("aboard {fleet}", fleet=token.aboard))
        return comma_list(parts)


class Names(RuleNames):
    """Names the things of one campaign. It uses only what is public in a view: the board, sides, people and rules."""

    def __init__(self, view: View) -> None:
        super().__init__(view.rules)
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

    def person(self, key: str) -> str:
        """Return a person's name."""
        person = self._view.people.get(key)  # the journal may speak of one who was undone
        return str(person.name) if person else key

    def account(self, faction: str, person: str = "") -> str:
        """Return whose purse is meant: a faction's name, or a person's with the faction's after it."""
        return f"{self.person(person)} ({self.faction(faction)})" if person else self.faction(faction)

    def head(self, head: str) -> str:
        """Return whose card has this head: a unit's code, or a faction's global form."""
        if is_form(head):
            return _("Global form ({faction})", faction=self.faction(faction_of_form(head)))
        return head

    def card(self, card: Card) -> str:
        """Return a card as one line for a reader. It is as it is typed, except that a form has its faction's name."""
        return f"{self.head(card.head)}: {write_actions(card)}".rstrip()

    def battle(self, place: Place) -> str:
        """Return the title of a battle in a sector, or on the border of two."""
        sector = self.sector(place[0])
        if len(place) == 2:
            return _("Battle on the border of {one} and {other}", one=sector, other=self.sector(place[1]))
        if self._view.board.is_sea(place[0]):
            return _("Sea battle in {sector}", sector=sector)
        return _("Battle in {sector}", sector=sector)
