"""A game between turns, open to change. Whatever would leave a position that cannot be is refused here."""

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, by_key, by_look, words_of
from voevoda.war.rules.model.facts import Enterprise, LedgerLine
from voevoda.war.rules.model.invariants import wrong_with
from voevoda.war.rules.model.position import Position
from voevoda.war.rules.model.state import County, Game, OperationCard, Unit
from voevoda.war.rules.visibility.fog import sight_lost


class Books:
    def __init__(self, game: Game) -> None:
        self.before, self.rules = game, game.rules
        self.position = Position(game)
        self.state = self.position.state
        self.limits: dict[str, str] = {}  # those that the deed passes, which the master may override
        self.price = 0

    def closed(self) -> Game:
        game = Game(self.before.board, self.rules, self.state)
        for step in list(sight_lost(self.before, game)):
            self.position.apply(step)
        self.state.cards |= {serial: replace(self.state.cards[serial], spent=True) for serial in game.lapsed()}
        return game

    def limit(self, key: str, passed: object, cause: str) -> None:
        if passed:
            self.limits[key] = cause

    def faction(self, key: str) -> str:
        if key not in self.state.factions or self.state.factions[key].retired:
            raise RefusalError(_("There is no faction “{typed}”.", typed=excerpt(key)))
        return key

    def unit(self, code: str, owner: str | None = None) -> Unit:
        if (unit := self.state.units.get(code)) is None or owner not in (None, unit.faction):
            raise RefusalError(_("There is no unit “{typed}”.", typed=excerpt(code)))
        return unit

    def county(self, code: str) -> County:
        if code not in self.state.counties:
            raise RefusalError(_("There is no county “{typed}”.", typed=excerpt(code)))
        return self.state.counties[code]

    def operation(self, key: str) -> str:
        if key not in self.rules.operations:
            raise RefusalError(_("There is no operation “{typed}”.", typed=excerpt(key)))
        return key

    def enter(self, faction: str, kind: str, amount: int, about: str = "", *, at_table: bool = False) -> None:
        """The only way in which a deed changes a treasury."""
        line = LedgerLine(self.state.turn, kind, amount, about)
        if at_table or not self.rules.settings.treasuries:
            line = replace(line, amount=0, at_table=amount)
        if abs(self.state.estates[faction].treasury + line.amount) > LARGEST_NUMBER:
            raise RefusalError(_("A treasury holds up to {limit}.", limit=LARGEST_NUMBER))
        self.position.enter(faction, line)

    def charge(self, faction: str, kind: str, price: int, about: str, *, at_table: bool) -> None:
        self.price, has = price, self.state.estates[faction].treasury
        short = self.rules.settings.treasuries and not at_table and price > max(has, 0)
        self.limit("money", short, _("It costs {price}, and the treasury holds {amount}.", price=price, amount=has))
        self.enter(faction, kind, -price, about, at_table=at_table)

    def check_new(self, code: str, taken: list[str]) -> None:
        if not is_code(code):
            cause = _(
                "“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(code), limit=LONGEST_CODE
            )
            raise RefusalError(cause)
        if any(fold(code) in map(fold, taken) for fold in (by_look, by_key)):
            raise RefusalError(_("The code {code} cannot be used. Take another.", code=code))

    def add_unit(self, unit: Unit) -> None:
        self.check_new(unit.code, [*self.state.units, *self.state.fallen, *(self.state.shelf or self.state).items])
        self.put_unit(unit)

    def put_unit(self, unit: Unit) -> None:
        """Its passenger follows it."""
        units = self.state.units
        self.faction(unit.faction)
        units[unit.code] = unit
        riders = [replace(one, at=unit.at) for one in units.values() if one.aboard == unit.code]
        units |= {one.code: one for one in riders}
        game = Game(self.before.board, self.rules, self.state)
        for one in (unit, *riders):
            if cause := wrong_with(game, one):
                raise RefusalError(_("Unit {unit}: {cause}", unit=one.code, cause=cause))
        if unit.aboard and sum(one.aboard == unit.aboard for one in units.values()) > 1:
            raise RefusalError(_("Fleet {fleet} carries more than one unit.", fleet=unit.aboard))
        if not self.state.factions[unit.faction].wild:
            self.state.standing.pop(unit.code, None)

    def remove_unit(self, code: str) -> None:
        if rider := next((one for one in self.state.units.values() if one.aboard == code), None):
            raise RefusalError(_("{fleet} carries {unit}, which must land first.", fleet=code, unit=rider.code))
        self.position.bury([code])

    def add_card(self, serial: str, card: OperationCard) -> None:
        self.check_new(serial, [*self.state.cards, *(self.state.shelf.cards if self.state.shelf else ())])
        self.state.cards[serial] = card

    def change_county(self, code: str, **changes: object) -> None:
        self.state.counties[code] = replace(self.county(code), **changes)

    def put_enterprise(self, code: str, enterprise: Enterprise) -> None:
        """A card names an enterprise, so no two in a county may share a name."""

        def spellings(one: Enterprise) -> set[str]:
            return {by_look("".join(words_of(text)) or text) for text in one.name.spellings}

        own = {one.id: one for one in self.county(code).enterprises}
        others = (one for one in own.values() if one.id != enterprise.id)
        if not enterprise.name or any(spellings(one) & spellings(enterprise) for one in others):
            raise RefusalError(_("An enterprise needs a name that no other in its county has."))
        self.change_county(code, enterprises=tuple((own | {enterprise.id: enterprise}).values()))
