"""A game between turns, open to change by deeds."""

from collections import defaultdict

from msgspec.structs import replace

from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.war.rules.deeds.game_index import GameIndex, TakenCodes, index_of, keep_index
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.enrolment import Enrolment
from voevoda.war.rules.model.facts import Enterprise, LedgerLine, Message
from voevoda.war.rules.model.goods import Goods
from voevoda.war.rules.model.invariants import problem_with_unit
from voevoda.war.rules.model.kinds import Kind
from voevoda.war.rules.model.people import NO_NAME, Account, Person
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
        self.state.people = self.index.enrolment.people
        # These are added to the game by `finish`, since adding to a tuple copies it.
        self.dealings: list[FactionDeed] = []
        self.messages: list[Message] = []
        self.ledgers: dict[Account, list[LedgerLine]] = defaultdict(list)
        self._energy_ledgers: dict[str, list[LedgerLine]] = defaultdict(list)  # by faction
        # These are of the latest deed.
        self.exceeded_limits: dict[str, str] = {}  # by the limit's key, a sentence that says how
        self.price: Goods = {}
        self._cards_in_doubt: set[str] = set()  # the serials of those that may have lapsed
        self._outlook: tuple[Game, set[Post]] | None = None  # under fog, all that sight depended on

    def game_now(self) -> Game:
        """Return the game as the deeds have left it so far. It shares its state with the transaction."""
        return Game(self.board, self.rules, self.state)

    def begin_deed(self) -> None:
        """Make ready for the next deed."""
        self.exceeded_limits = {}
        self.price = {}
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
        for account, lines in self.ledgers.items():
            purse = self.state.purse(account)
            self.state.put_purse(account, replace(purse, ledger=purse.ledger + tuple(lines)))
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
        self.state.people = self.index.enrolment.people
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

    def check_account(self, account: Account) -> None:
        """Refuse a faction that is not in the game, and a person who is not in that faction."""
        self.check_faction(account.faction)
        if account.person and self.person(account.person).faction != account.faction:
            raise RefusalError(_("{name} is of another faction.", name=self.name_of(account.person)))

    def check_holder(self, county: str, faction: str) -> None:
        """Refuse a county that a faction does not hold."""
        if self.county(county).holder != faction:
            raise RefusalError(_("{county} is not the faction's own.", county=county))

    def kind(self, key: str) -> Kind:
        """Return the kind of unit that has this key."""
        if key not in self.rules.kinds:
            raise RefusalError(_("There is no kind of unit “{typed}”.", typed=excerpt(key)))
        return self.rules.kinds[key]

    def person(self, key: str) -> Person:
        """Return the person who has this id, and is not gone."""
        person = self.state.people.get(key)
        if person is None or person.gone:
            raise RefusalError(_("There is no person “{typed}”.", typed=person.name if person else excerpt(key)))
        return person

    def name_of(self, person: str) -> Name:
        """Return a person's name, or no name for an empty id."""
        return self.person(person).name if person else NO_NAME

    def unit(self, code: str) -> Unit:
        """Return the unit that has this code."""
        if code not in self.state.units:
            raise RefusalError(_("There is no unit “{typed}”.", typed=excerpt(code)))
        return self.state.units[code]

    def unit_known_to(self, account: Account, code: str) -> Unit:
        """Return a unit that a faction or a person can deal with. Any other is refused as though it were not there."""
        unit = self.unit(code)
        if not self.is_known_to(account, unit.faction, unit.owner):
            raise RefusalError(_("There is no unit “{typed}”.", typed=excerpt(code)))
        return unit

    def is_known_to(self, account: Account, faction: str, owner: Name) -> bool:
        """Return whether a thing of this faction and owner is no secret from a faction or a person (I2, L4)."""
        if faction != account.faction:
            return False
        if self.game_now().knows_only_own(account.person):
            return self.index.enrolment.roll.owner(faction, owner) == account.person
        return True

    def county(self, code: str) -> County:
        """Return the county that has this code."""
        if code not in self.state.counties:
            raise RefusalError(_("There is no county “{typed}”.", typed=excerpt(code)))
        return self.state.counties[code]

    # People and energy. Purses are in `payments`.

    def put_person(self, key: str, person: Person) -> None:
        """Add a person, or put one in place of the one that has this id."""
        if key in self.state.people:
            self.state.people[key] = person
            self.renew_enrolment()
        else:
            self.index.enrolment.add(key, person)

    def renew_enrolment(self) -> None:
        """Index the people afresh, after a change to them or to the factions."""
        self.index.enrolment = Enrolment(self.state.people, self.state.factions)
        self.state.people = self.index.enrolment.people

    def grant_energy(self, faction: str, amount: int) -> None:
        """Change a faction's energy, and enter that in its ledger of energy."""
        estate = self.state.estates[faction]
        self.state.estates[faction] = replace(estate, energy=estate.energy + amount)
        self._energy_ledgers[faction].append(LedgerLine(self.state.turn, "grant", amount))

    # Units.

    def add_unit(self, unit: Unit) -> None:
        """Put a new unit into the game."""
        check_new_code(unit.code, self.index.unit_codes, self.index.item_codes)
        self.index.unit_codes.count(unit.code, 1)
        self.put_unit(unit)

    def put_unit(self, unit: Unit) -> None:
        """Put a unit in place of the one that has its code. A fleet's passenger goes where the fleet does."""
        self.check_faction(unit.faction)
        self.index.enrolment.add_owner(unit.faction, unit.owner)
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
        self.index.enrolment.add_owner(card.faction, card.owner)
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
        self.county(code)  # This refuses one that is not there.
        self.position.change_county(code, **changes)
        if "ruler" in changes:
            self.index.enrolment.add_ruler(self.state.counties[code])

    def enterprise(self, county: str, enterprise_id: str) -> Enterprise | None:
        """Return the enterprise of a county that has this id, if there is one."""
        enterprises = self.county(county).enterprises
        if (county, enterprise_id) not in self.index.enterprise_ids:
            return None
        return next(enterprise for enterprise in enterprises if enterprise.id == enterprise_id)

    def put_enterprise(self, county: str, enterprise: Enterprise) -> None:
        """Add an enterprise to a county, or put it in place of the one that has its id."""
        if enterprise.kind not in self.rules.enterprises:
            raise RefusalError(_("There is no kind of enterprise “{typed}”.", typed=excerpt(enterprise.kind)))
        holder = self.county(county).holder
        if enterprise.owner and not holder:
            raise RefusalError(_("An enterprise can have an owner only in a county that a faction holds."))
        self.index.enrolment.add_owner(holder, enterprise.owner)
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
