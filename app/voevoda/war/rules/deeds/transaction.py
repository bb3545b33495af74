"""A game between turns, open to change by deeds."""

from collections import defaultdict

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.rules.deeds.game_index import GameIndex, TakenCodes, index_of, keep_index
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.facts import Enterprise, LedgerLine, Message
from voevoda.war.rules.model.invariants import problem_with_unit
from voevoda.war.rules.model.position import Position
from voevoda.war.rules.model.state import County, Game, OperationCard, Unit
from voevoda.war.rules.visibility.fog import Post, sight_lost_from


class Transaction:
    """A copy of a game on which deeds are carried out. If one is refused, the copy is simply dropped.

    A deed can go wrong in two ways. What would leave an impossible position raises `RefusalError`. What only exceeds a
    *limit*, such as a price or the room in barracks, is noted and goes ahead, since the master may override a limit.

    A turn may have thousands of deeds, so none goes through all the units or cards: it asks the `index`. Units, cards
    and enterprises are changed only by the methods here, which keep the index true.
    """

    def __init__(self, game: Game) -> None:
        self._start = game
        self.board = game.board
        self.rules = game.rules
        self.index = index_of(game).copy()
        self.position = Position(game, self.index.passengers)
        self.state = self.position.state
        # These are added to the game by `finish`, since adding to a tuple copies it.
        self.dealings: list[FactionDeed] = []
        self.messages: list[Message] = []
        self._ledgers: dict[str, list[LedgerLine]] = defaultdict(list)  # by faction
        self._energy_ledgers: dict[str, list[LedgerLine]] = defaultdict(list)  # by faction
        # These are of the latest deed.
        self.exceeded_limits: dict[str, str] = {}  # by the limit's key, a sentence that says how
        self.price = 0
        self._cards_in_doubt: set[str] = set()  # the serials of those that may have lapsed
        self._outlook: tuple[Game, set[Post]] | None = None  # under fog, all that sight depended on

    def game_now(self) -> Game:
        """Return the game as the deeds have left it so far. It shares its state with the transaction."""
        return Game(self.board, self.rules, self.state)

    def begin_deed(self) -> None:
        """Make ready for the next deed."""
        self.exceeded_limits = {}
        self.price = 0
        self._outlook = None
        if self.rules.settings.fog != "open":
            state = replace(self.state, counties=dict(self.state.counties))
            self._outlook = Game(self.board, self.rules, state), set(self.index.posts)

    def end_deed(self) -> None:
        """Do what follows from any deed: sight is lost (I5), and cards lapse (G2)."""
        game = self.game_now()
        if self._outlook and self._may_have_lost_sight(*self._outlook):
            for step in sight_lost_from(*self._outlook, game, self.index.posts):
                self.position.apply(step)
        for serial in self._cards_in_doubt:
            if serial in self.state.cards and game.has_lapsed(serial):
                self.position.spend_card(serial)
        self._cards_in_doubt.clear()

    def _may_have_lost_sight(self, before: Game, posts: set[Post]) -> bool:
        return (
            not posts <= self.index.posts.keys()
            or before.rules is not self.rules
            or before.state.counties != self.state.counties
            or before.state.factions != self.state.factions
            or before.state.alliances != self.state.alliances
        )

    def finish(self) -> Game:
        """Return the changed game. The transaction must not be used after this."""
        estates = self.state.estates
        for faction, lines in self._ledgers.items():
            estates[faction] = replace(estates[faction], ledger=estates[faction].ledger + tuple(lines))
        for faction, lines in self._energy_ledgers.items():
            estates[faction] = replace(estates[faction], energy_ledger=estates[faction].energy_ledger + tuple(lines))
        self.state.messages += tuple(self.messages)
        game = Game(self.board, self.rules, self.state, self._start.prelude_with(self.dealings))
        keep_index(game, self.index)
        return game

    def reindex(self) -> None:
        """Work the index out afresh, after a deed has brought back many cards and items at once."""
        self.index = GameIndex(self.game_now())
        self.position.passengers = self.index.passengers
        self._cards_in_doubt.update(self.state.cards)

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
        estate = self.state.estates[faction]
        if abs(estate.treasury + line.amount) > LARGEST_NUMBER:
            raise RefusalError(_("A treasury holds up to {limit}.", limit=LARGEST_NUMBER))
        self.state.estates[faction] = replace(estate, treasury=estate.treasury + line.amount)
        self._ledgers[faction].append(line)

    def grant_energy(self, faction: str, amount: int) -> None:
        """Change a faction's energy, and enter that in its ledger of energy."""
        estate = self.state.estates[faction]
        self.state.estates[faction] = replace(estate, energy=estate.energy + amount)
        self._energy_ledgers[faction].append(LedgerLine(self.state.turn, "grant", amount))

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
        check_new_code(unit.code, self.index.unit_codes, self.index.item_codes)
        self.index.unit_codes.count(unit.code, 1)
        self.put_unit(unit)

    def put_unit(self, unit: Unit) -> None:
        """Put a unit in place of the one that has its code. A fleet's passenger goes where the fleet does."""
        self.check_faction(unit.faction)
        is_berth_taken = self.index.passengers.get(unit.aboard or "", unit.code) != unit.code
        changed_units = [unit]
        if passenger := self.index.passengers.get(unit.code):
            changed_units.append(replace(self.state.units[passenger], at=unit.at))
        for changed in changed_units:
            self._store_unit(changed)

        game = self.game_now()
        for changed in changed_units:
            if problem := problem_with_unit(game, changed):
                raise RefusalError(_("Unit {unit}: {cause}", unit=changed.code, cause=problem))
        if is_berth_taken:
            raise RefusalError(_("Fleet {fleet} carries more than one unit.", fleet=unit.aboard))

        if not self.state.factions[unit.faction].wild:
            self.state.standing.pop(unit.code, None)

    def _store_unit(self, unit: Unit) -> None:
        if old := self.state.units.get(unit.code):
            self._count_out(old)
        self.state.units[unit.code] = unit
        self.index.count_unit(unit, 1)

    def _count_out(self, unit: Unit) -> None:
        self.index.count_unit(unit, -1)
        self._cards_in_doubt.update(self.index.cards_tied_to.get(unit.code, ()))

    def remove_unit(self, code: str) -> None:
        """Take a unit out of the game. A fleet must be empty."""
        if passenger := self.index.passengers.get(code):
            raise RefusalError(_("{fleet} carries {unit}, which must land first.", fleet=code, unit=passenger))
        self._count_out(self.state.units[code])
        self.position.remove_units([code])

    # Cards, technologies and counties.

    def add_card(self, serial: str, card: OperationCard) -> None:
        """Put a card with a new serial into the game."""
        check_new_code(serial, self.index.serials)
        self.index.serials.count(serial, 1)
        self.put_card(serial, card)

    def put_card(self, serial: str, card: OperationCard) -> None:
        """Put a card in place of the one that has this serial."""
        self.state.cards[serial] = card
        self.index.note_owners(serial, card)
        self._cards_in_doubt.add(serial)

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

    def enterprise(self, county: str, enterprise_id: str) -> Enterprise | None:
        """Return the enterprise of a county that has this id, if there is one."""
        enterprises = self.county(county).enterprises
        if (county, enterprise_id) not in self.index.enterprise_ids:
            return None
        return next(enterprise for enterprise in enterprises if enterprise.id == enterprise_id)

    def put_enterprise(self, county: str, enterprise: Enterprise) -> None:
        """Add an enterprise to a county, or put it in place of the one that has its id."""
        enterprises = self.county(county).enterprises
        if old := self.enterprise(county, enterprise.id):
            self.index.count_enterprise(county, old, -1)
            enterprises = tuple(enterprise if other is old else other for other in enterprises)
        else:
            enterprises += (enterprise,)
        # A card names an enterprise, so no two in a county may share a name.
        if not enterprise.name or self.index.is_name_taken(county, enterprise):
            raise RefusalError(_("An enterprise needs a name that no other in its county has."))
        self.index.count_enterprise(county, enterprise, 1)
        self.change_county(county, enterprises=enterprises)

    def remove_enterprise(self, county: str, enterprise_id: str) -> None:
        """Take an enterprise out of a county, if it is there."""
        if old := self.enterprise(county, enterprise_id):
            self.index.count_enterprise(county, old, -1)
            kept = tuple(other for other in self.county(county).enterprises if other is not old)
            self.change_county(county, enterprises=kept)


def check_new_code(code: str, *taken: TakenCodes) -> None:
    """Refuse what is no code, and a code that looks like a taken one or is typed with the same keys."""
    if not is_code(code):
        raise RefusalError(
            _("“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(code), limit=LONGEST_CODE)
        )
    if any(codes.has_like(code) for codes in taken):
        raise RefusalError(_("The code {code} cannot be used. Take another.", code=code))
