"""The campaign over time: its journal, its ledgers, its treaties and its standings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.storage.entries import Committed, Redone, Started, Undone
from voevoda.storage.store import Row
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Edit, Entry
from voevoda.war.campaign.wording import tell_edit
from voevoda.war.rules.model.deeds import Treaty
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.economy import income_of
from voevoda.war.text.names import Names, listed
from voevoda.war.text.paper_kinds import title_of

MEASURES = ("counties", "provinces", "strength", "income")


class Happening(NamedTuple):
    time: str  # UTC
    turn: int
    master: str
    text: str
    kind: str

    @property
    def clock(self) -> str:
        return f"{datetime.fromisoformat(self.time).astimezone():%d.%m %H:%M}"


def journal(campaign: Campaign, names: Names, most: int) -> list[Happening]:
    """The latest first. It has what was later undone or corrected too, since that also happened."""
    store = campaign.log.store

    def latest(table: str) -> list[Row]:
        return list(store.rows(table, f"id > (SELECT max(id) FROM {table}) - ?", most))

    def happening(row: Row, text: str, kind: str) -> Happening:
        return Happening(row["time"], row["turn"], row["master"], text, kind)

    found = [
        happening(row, _tell(store.decode("log", row, "body", Entry), names), row["kind"])
        for row in latest("log")
        if row["kind"] != "table" or campaign.game.rules.settings.tabletop
    ]
    causes = {
        "undo": _("The commit is taken back."),
        "redo": _("The commit is restored."),
        "correction": _("The turn is corrected, and those after it are played again."),
        "restore": _("An old line of history is restored."),
    }
    found += [happening(row, causes[row["cause"]], "branch") for row in latest("branches")]
    found += [happening(row, row["text"] or _("A new shift begins."), "note") for row in latest("notes")]
    for _time, job in groupby(latest("prints"), key=lambda row: row["time"]):
        rows = list(job)
        kinds = listed(dict.fromkeys(title_of(row["kind"]) for row in rows))
        owners = excerpt(listed(dict.fromkeys(names.faction(row["owner"]) for row in rows if row["owner"])), 200)
        found.append(
            happening(rows[0], _("Printed: {papers}", papers=f"{kinds} ({owners})" if owners else kinds), "print")
        )
    found = sorted((one for one in found if one.text), key=lambda one: one.time)
    for index, one in enumerate(found):
        if one.kind == "print":  # its row has the turn that the paper tells of
            found[index] = one._replace(turn=found[index - 1].turn if index else one.turn + 1)
    return found[: -most - 1 : -1]


def _tell(entry: Entry, names: Names) -> str:
    if isinstance(entry, Edit):
        return tell_edit(entry, names)
    told = {
        Started: _("The campaign begins."),
        Committed: _("The turn is committed."),
        Undone: _("The last entry is undone."),
        Redone: _("It is redone."),
    }
    return told.get(type(entry), "")


class Chronology:
    """It reads each committed turn once."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._ends: dict[int, tuple[dict[str, dict[str, int]], dict[str, tuple[LedgerLine, ...]]]] = {}
        self._treaties: dict[int, list[Treaty]] = {}

    def _commits(self) -> list[int]:
        campaign = self._campaign
        return list(campaign.log.openings(campaign.opening_of(campaign.turn)).values())[1:]

    def _end_of(self, commit: int) -> tuple[dict[str, dict[str, int]], dict[str, tuple[LedgerLine, ...]]]:
        if commit not in self._ends:
            game = self._campaign.log.game(commit)
            self._ends[commit] = standings(game), {key: one.ledger for key, one in game.state.estates.items()}
        return self._ends[commit]

    def standings(self) -> list[dict[str, dict[str, int]]]:
        """At the start, and after each turn."""
        return [
            standings(self._campaign.game_at(1)),
            *(self._end_of(commit)[0] for commit in progress.track(self._commits())),
        ]

    def ledger(self, faction: str) -> list[LedgerLine]:
        state = self._campaign.game.state
        past = [line for commit in progress.track(self._commits()) for line in self._end_of(commit)[1].get(faction, ())]
        return past + [line for line in state.estates[faction].ledger if line.turn == state.turn]

    def treaties(self) -> Iterator[tuple[int, Treaty]]:
        """With the turn in which each was entered."""
        campaign = self._campaign
        for turn, commit in enumerate([*self._commits(), 0], start=1):
            if not commit or commit not in self._treaties:
                self._treaties[commit] = [deed for deed in campaign.draft_of(turn).deeds if isinstance(deed, Treaty)]
            yield from ((turn, deed) for deed in self._treaties[commit])


def standings(game: Game) -> dict[str, dict[str, int]]:
    """By measure and faction. A province is its capital's holder's."""
    state, strength = game.state, defaultdict[str, int](int)
    for unit in state.units.values():
        strength[unit.faction] += unit.strength
    held = Counter(county.holder for county in state.counties.values())
    capitals = Counter(state.counties[code].holder for code in game.board.capitals)
    tame = [key for key, faction in state.factions.items() if not faction.wild]
    return {
        "counties": {key: held[key] for key in tame},
        "provinces": {key: capitals[key] for key in tame},
        "strength": {key: strength[key] for key in tame},
        "income": {key: income_of(state, game.rules, key) for key in tame},
    }
