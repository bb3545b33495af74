"""Finds what keeps a kind, a resource, an operation or a technology from being deleted or changed."""

from collections.abc import Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model.facts import SectorFinding, UnitFinding
from voevoda.war.rules.model.goods import goods_of
from voevoda.war.rules.model.invariants import problem_with_unit
from voevoda.war.rules.model.rule_entries import Entry, names_in, users_in_rules, without_entry
from voevoda.war.rules.model.rule_problems import RuleProblem, name_problems, rule_problems
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, State

_MOST_USERS_NAMED = 5


def problems_with_change(game: Game, rules: Rules) -> list[RuleProblem]:
    """Return all that the master must mend before a game takes these rules.

    A fault in the names that the game has had all along is let be.
    """
    known = {problem.path for problem in name_problems(game.rules)}
    of_names = [problem for problem in name_problems(rules) if problem.path not in known]
    return [*of_names, *rule_problems(rules), *conflicts_with_game(game, rules)]


def without_unused_entry(state: State, rules: Rules, entry: Entry) -> Rules:
    """Return the rules without an entry. If the game or another rule uses it, refuse, and name what does."""
    if entry.is_standard:
        raise RefusalError(_("Every campaign has this one, so it cannot be deleted."))
    users = users_in_rules(rules, entry) + users_in_game(state, entry.table, entry.key)
    if entry.table == "operations":
        users += users_in_game(state, "technologies", entry.key)
    if users:
        raise RefusalError(in_use_sentence(str(names_in(rules, entry.table)[entry.key]), users))
    return without_entry(rules, entry)


def conflicts_with_game(game: Game, rules: Rules) -> Iterator[RuleProblem]:
    """Yield each thing in a game that new rules would have no place for."""
    old = game.rules
    tables = (
        ("kinds", {key: kind.name for key, kind in old.kinds.items()}, rules.kinds),
        ("enterprises", old.enterprises, rules.enterprises),
        ("resources", old.resources, rules.resources),
        ("operations", {key: card.name for key, card in old.operations.items()}, rules.operations),
        ("technologies", {key: old.name_of_technology(key) for key in old.researchable}, rules.researchable),
    )
    for table, old_names, kept in tables:
        for key in old_names:
            users = [] if key in kept else users_in_game(game.state, table, key)
            if users:
                yield RuleProblem((table, key), in_use_sentence(str(old_names[key]), users))
    for key in rules.operations.keys() & old.abilities.keys():
        yield RuleProblem(("operations", key), _("The key “{key}” is in use. Take another.", key=key))
    yield from _stranded_units(Game(game.board, rules, game.state))


def people_with_frozen_purses(game: Game, rules: Rules) -> list[str]:
    """Return the ids of the people whose goods would be out of reach, since the new rules have no purses (L2)."""
    if not game.rules.settings.purses or rules.settings.purses:
        return []
    return [person for person, purse in game.state.purses.items() if any(purse.goods.values())]


def in_use_sentence(name: str, users: list[str]) -> str:
    """Return why something cannot be deleted, with the first few of the things that use it."""
    listed = ", ".join(users[:_MOST_USERS_NAMED]) + ("…" if len(users) > _MOST_USERS_NAMED else "")
    return _("“{name}” cannot be deleted while it is in use: {users}.", name=name, users=listed)


def _stranded_units(game: Game) -> Iterator[RuleProblem]:
    """Yield a problem for the first unit of each kind that its new traits would not let be where it is."""
    seen = set()
    for code in in_code_order(game.state.units):
        unit = game.state.units[code]
        if unit.kind in seen or unit.kind not in game.rules.kinds:
            continue
        if cause := problem_with_unit(game, unit):
            seen.add(unit.kind)
            yield RuleProblem(("kinds", unit.kind, "travels"), _("Unit {unit}: {cause}", unit=code, cause=cause))


def users_in_game(state: State, table: str, key: str) -> list[str]:
    """Return the codes and names of whatever uses an entry of one of the rules' tables."""
    finders = {
        "kinds": _users_of_kind,
        "enterprises": _users_of_enterprise,
        "resources": _users_of_resource,
        "operations": _users_of_operation,
        "technologies": _users_of_technology,
    }
    return list(dict.fromkeys(finders[table](state, key)))


def _users_of_kind(state: State, key: str) -> Iterator[str]:
    yield from in_code_order(code for code, unit in state.units.items() if unit.kind == key)
    for estate in state.estates.values():
        if any(isinstance(finding, UnitFinding) and finding.kind == key for finding in estate.findings):
            yield _("Scouting").lower()


def _users_of_enterprise(state: State, key: str) -> Iterator[str]:
    for code, county in state.counties.items():
        yield from (f"{enterprise.name} ({code})" for enterprise in county.enterprises if enterprise.kind == key)
    for estate in state.estates.values():
        for finding in estate.findings:
            if isinstance(finding, SectorFinding) and any(kind == key for _name, kind in finding.enterprises):
                yield _("Scouting").lower()


def _users_of_resource(state: State, key: str) -> Iterator[str]:
    yield from (str(state.factions[faction].name) for faction, estate in state.estates.items() if key in estate.stock)
    yield from (str(state.people[person].name) for person, purse in state.purses.items() if key in purse.stock)
    for code, county in state.counties.items():
        for enterprise in county.enterprises:
            if key in goods_of(enterprise.income or 0):
                yield f"{enterprise.name} ({code})"


def _users_of_operation(state: State, key: str) -> Iterator[str]:
    cards = state.cards | (state.shelf.cards if state.shelf else {})
    yield from (f"#{serial}" for serial in in_code_order(cards) if cards[serial].operation == key)
    for code, county in state.counties.items():
        yield from (f"{enterprise.name} ({code})" for enterprise in county.enterprises if key in enterprise.makes)


def _users_of_technology(state: State, key: str) -> Iterator[str]:
    for faction, estate in state.estates.items():
        if key in estate.technologies:
            yield str(state.factions[faction].name)
