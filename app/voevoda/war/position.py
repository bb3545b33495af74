"""A game in the middle of a turn. It changes only by applying a step."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from voevoda.game.factions import NOBODY
from voevoda.war import steps
from voevoda.war.facts import LedgerLine, Sighting
from voevoda.war.state import Game, State, Unit
from voevoda.war.steps import Step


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
        match step:
            case steps.Moved():
                self._change_unit(step.box.head, at=step.to)
                self.entered.add(step.box.head)
                if passenger := self.passengers.get(step.box.head):
                    self._change_unit(passenger, at=step.to)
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
                self._change_unit(step.passenger, at=step.county, aboard=None)
                del self.passengers[step.box.head]
                self.entered.add(step.passenger)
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
                    if estate.ledger:
                        state.estates[key] = replace(
                            estate, ledger=tuple(one for one in estate.ledger if one.turn == state.turn)
                        )
                state.messages = tuple(one for one in state.messages if one.turn == state.turn)
                state.turn += 1

    def enter(self, faction: str, line: LedgerLine) -> None:
        estate = self.state.estates[faction]
        self.state.estates[faction] = replace(
            estate, treasury=estate.treasury + line.amount, ledger=(*estate.ledger, line)
        )

    def _apply_operation(self, step: Step) -> None:
        match step:
            case steps.Played():
                self.state.cards[step.play.serial] = replace(self.state.cards[step.play.serial], spent=True)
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
        for code in codes:
            del self.units[code]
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
