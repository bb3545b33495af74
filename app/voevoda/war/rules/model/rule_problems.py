"""Checks that a set of house rules holds together. The scenario's reader, the deed and the window all ask here."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from voevoda.base.factions import is_faction_id
from voevoda.base.language import Name, _, fold_by_look
from voevoda.war.rules.model.facts import LEDGER_KINDS
from voevoda.war.rules.model.goods import COINS, goods_of
from voevoda.war.rules.model.kinds import POSSIBLE_VERBS, STANDARD_ENTERPRISES, STANDARD_KINDS, Kind
from voevoda.war.rules.model.people import folded_name
from voevoda.war.rules.model.rules import Rules

# The keys that lead to a value, as a scenario has them: ("settings", "fog") or ("kinds", KIND, "actions").
RulePath = tuple[str, ...]

MOST_KINDS = 60  # of unit, and of enterprise
MOST_RESOURCES = 20

# Kinds of unit and of enterprise share the table of prices and the ledger with these words.
RESERVED_KEYS = ("upgrade", "card", "research", "fort", "treasury", "hidden", "stack", *LEDGER_KINDS)
# A technology's table in a scenario has these keys, or else resources.
RESERVED_RESOURCE_KEYS = ("name", "price", "needs")


class RuleProblem(NamedTuple):
    """What is wrong with one value of the rules."""

    path: RulePath
    cause: str


def rule_problems(rules: Rules) -> Iterator[RuleProblem]:
    """Yield each value with which the rules could not be played."""
    yield from _problems_with_counts(rules)
    yield from _problems_with_keys(rules)
    for key, kind in rules.kinds.items():
        yield from _problems_with_kind(rules, key, kind)
    yield from _problems_with_amounts(rules)
    yield from _problems_with_prerequisites(rules)


def _problems_with_counts(rules: Rules) -> Iterator[RuleProblem]:
    tables = (
        ("kinds", rules.kinds, STANDARD_KINDS, MOST_KINDS),
        ("enterprises", rules.enterprises, STANDARD_ENTERPRISES, MOST_KINDS),
        ("resources", rules.resources, [COINS], MOST_RESOURCES),
    )
    for table, entries, standard, most in tables:
        if len(entries) > most:
            yield RuleProblem((table,), _("There can be up to {limit} of these.", limit=most))
        for key in standard:
            if key not in entries:
                yield RuleProblem((table, key), _("Every campaign has this one, so it cannot be deleted."))


def _problems_with_keys(rules: Rules) -> Iterator[RuleProblem]:
    priced = [("kinds", key) for key in rules.kinds] + [("enterprises", key) for key in rules.enterprises]
    # The standard ones come first, so that a problem falls on the master's own.
    priced.sort(key=lambda path: path[1] not in (STANDARD_KINDS if path[0] == "kinds" else STANDARD_ENTERPRISES))
    resources = [("resources", key) for key in rules.resources]
    for paths, reserved in ((priced, RESERVED_KEYS), (resources, RESERVED_RESOURCE_KEYS)):
        taken = set(map(fold_by_look, reserved))
        for table, key in paths:
            if not is_faction_id(key):
                yield RuleProblem((table, key), _("A key is up to 40 letters, digits and hyphens."))
            elif fold_by_look(key) in taken:
                yield RuleProblem((table, key), _("The key “{key}” is in use. Take another.", key=key))
            taken.add(fold_by_look(key))


def _problems_with_kind(rules: Rules, key: str, kind: Kind) -> Iterator[RuleProblem]:
    def problem(trait: str, cause: str) -> RuleProblem:
        return RuleProblem(("kinds", key, trait), cause)

    if kind.weakest > kind.strongest:
        yield problem("strongest", _("A kind's least strength cannot be above its greatest."))
    if not set(kind.may) <= set(POSSIBLE_VERBS[kind.travels]):
        cause = _("Only a land unit embarks, only a sea unit loads and unloads, and a sea unit cannot pillage.")
        yield problem("may", cause)
    elif ("load" in kind.may) != ("unload" in kind.may):
        yield problem("may", _("A kind that loads must unload too, and the other way round."))
    if kind.machine and kind.decoy:
        yield problem("decoy", _("A kind cannot be both a machine and a decoy."))
    if kind.shown_as and kind.shown_as not in rules.kinds:
        yield problem("shown_as", _("There is no kind of unit “{typed}”.", typed=kind.shown_as))
    if kind.raised_at and kind.raised_at not in rules.enterprises:
        yield problem("raised_at", _("There is no kind of enterprise “{typed}”.", typed=kind.raised_at))
    if kind.needs and kind.needs not in rules.researchable:
        yield problem("needs", _("There is no technology “{typed}”.", typed=kind.needs))


def _problems_with_amounts(rules: Rules) -> Iterator[RuleProblem]:
    for key in (*rules.kinds, *rules.enterprises):
        if key not in rules.prices:
            yield RuleProblem(("prices", key), _("This is missing."))
    tables = {
        "prices": rules.prices,
        "income": rules.income,
        "upkeep": rules.upkeep,
        "technologies": rules.technologies,
    }
    for table, amounts in tables.items():
        for key, amount in amounts.items():
            for resource, count in goods_of(amount).items():
                if resource not in rules.resources:
                    yield RuleProblem((table, key), _("There is no resource “{typed}”.", typed=resource))
                elif count < 0 and table != "income":
                    yield RuleProblem((table, key), _("Only an income can be below zero."))


def _problems_with_prerequisites(rules: Rules) -> Iterator[RuleProblem]:
    technologies = rules.researchable
    for key, needed in rules.prerequisites.items():
        path = ("technologies", key, "needs")
        for other in needed:
            if other not in technologies:
                yield RuleProblem(path, _("There is no technology “{typed}”.", typed=other))
        if key in _all_needed_for(key, rules.prerequisites):
            yield RuleProblem(path, _("It would need itself first, so nobody could ever research it."))


def _all_needed_for(technology: str, prerequisites: Mapping[str, tuple[str, ...]]) -> set[str]:
    needed: set[str] = set()
    to_follow = [technology]
    while to_follow:
        further = set(prerequisites.get(to_follow.pop(), ())) - needed
        needed |= further
        to_follow += further
    return needed


def name_problems(rules: Rules) -> Iterator[RuleProblem]:
    """Yield each name that is empty, or that two in a table share. That stops no game, but confuses players."""
    technologies = {key: rules.name_of_technology(key) for key in rules.researchable}
    tables: dict[str, Mapping[str, Name]] = {
        "kinds": {key: kind.name for key, kind in rules.kinds.items()},
        "enterprises": rules.enterprises,
        "resources": rules.resources,
        "technologies": technologies,
    }
    for table, names in tables.items():
        all_names = list(names.values())
        if table == "technologies":  # an operation and an ability card are both found by name
            all_names += [card.name for card in rules.abilities.values()]
        bearers = Counter(folded for name in all_names for folded in set(map(folded_name, name.spellings)))
        for key, name in names.items():
            if not name:
                yield RuleProblem((table, key, "name"), _("It needs a name."))
            elif shared := [spelling for spelling in name.spellings if bearers[folded_name(spelling)] > 1]:
                yield RuleProblem((table, key, "name"), _("Another is already called “{name}”.", name=shared[0]))
