"""Finds the thing that a command names. What a state may not know of is answered as if it were not there."""

import re
from collections.abc import Iterator

from voevoda.base.errors import excerpt
from voevoda.base.language import nearest_spellings
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.world import (
    KIND_BY_LETTER,
    Building,
    City,
    Force,
    Member,
    Offer,
    Owned,
    Record,
    Spy,
    TradeRoute,
    plot_code,
)
from voevoda.realm.rules.orders.declension import is_form_of
from voevoda.realm.rules.orders.lines import LONGEST_WORD
from voevoda.realm.rules.orders.words import Slot, folded, means_all

_Nameable = City | Force | Spy | Building

_CODE = re.compile(r"[a-z][0-9]+")
_MOST_SPELLINGS = 500  # that are searched for the nearest


def find_named(editor: WorldEditor, state: str, slot: Slot, typed: str) -> Record:
    """Return the one record that a state means by a code or a name in this slot, or raise a fault."""
    matches = _matches(editor, state, slot, folded(typed))
    if not matches and slot.among == "C":
        matches = _cities_declined_as(editor, state, typed)
    if not matches:
        suggestions = nearest_spellings(typed, sorted(_spellings_for(editor, state, slot))[:_MOST_SPELLINGS])
        raise FaultError(Cause.NO_SUCH_THING, excerpt(typed, LONGEST_WORD), slot.among, nearest=suggestions)

    fitting = [record for record in matches if _fits(record, slot)]
    if not fitting:
        # A force of one stands for its member, so that a unit raised in this turn can be named.
        fitting = [member for member in _sole_members(editor, matches) if _fits(member, slot)]
    forces = [editor.world.forces[record.force] for record in matches if isinstance(record, Member)]
    fitting_forces = [force for force in forces if _fits(force, slot)]
    if not fitting:
        # Likewise, a sole member stands for its force.
        fitting = [force for force in fitting_forces if editor.members_of(force) == matches]
    if len(fitting) == 1:
        return fitting[0]
    cause = Cause.AMBIGUOUS_NAME if fitting else Cause.WRONG_KIND
    suggestions = [force.code for force in fitting_forces]
    raise FaultError(cause, excerpt(typed, LONGEST_WORD), matches[0].code, nearest=suggestions)


def cities_meant_by_all(editor: WorldEditor, state: str, typed: str) -> list[City]:
    """Return all of a state's cities if the word is ALL, and else none. A city that is named so keeps its name."""
    if not means_all(typed):
        return []
    cities = editor.cities_of(state)
    is_a_name = any(folded(typed) in map(folded, city.name.spellings) for city in cities)
    return [] if is_a_name else cities


def _cities_declined_as(editor: WorldEditor, state: str, typed: str) -> list[Record]:
    """Return the state's cities whose Russian names this could be a case of."""
    return [city for city in editor.cities_of(state) if is_form_of(typed.split(), city.name.ru or city.name.en)]


def _fits(record: Record, slot: Slot) -> bool:
    return record.code[0] in slot.among


def _matches(editor: WorldEditor, state: str, slot: Slot, spelling: str) -> list[Record]:
    """Return the record with this code, or else all of the state's things with this name."""
    record = editor.find(spelling.upper()) if _CODE.fullmatch(spelling) else None
    may_name = _is_known if slot.kind == "code" else _is_own
    if record and may_name(editor, state, record):
        return [record]
    if not spelling:
        return []
    return [thing for thing in _nameable_things(editor, state) if spelling in map(folded, thing.name.spellings)]


def _nameable_things(editor: WorldEditor, state: str) -> list[_Nameable]:
    cities = editor.cities_of(state)
    buildings = [building for city in cities for building in editor.buildings_in(city)]
    return [*cities, *editor.forces_of(state), *editor.spies_of(state), *buildings]


def _sole_members(editor: WorldEditor, records: list[Record]) -> Iterator[Member]:
    for record in records:
        if isinstance(record, Force):
            members = editor.members_of(record)
            if len(members) == 1:
                yield members[0]


def _spellings_for(editor: WorldEditor, state: str, slot: Slot) -> Iterator[str]:
    """Yield the codes and names that may be suggested to a state for a slot."""
    kinds = dict.fromkeys(KIND_BY_LETTER[letter] for letter in slot.among)
    # No foreign city is suggested, since one that is remembered may no longer stand.
    may_suggest = _is_known if slot.kind == "code" and City not in kinds else _is_own
    for kind in kinds:
        for record in editor.table(kind).values():
            if may_suggest(editor, state, record):
                yield record.code
                if isinstance(record, _Nameable) and _is_own(editor, state, record):
                    yield from record.name.spellings


def _is_own(editor: WorldEditor, state: str, record: Record) -> bool:
    owned = editor.world.cities[record.city] if isinstance(record, Building) else record
    return isinstance(owned, Owned) and owned.owner == state


def _is_known(editor: WorldEditor, state: str, record: Record) -> bool:
    """Return whether a state may know the code of something that need not be its own."""
    if isinstance(record, Offer):
        return editor.are_trading_partners(state, record.owner)
    if isinstance(record, TradeRoute):
        # One that is proposed in this very turn cannot have been read of.
        return state == record.owner or (state == record.partner and record.code in editor.before.routes)
    if _is_own(editor, state, record):
        return True
    if not isinstance(record, City):
        return False
    sighting = editor.world.memories[state].cells.get(plot_code(record.at))
    return sighting is not None and sighting.city == record.code
