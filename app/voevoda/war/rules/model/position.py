"""A game in the middle of a turn. It changes only by applying a step."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from voevoda.base.factions import NOBODY
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import LedgerLine, Sighting, Spell
from voevoda.war.rules.model.state import Game, State, Unit
from voevoda.war.rules.model.steps import Step

# The commonest of the steps that change nothing, which need not go through every case.
_ONLY_TOLD = frozenset({steps.Waited, steps.Voided, steps.Skipped, steps.Loaded, steps.FoundNothing})


class Position:
    def __init__(self, game: Game) -> None:
        start = game.state
        # The records are frozen, so copying the tables leaves the caller's state alone.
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
        )
        self.units = self.state.units
        self.passengers = {unit.aboard: unit.code for unit in self.units.values() if unit.aboard}
        self.stopped: set[str] = set()
        self.on_border: dict[str, str] = {}  # a unit, and the sector it was making for
        self.entered: set[str] = set()
        self.boarded: set[str] = set()
        self.landed: set[str] = set()
        self.breached: set[str] = set()
        self.boosts: dict[str, list[steps.Boosted]] = {}
        self.actions: dict[str, int] = {}  # by unit, how many more than its kind has
        self.spells_on: dict[str, list[Spell]] = {}  # by unit
        self.spells_in: dict[str, list[Spell]] = {}  # by sector
        self._graves: dict[str, str] = {}
        self._minds_ways = game.rules.settings.abilities
        for spell in start.spells:
            self._index(spell)

    def _index(self, spell: Spell) -> None:
        for sector in spell.sectors:
            self.spells_in.setdefault(sector, []).append(spell)
        for code in spell.units:
            self.spells_on.setdefault(code, []).append(spell)
            if spell.effect.kind == "actions":
                self.actions[code] = self.actions.get(code, 0) + spell.effect.amount

    def place_of(self, code: str) -> str:
        """Of a unit, even one that has fallen in this turn."""
        return self.units[code].at if code in self.units else self._graves[code]

    def _go(self, code: str, origin: str, to: str) -> None:
        self._change_unit(code, at=to, aboard=None)
        self.entered.add(code)
        if passenger := self.passengers.get(code):
            self._change_unit(passenger, at=to)
        if self._minds_ways:
            self.state.came_from[code] = origin

    def by_sector(self) -> dict[str, list[Unit]]:
        found = defaultdict(list)
        for unit in self.units.values():
            found[unit.at].append(unit)
        return found

    def factions_in_the_open(self) -> dict[str, set[str]]:
        """By sector, the factions with a unit there that is neither hidden nor aboard."""
        found = defaultdict(set)
        for unit in self.units.values():
            if unit.in_the_open:
                found[unit.at].add(unit.faction)
        return found

    def fort_faction(self, sector: str) -> str | None:
        """For whom the sector's fort fights (F4), or None if it has no fort."""
        county = self.state.counties.get(sector)
        return (county.holder or NOBODY) if county and county.fort else None

    def apply(self, step: Step) -> None:
        if type(step) not in _ONLY_TOLD:
            self._apply(step)

    def _apply(self, step: Step) -> None:
        match step:
            case steps.Moved():
                self._go(step.box.head, step.origin, step.to)
            case steps.Stopped():
                self.stopped.add(step.unit)
            case steps.MetOnBorder():
                self.stopped.add(step.box.head)
                self.on_border[step.box.head] = step.towards
            case steps.Boarded():
                self._change_unit(step.box.head, at=step.sector, aboard=step.fleet)
                self.passengers[step.fleet] = step.box.head
                self.boarded.add(step.box.head)
            case steps.Landed():
                self._go(step.passenger, step.origin, step.county)
                del self.passengers[step.box.head]
                self.landed.add(step.passenger)
            case steps.Revealed():
                self._change_unit(step.unit, hidden=False)
            case steps.HidItself():
                self._change_unit(step.box.head, hidden=True)
            case steps.StageBegan(stage="ambushes" | "battles" | "captures"):
                self.on_border.clear()
            case steps.Battle():
                self.bury(step.dead)
            case steps.Captured():
                self._change_county(step.county, holder=step.faction)
            case steps.PillageBegun():
                due = {*self.state.counties[step.county].pillage_due, step.due}
                self._change_county(step.county, pillage_due=tuple(sorted(due)))
            case steps.Razed():
                later = tuple(turn for turn in self.state.counties[step.county].pillage_due if turn > self.state.turn)
                self._change_county(step.county, enterprises=(), pillage_due=later)
            case steps.LostSight():
                estate = self.state.estates[step.faction]
                seen = {county: Sighting(holder, self.state.turn) for county, holder in step.holders.items()}
                self.state.estates[step.faction] = replace(estate, last_seen=estate.last_seen | seen)
            case _:
                self._apply_operation(step) if isinstance(step, steps.BoxStep) else self._apply_closing(step)

    def _apply_closing(self, step: Step) -> None:
        state = self.state
        match step:
            case steps.Earned():
                self.enter(step.faction, LedgerLine(state.turn, "income", step.amount))
            case steps.Energised():
                self.enter_energy(step.faction, LedgerLine(state.turn, "income", step.amount))
            case steps.Displaced():
                self._go(step.unit, step.origin, step.to)
                self.on_border.pop(step.unit, None)
            case steps.ItemMoved():
                state.items[step.item] = replace(state.items[step.item], at=step.at, bearer=step.unit)
            case steps.Lapsed():
                state.cards[step.serial] = replace(state.cards[step.serial], spent=True)
            case steps.Disbanded():
                self.passengers.pop(self.units[step.unit].aboard or "", None)
                self.bury([step.unit])
            case steps.PactBegan(pact=pact):
                pair = (pact.one, pact.other)
                state.peace, state.alliances = (
                    tuple(sorted({*pairs, pair} if pact.stance == stance else set(pairs) - {pair}))
                    for stance, pairs in (("peace", state.peace), ("alliance", state.alliances))
                )
                state.pacts = tuple(one for one in state.pacts if one != pact)
            case steps.TurnEnded():
                self.on_border.clear()
                for key, estate in state.estates.items():
                    if not (estate.ledger or estate.energy_ledger):
                        continue
                    money, energy = (
                        tuple(one for one in lines if one.turn == state.turn)
                        for lines in (estate.ledger, estate.energy_ledger)
                    )
                    state.estates[key] = replace(estate, ledger=money, energy_ledger=energy)
                state.spells = tuple(spell for spell in state.spells if spell.until > state.turn)
                state.messages = tuple(one for one in state.messages if one.turn == state.turn)
                state.turn += 1

    def enter(self, faction: str, line: LedgerLine) -> None:
        estate = self.state.estates[faction]
        self.state.estates[faction] = replace(
            estate, treasury=estate.treasury + line.amount, ledger=(*estate.ledger, line)
        )

    def enter_energy(self, faction: str, line: LedgerLine) -> None:
        estate = self.state.estates[faction]
        self.state.estates[faction] = replace(
            estate, energy=estate.energy + line.amount, energy_ledger=(*estate.energy_ledger, line)
        )

    def _apply_operation(self, step: Step) -> None:
        match step:
            case steps.Played():
                if not (card := self.state.cards[step.play.serial]).is_lasting:
                    self.state.cards[step.play.serial] = replace(card, spent=True)
            case steps.Paid():
                self.enter_energy(step.faction, LedgerLine(self.state.turn, "ability", -step.amount, step.serial))
            case steps.Cast():
                self.state.spells += (step.spell,)
                self._index(step.spell)
            case steps.ActionsGranted():
                self.actions[step.box.head] = self.actions.get(step.box.head, 0) + step.amount
            case steps.Boosted():
                self.boosts.setdefault(step.box.head, []).append(step)
            case steps.Breached():
                self.breached.add(step.county)
            case steps.Camouflaged():
                for code in step.units:
                    self._change_unit(code, hidden=True)
            case steps.Scouted():
                estate = self.state.estates[step.faction]
                self.state.estates[step.faction] = replace(estate, findings=(*estate.findings, step.finding))
            case steps.Sabotaged():
                enterprises = tuple(
                    replace(one, idle_until=max(one.idle_until, step.until)) if one.id == step.enterprise else one
                    for one in self.state.counties[step.county].enterprises
                )
                self._change_county(step.county, enterprises=enterprises)

    def bury(self, codes: list[str]) -> None:
        for key, item in self.state.items.items():
            if item.bearer in codes:
                self.state.items[key] = replace(item, at=self.state.place_of(item), bearer=None)
        for code in codes:
            self._graves[code] = self.units.pop(code).at
            self.state.came_from.pop(code, None)
            self.passengers.pop(code, None)
            self.on_border.pop(code, None)
            self.state.standing.pop(code, None)
            self.state.fallen[code] = self.state.turn

    def _change_unit(self, code: str, **changes: object) -> None:
        self.units[code] = replace(self.units[code], **changes)

    def _change_county(self, code: str, **changes: object) -> None:
        self.state.counties[code] = replace(self.state.counties[code], **changes)


def position_after(game: Game, done: Iterable[Step]) -> Position:
    position = Position(game)
    for step in done:
        position.apply(step)
    return position


def replay(game: Game, done: Iterable[Step]) -> State:
    return position_after(game, done).state
