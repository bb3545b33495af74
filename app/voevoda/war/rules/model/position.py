"""A game in the middle of a turn, and what each step does to it."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from voevoda.base.factions import NOBODY, Pact
from voevoda.base.language import Name
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import Finding, HiddenUnitFinding, LedgerLine, Sighting, Spell
from voevoda.war.rules.model.goods import COINS, Goods, negated
from voevoda.war.rules.model.people import NO_NAME, Account
from voevoda.war.rules.model.state import Game, State, Unit
from voevoda.war.rules.model.steps import Step

# These are the commonest of the steps that change nothing. They are spared a walk through every case.
_COMMON_STEPS_WITHOUT_EFFECT = frozenset({steps.Waited, steps.Voided, steps.Skipped, steps.Loaded, steps.FoundNothing})
# These are the commonest of those that come after the battles. They are spared the cases of the earlier stages.
_COMMON_STEPS_AFTER_BATTLES = frozenset({steps.Captured, steps.Earned, steps.Worked, steps.PaidUpkeep})


class Position:
    """A copy of a game's state, with the facts that matter only until the turn ends.

    During a turn it changes only by `apply`. So applying a turn's stored steps gives the same state as resolving it.
    """

    def __init__(self, game: Game, passengers: dict[str, str] | None = None) -> None:
        """A caller that already has the passengers by fleet may hand that table over."""
        start = game.state
        # The records in these tables are frozen, so copying the tables is enough to leave the caller's state alone.
        self.state = replace(
            start,
            units=dict(start.units),
            counties=dict(start.counties),
            cards=dict(start.cards),
            estates=dict(start.estates),
            fallen=dict(start.fallen),
            standing=dict(start.standing),
            items=dict(start.items),
            came_from=dict(start.came_from),
            purses=dict(start.purses),
        )
        self.units = self.state.units
        if passengers is None:
            passengers = {unit.aboard: unit.code for unit in self.units.values() if unit.aboard}
        self.passengers = passengers  # by fleet

        # What has happened to units in this turn.
        self.stopped: set[str] = set()
        self.on_border: dict[str, str] = {}  # by unit, the sector that it was making for
        self.entered: set[str] = set()  # the units that have entered any sector (B10)
        self.boarded: set[str] = set()
        self.landed: set[str] = set()
        self._fell_at: dict[str, str] = {}  # by unit

        # What cards have done.
        self.breached: set[str] = set()  # counties
        self.boosts: dict[str, list[steps.Boosted]] = {}  # by unit
        self.extra_actions: dict[str, int] = {}  # by unit, how many more than its kind has
        self.spells_by_unit: dict[str, list[Spell]] = {}  # by unit
        self.spells_by_sector: dict[str, list[Spell]] = {}  # by sector
        for spell in start.spells:
            self._index_spell(spell)

        # Only ability cards ask where a unit came from.
        self._keeps_came_from = game.rules.settings.abilities

    def place_of(self, code: str) -> str:
        """Return the sector that a unit is in, or the one where it fell in this turn."""
        return self.units[code].at if code in self.units else self._fell_at[code]

    def shared_sectors(self) -> dict[str, list[Unit]]:
        """Return the units in the open, by sector, wherever they and the fort are not all of one faction."""
        units_in: dict[str, list[Unit]] = {}
        shared = {}
        for unit in self.units.values():
            if not unit.in_the_open:
                continue
            if unit.at in units_in:
                units_in[unit.at].append(unit)
                rival: str | None = units_in[unit.at][0].faction
            else:
                units_in[unit.at] = [unit]
                rival = self.fort_faction(unit.at)
            if rival is not None and rival != unit.faction:
                shared[unit.at] = units_in[unit.at]
        return shared

    def fort_faction(self, sector: str) -> str | None:
        """Return the faction for which a sector's fort fights, which may be `NOBODY` (F4). With no fort it is None."""
        county = self.state.counties.get(sector)
        if county is None or not county.fort:
            return None
        return county.holder or NOBODY

    def apply(self, step: Step) -> None:
        """Make the change that a step records. Some steps only tell of something, and change nothing."""
        if type(step) in _COMMON_STEPS_WITHOUT_EFFECT:
            return
        if type(step) in _COMMON_STEPS_AFTER_BATTLES:
            self._apply_end_of_turn(step)
            return
        match step:
            case steps.Moved():
                self._move_unit(step.box.head, step.origin, step.to)
            case steps.Stopped():
                self.stopped.add(step.unit)
            case steps.StageBegan():
                if step.stage in ("ambushes", "battles", "captures"):
                    # The battles on borders are over, and their survivors are back in their sectors (B1).
                    self.on_border.clear()
            case steps.Battle():
                self.remove_units(step.dead)
            case steps.MetOnBorder():
                self.stopped.add(step.box.head)
                self.on_border[step.box.head] = step.towards
            case steps.Boarded():
                self._change_unit(step.box.head, at=step.sector, aboard=step.fleet)
                self.passengers[step.fleet] = step.box.head
                self.boarded.add(step.box.head)
            case steps.Landed():
                self._move_unit(step.passenger, step.origin, step.county)
                del self.passengers[step.box.head]
                self.landed.add(step.passenger)
            case steps.Revealed():
                self._reveal(step)
            case steps.HidItself():
                self._change_unit(step.box.head, hidden=True)
            case steps.PillageBegun():
                due = {*self.state.counties[step.county].pillage_due, step.due}
                self.change_county(step.county, pillage_due=tuple(sorted(due)))
            case steps.BoxStep() | steps.Displaced() | steps.ItemMoved() | steps.Weakened() | steps.Destroyed():
                self._apply_card_effect(step)
            case _:
                self._apply_end_of_turn(step)

    def _apply_card_effect(self, step: Step) -> None:
        """Apply a step that comes of an operation card or an ability card."""
        state = self.state
        match step:
            case steps.Played():
                if not state.cards[step.play.serial].is_lasting:
                    self.spend_card(step.play.serial)
            case steps.Paid():
                self.change_energy(step.faction, LedgerLine(state.turn, "ability", -step.amount, about=step.serial))
            case steps.Cast():
                state.spells += (step.spell,)
                self._index_spell(step.spell)
            case steps.ActionsGranted():
                self._add_actions(step.box.head, step.amount)
            case steps.Boosted():
                self.boosts.setdefault(step.box.head, []).append(step)
            case steps.Breached():
                self.breached.add(step.county)
            case steps.Camouflaged():
                for code in step.units:
                    self._change_unit(code, hidden=True)
            case steps.Scouted():
                self._add_finding(step.faction, step.finding)
            case steps.Sabotaged():
                self._sabotage(step)
            case steps.Displaced():
                self._move_unit(step.unit, step.origin, step.to)
                self.on_border.pop(step.unit, None)
            case steps.ItemMoved():
                state.items[step.item] = replace(state.items[step.item], at=step.at, bearer=step.unit)
            case steps.Weakened():
                self._change_unit(step.unit, strength=step.strength)
            case steps.Destroyed():
                self._remove_unit(step.unit)

    def _apply_end_of_turn(self, step: Step) -> None:
        """Apply a step that comes after the battles."""
        state = self.state
        match step:
            case steps.Captured():
                self.change_county(step.county, holder=step.faction)
            case steps.Razed():
                still_due = tuple(turn for turn in state.counties[step.county].pillage_due if turn > state.turn)
                self.change_county(step.county, enterprises=(), pillage_due=still_due)
            case steps.Earned():
                self._change_purse(Account(step.faction, step.person), "income", {COINS: step.amount} | step.stock)
            case steps.Worked():
                self._change_purse(Account(step.faction, step.person), "work", step.income, step.county, step.name)
            case steps.PaidUpkeep():
                self._change_purse(Account(step.faction, step.person), "upkeep", negated(step.upkeep))
            case steps.Energised():
                self.change_energy(step.faction, LedgerLine(state.turn, "income", step.amount))
            case steps.Disbanded():
                self._remove_unit(step.unit)
            case steps.Lapsed():
                self.spend_card(step.serial)
            case steps.PactBegan():
                self.begin_pact(step.pact)
            case steps.LostSight():
                sightings = {county: Sighting(holder, state.turn) for county, holder in step.holders.items()}
                self._change_estate(step.faction, last_seen=state.estates[step.faction].last_seen | sightings)
            case steps.TurnEnded():
                self._end_turn()

    # The changes that deeds make too, between turns.

    def change_county(self, code: str, **changes: object) -> None:
        """Give these fields of a county new values. If it changes hands, its enterprises lose their owners (L3)."""
        old = self.state.counties[code]
        new = replace(old, **changes)
        if new.holder != old.holder:
            new = replace(new, enterprises=tuple(replace(enterprise, owner=NO_NAME) for enterprise in new.enterprises))
        self.state.counties[code] = new

    def change_energy(self, faction: str, line: LedgerLine) -> None:
        """Add a line's amount to a faction's energy, and the line to its ledger of energy."""
        estate = self.state.estates[faction]
        self._change_estate(faction, energy=estate.energy + line.amount, energy_ledger=(*estate.energy_ledger, line))

    def spend_card(self, serial: str) -> None:
        """Mark a card as spent."""
        self.state.cards[serial] = replace(self.state.cards[serial], spent=True)

    def begin_pact(self, pact: Pact) -> None:
        """Put a treaty into force, in place of whatever stance its two factions had (F2)."""
        state = self.state
        pair = (pact.one, pact.other)
        peace = set(state.peace) - {pair}
        alliances = set(state.alliances) - {pair}
        if pact.stance == "peace":
            peace.add(pair)
        elif pact.stance == "alliance":
            alliances.add(pair)
        state.peace = tuple(sorted(peace))
        state.alliances = tuple(sorted(alliances))
        state.pacts = tuple(waiting for waiting in state.pacts if waiting != pact)

    def remove_units(self, codes: list[str]) -> None:
        """Take units out of the game for good. The items that they bore stay where they fell."""
        state = self.state
        for item_code, item in state.items.items():
            if item.bearer in codes:
                state.items[item_code] = replace(item, at=state.place_of(item), bearer=None)
        for code in codes:
            self._fell_at[code] = self.units.pop(code).at
            self.passengers.pop(code, None)
            self.on_border.pop(code, None)
            state.came_from.pop(code, None)
            state.standing.pop(code, None)
            state.fallen[code] = state.turn

    # The changes that only steps make.

    def _change_unit(self, code: str, **changes: object) -> None:
        self.units[code] = replace(self.units[code], **changes)

    def _remove_unit(self, code: str) -> None:
        """Take one unit out of the game. If it was a passenger, its berth is free again."""
        if fleet := self.units[code].aboard:
            self.passengers.pop(fleet, None)
        self.remove_units([code])

    def _change_estate(self, faction: str, **changes: object) -> None:
        self.state.estates[faction] = replace(self.state.estates[faction], **changes)

    def _change_purse(self, account: Account, kind: str, goods: Goods, about: str = "", name: Name = NO_NAME) -> None:
        """Add goods to a purse, with a line in its ledger for each resource."""
        state = self.state
        lines = [
            LedgerLine(state.turn, kind, count, about, resource=resource, name=name)
            for resource, count in goods.items()
            if count
        ]
        purse = state.purse(account)
        state.put_purse(account, replace(purse.plus(goods), ledger=(*purse.ledger, *lines)))

    def _move_unit(self, code: str, origin: str, to: str) -> None:
        """Have a unit enter a sector. A fleet takes its passenger along, but the passenger enters nothing (P3)."""
        self.units[code] = replace(self.units[code], at=to, aboard=None)
        self.entered.add(code)
        if passenger := self.passengers.get(code):
            self._change_unit(passenger, at=to)
        if self._keeps_came_from:
            self.state.came_from[code] = origin

    def _reveal(self, step: steps.Revealed) -> None:
        """Bring a unit into the open. Each faction that has found it remembers that (I4)."""
        self._change_unit(step.unit, hidden=False)
        finding = HiddenUnitFinding(self.state.turn, step.at, step.unit, self.units[step.unit].faction)
        for faction in {finder.faction for finder in step.finders}:
            self._add_finding(faction, finding)

    def _add_finding(self, faction: str, finding: Finding) -> None:
        self._change_estate(faction, findings=(*self.state.estates[faction].findings, finding))

    def _add_actions(self, code: str, amount: int) -> None:
        self.extra_actions[code] = self.extra_actions.get(code, 0) + amount

    def _index_spell(self, spell: Spell) -> None:
        """List a spell under each of its sectors and units, and count the actions that it gives or takes."""
        for sector in spell.sectors:
            self.spells_by_sector.setdefault(sector, []).append(spell)
        for code in spell.units:
            self.spells_by_unit.setdefault(code, []).append(spell)
            if spell.effect.kind == "actions":
                self._add_actions(code, spell.effect.amount)

    def _sabotage(self, step: steps.Sabotaged) -> None:
        enterprises = []
        for enterprise in self.state.counties[step.county].enterprises:
            if enterprise.id == step.enterprise:
                enterprises.append(replace(enterprise, idle_until=max(enterprise.idle_until, step.until)))
            else:
                enterprises.append(enterprise)
        self.change_county(step.county, enterprises=tuple(enterprises))

    def _end_turn(self) -> None:
        """Drop the spells that have run out, and the ledger lines and messages of earlier turns. Begin the next."""
        state = self.state
        self.on_border.clear()
        for estates in (state.estates, state.purses):
            for key, estate in estates.items():
                if any(line.turn != state.turn for line in estate.ledger + estate.energy_ledger):
                    estates[key] = replace(
                        estate,
                        ledger=tuple(line for line in estate.ledger if line.turn == state.turn),
                        energy_ledger=tuple(line for line in estate.energy_ledger if line.turn == state.turn),
                    )
        state.spells = tuple(spell for spell in state.spells if spell.until > state.turn)
        state.messages = tuple(message for message in state.messages if message.turn == state.turn)
        state.raised = {}
        state.turn += 1


def factions_in_the_open(units: Iterable[Unit]) -> defaultdict[str, set[str]]:
    """Return, by sector, the factions of those of these units that are neither hidden nor aboard."""
    factions = defaultdict(set)
    for unit in units:
        if unit.in_the_open:
            factions[unit.at].add(unit.faction)
    return factions


def position_after(game: Game, done: Iterable[Step]) -> Position:
    """Return the position that these steps lead to, in a turn that began as this game."""
    position = Position(game)
    for step in done:
        position.apply(step)
    return position


def replay(game: Game, done: Iterable[Step]) -> State:
    """Return the state that these steps lead to, in a turn that began as this game."""
    return position_after(game, done).state
