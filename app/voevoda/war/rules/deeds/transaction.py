"""A game between turns, open to change by one deed."""

from collections.abc import Collection

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, fold_by_key, fold_by_look, words_of
from voevoda.war.rules.model.facts import Enterprise, LedgerLine
from voevoda.war.rules.model.invariants import problem_with_unit
from voevoda.war.rules.model.position import Position
from voevoda.war.rules.model.state import County, Game, OperationCard, Unit
from voevoda.war.rules.visibility.fog import sight_lost


class Transaction:
    """A copy of a game on which one deed is carried out. If the deed is refused, the copy is simply dropped.

    A deed can go wrong in two ways. What would leave an impossible position raises `RefusalError`. What only exceeds a
    *limit*, such as a price or the room in barracks, is noted and goes ahead, since the master may override a limit.
    """

    def __init__(self, game: Game) -> None:
        self.before = game
        self.board = game.board
        self.rules = game.rules
        self.position = Position(game)
        self.state = self.position.state
        self.exceeded_limits: dict[str, str] = {}  # by the limit's key, a sentence that says how
        self.price = 0

    def game_now(self) -> Game:
        """Return the game as the deed has left it so far. It shares its state with the transaction."""
        return Game(self.board, self.rules, self.state)

    def finish(self) -> Game:
        """Return the changed game, with what follows from any deed: lost sight (I5), and lapsed cards (G2)."""
        game = self.game_now()
        for step in sight_lost(self.before, game):
            self.position.apply(step)
        for serial in game.lapsed_cards():
            self.position.spend_card(serial)
        return game

    def exceed_limit(self, key: str, problem: str) -> None:
        """Note that the deed exceeds a limit. The key is stored in a deed whose limit the master overrides."""
        self.exceeded_limits[key] = problem

    # Looking up what a deed names. Each of these refuses what is not there.

    def check_faction(self, faction: str) -> None:
        """Refuse a faction that is not in the game, or has retired from it."""
        if faction not in self.state.factions or self.state.factions[faction].retired:
            raise RefusalError(_("There is no faction “{typed}”.", typed=excerpt(faction)))

    def check_operation(self, key: str) -> None:
        """Refuse an operation that the rules do not have."""
        if key not in self.rules.operations:
            raise RefusalError(_("There is no operation “{typed}”.", typed=excerpt(key)))

    def unit(self, code: str, *, of_faction: str | None = None) -> Unit:
        """Return a unit. If a faction is given, another faction's unit is refused as though it were not there."""
        unit = self.state.units.get(code)
        if unit is None or of_faction not in (None, unit.faction):
            raise RefusalError(_("There is no unit “{typed}”.", typed=excerpt(code)))
        return unit

    def county(self, code: str) -> County:
        """Return the county that has this code."""
        if code not in self.state.counties:
            raise RefusalError(_("There is no county “{typed}”.", typed=excerpt(code)))
        return self.state.counties[code]

    # Money.

    def change_treasury(self, faction: str, kind: str, amount: int, about: str = "", *, at_table: bool = False) -> None:
        """Enter an amount in a faction's ledger. This is the only way in which a deed changes a treasury."""
        if at_table or not self.rules.settings.treasuries:
            line = LedgerLine(self.state.turn, kind, amount=0, about=about, at_table=amount)
        else:
            line = LedgerLine(self.state.turn, kind, amount, about)
        if abs(self.state.estates[faction].treasury + line.amount) > LARGEST_NUMBER:
            raise RefusalError(_("A treasury holds up to {limit}.", limit=LARGEST_NUMBER))
        self.position.change_treasury(faction, line)

    def charge(self, faction: str, kind: str, price: int, about: str, *, at_table: bool) -> None:
        """Take the deed's price from a faction, and note it if the treasury holds too little."""
        self.price = price
        treasury = self.state.estates[faction].treasury
        pays_from_treasury = self.rules.settings.treasuries and not at_table
        # A faction that is in debt can still have what is free.
        if pays_from_treasury and price > max(treasury, 0):
            problem = _("It costs {price}, and the treasury holds {amount}.", price=price, amount=treasury)
            self.exceed_limit("money", problem)
        self.change_treasury(faction, kind, -price, about, at_table=at_table)

    # Units.

    def add_unit(self, unit: Unit) -> None:
        """Put a new unit into the game."""
        state = self.state
        items = state.shelf.items if state.shelf else state.items
        check_new_code(unit.code, taken=[*state.units, *state.fallen, *items])
        self.put_unit(unit)

    def put_unit(self, unit: Unit) -> None:
        """Put a unit in place of the one that has its code. A fleet's passenger goes where the fleet does."""
        self.check_faction(unit.faction)
        units = self.state.units
        units[unit.code] = unit
        passengers = [replace(passenger, at=unit.at) for passenger in self._passengers_of(unit.code)]
        for passenger in passengers:
            units[passenger.code] = passenger

        game = self.game_now()
        for changed in (unit, *passengers):
            if problem := problem_with_unit(game, changed):
                raise RefusalError(_("Unit {unit}: {cause}", unit=changed.code, cause=problem))
        if unit.aboard and len(self._passengers_of(unit.aboard)) > 1:
            raise RefusalError(_("Fleet {fleet} carries more than one unit.", fleet=unit.aboard))

        if not self.state.factions[unit.faction].wild:
            self.state.standing.pop(unit.code, None)

    def remove_unit(self, code: str) -> None:
        """Take a unit out of the game. A fleet must be empty."""
        if passengers := self._passengers_of(code):
            raise RefusalError(_("{fleet} carries {unit}, which must land first.", fleet=code, unit=passengers[0].code))
        self.position.remove_units([code])

    def _passengers_of(self, fleet: str) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.aboard == fleet]

    # Cards, technologies and counties.

    def add_card(self, serial: str, card: OperationCard) -> None:
        """Put a card with a new serial into the game."""
        taken = list(self.state.cards)
        if self.state.shelf:
            taken += self.state.shelf.cards
        check_new_code(serial, taken)
        self.state.cards[serial] = card

    def set_technology(self, faction: str, technology: str, *, known: bool) -> None:
        """Give a faction a technology, or take it away."""
        estate = self.state.estates[faction]
        technologies = set(estate.technologies)
        if known:
            technologies.add(technology)
        else:
            technologies.discard(technology)
        self.state.estates[faction] = replace(estate, technologies=tuple(sorted(technologies)))

    def change_county(self, code: str, **changes: object) -> None:
        """Give these fields of a county new values."""
        self.state.counties[code] = replace(self.county(code), **changes)

    def put_enterprise(self, county: str, enterprise: Enterprise) -> None:
        """Add an enterprise to a county, or put it in place of the one that has its id."""
        by_id = {other.id: other for other in self.county(county).enterprises}
        # A card names an enterprise, so no two in a county may share a name.
        spellings = _comparable_spellings(enterprise)
        is_name_taken = any(
            other.id != enterprise.id and spellings & _comparable_spellings(other) for other in by_id.values()
        )
        if not enterprise.name or is_name_taken:
            raise RefusalError(_("An enterprise needs a name that no other in its county has."))
        by_id[enterprise.id] = enterprise
        self.change_county(county, enterprises=tuple(by_id.values()))


def check_new_code(code: str, taken: Collection[str]) -> None:
    """Refuse what is no code, and a code that looks like a taken one or is typed with the same keys."""
    if not is_code(code):
        raise RefusalError(
            _("“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(code), limit=LONGEST_CODE)
        )
    if fold_by_look(code) in map(fold_by_look, taken) or fold_by_key(code) in map(fold_by_key, taken):
        raise RefusalError(_("The code {code} cannot be used. Take another.", code=code))


def _comparable_spellings(enterprise: Enterprise) -> set[str]:
    """Return an enterprise's names as they look without spaces, punctuation or letter case."""
    return {fold_by_look("".join(words_of(spelling)) or spelling) for spelling in enterprise.name.spellings}
