"""What the master changes for a trial only: a price, a fort or a link."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.maps.edit.attributes import set_link
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.goods import Goods, goods_of
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rule_values import value_at, with_value
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names, RuleNames, capitalised
from voevoda.war.ui.trials.ground import Ground, ground_of


def priced_things(rules: Rules) -> dict[RulePath, str]:
    """Return the words for each price in the rules, by the path that leads to it."""
    names = RuleNames(rules)
    for_sale = [key for key, kind in rules.kinds.items() if kind.for_sale]
    things: dict[RulePath, str] = {}
    for key in (*for_sale, "upgrade", *rules.enterprises, "card"):
        things["prices", key] = capitalised(names.purchase(key))
    for key in rules.researchable:
        things["technologies", key] = _("Technology “{name}”", name=names.technology(key))
    for key in rules.kinds:
        things["upkeep", key] = _("Upkeep of “{name}”", name=names.kind(key))
    return things


class PriceChange(NamedTuple):
    """Something has another price."""

    subject: RulePath
    price: Goods

    def would_change(self, game: Game) -> bool:
        """Return whether this can be done to a game, and makes a difference to it."""
        rules = game.rules
        is_possible = self.subject in priced_things(rules) and self.price.keys() <= rules.resources.keys()
        return is_possible and goods_of(value_at(rules, self.subject)) != self.price

    def apply(self, ground: Ground) -> Ground:
        game = ground.game
        return ground.with_game(replace(game, rules=with_value(game.rules, self.subject, self.price)))

    def describe(self, game: Game) -> str:
        """Put the change into words. The game is the one to which it has not been done."""
        names = RuleNames(game.rules)
        old_price = names.goods(value_at(game.rules, self.subject))
        return f"{priced_things(game.rules)[self.subject]}: {old_price} → {names.goods(self.price)}"


class FortChange(NamedTuple):
    """A county has another fort."""

    subject: str
    fort: int

    def would_change(self, game: Game) -> bool:
        county = game.state.counties.get(self.subject)
        return county is not None and county.fort != self.fort

    def apply(self, ground: Ground) -> Ground:
        state = ground.game.state
        counties = state.counties | {self.subject: replace(state.counties[self.subject], fort=self.fort)}
        return ground.with_game(replace(ground.game, state=replace(state, counties=counties)))

    def describe(self, game: Game) -> str:
        county = Names(master_view(game)).sector(self.subject)
        old_fort = game.state.counties[self.subject].fort
        return _("Fort in {county}: {old} → {new}", county=county, old=old_fort, new=self.fort)


class LinkChange(NamedTuple):
    """Two sectors are linked, or parted."""

    subject: Place
    is_linked: bool

    def would_change(self, game: Game) -> bool:
        board = game.board
        return all(code in board.sectors for code in self.subject) and board.are_linked(*self.subject) != self.is_linked

    def apply(self, ground: Ground) -> Ground:
        editable_map = set_link(ground.editable_map, *self.subject, linked=self.is_linked)
        return ground_of(ground.game, editable_map, ground.outlines)

    def describe(self, game: Game) -> str:
        first, second = map(Names(master_view(game)).sector, self.subject)
        if self.is_linked:
            return _("A new link: {first} — {second}", first=first, second=second)
        return _("No link: {first} — {second}", first=first, second=second)


Change = PriceChange | FortChange | LinkChange


def with_change(changes: Iterable[Change], new: Change) -> list[Change]:
    """Return the changes with one more, which takes the place of any earlier one to the same thing."""
    others = [change for change in changes if (type(change), change.subject) != (type(new), new.subject)]
    return [*others, new]


def changed_ground(ground: Ground, changes: Iterable[Change]) -> Ground:
    """Return a position with these changes made. A link is slow to change, so this is for another thread."""
    for change in changes:
        ground = change.apply(ground)
    return ground
