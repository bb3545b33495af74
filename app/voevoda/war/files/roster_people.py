"""Turns a row of the roster of people into deeds (L1, L2)."""

from collections.abc import Iterator

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.war.files.roster_cells import faction_vocabulary, is_same, read_flag, read_number
from voevoda.war.files.roster_names import NOBODY, NameMatcher
from voevoda.war.files.roster_rows import RosterRow, column_heading, purse_column
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.people import Account, Person, new_id
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import capitalised


class PersonRowReader:
    """Reads the rows of a list of people, in which each row is another person."""

    def __init__(self, game: Game, matcher: NameMatcher) -> None:
        self._matcher = matcher
        self._factions = faction_vocabulary(game)
        self._listed: set[str] = set()  # the ids of the earlier rows' people

    def read(self, game: Game, row: RosterRow) -> list[Deed]:
        """Return the deeds, if any are needed, that add a row's person or change one, and that set the purse.

        A row from the window has an id, so its name may be a new one. A row from a sheet is known by its name.
        """
        state = game.state
        typed = row.get("person", "")
        if not typed:
            raise RefusalError(_("{name} is missing.", name=column_heading("person")))
        faction = self._factions.read(row, "faction") if row.get("faction") else None
        key = row.get("id") or self._matcher.person(game, typed, faction, _("Leave the row out"), self._listed)
        if key == NOBODY:
            return []
        if key in self._listed:
            raise RefusalError(_("{name} is in an earlier row too.", name=state.people[key].name))

        old = state.people.get(key)
        if old:
            name = Name(typed) if row.get("id") and not is_same(old.name, Name(typed)) else old.name
            is_leader = read_flag(row, "leader") if "leader" in row else old.leader
            new = Person(name, faction or old.faction, is_leader)
        elif faction is None and self._matcher.questions:
            return []  # the answer may yet show who this is
        else:
            new = Person(Name(typed), self._factions.read(row, "faction"), read_flag(row, "leader"))
            key = new_id(new.name, [*state.people, *state.factions])
        self._listed.add(key)
        put = [] if new == old else [deeds.PutPerson(key, new.name, new.faction, new.leader)]
        return [*put, *_grants(game, row, Account(new.faction, key))]


def _grants(game: Game, row: RosterRow, account: Account) -> Iterator[Deed]:
    """Yield the gifts and fines that bring a purse to what a row says. An empty cell leaves a resource as it is."""
    held = game.state.purse(account).goods
    for resource, name in game.rules.resources.items():
        if text := row.get(purse_column(resource)):
            wanted = read_number(text, capitalised(str(name)), LARGEST_NUMBER)
            if difference := wanted - held.get(resource, 0):
                yield deeds.Grant(account.faction, difference, resource, account.person)
