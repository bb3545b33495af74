"""A Realm campaign's entries, and what a correction changes, in words."""

from collections.abc import Iterator, Mapping

from voevoda.base.language import _
from voevoda.realm.campaign import entries
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model.steps import Ruled
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.world import City, Mover, World
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.deeds import describe_deed, describe_ruling
from voevoda.realm.text.names import Names, format_cell, format_number
from voevoda.storage.draft import PlayedTurn


def describe_edit(edit: entries.Edit, names: Names) -> str:
    """Return a sentence that says what an edit does."""
    match edit:
        case entries.LetterReceived():
            return _("Orders from {state}.", state=names.state(edit.letter.state))
        case entries.LetterWithdrawn():
            return _("The orders from {state} are withdrawn.", state=names.state(edit.state))
        case entries.DeedDone():
            return describe_deed(edit.deed, names)
        case entries.RulingMade():
            return describe_ruling(edit.ruling, names)
        case entries.RulingWithdrawn():
            return _("Withdrawn. {ruling}", ruling=describe_ruling(edit.ruling, names))


def describe_awaited_orders(world: World, draft: RealmDraft) -> Iterator[str]:
    """Yield a warning if any state that has no steward has sent no orders."""
    awaited = [
        f"{state.name} ({state.code})"
        for state in world.states.values()
        if not (state.is_out or state.steward or state.code in draft.letters)
    ]
    if awaited:
        yield _("No orders yet from: {states}.", states=", ".join(awaited))


def describe_no_longer_applying(played: PlayedTurn[RealmDraft, Turn]) -> Iterator[str]:
    """Yield a warning for each edit that a correction has stranded, and each ruling whose subject does not arise."""
    if not played.draft.stranded and not played.draft.rulings:
        return  # a large game's names are slow to gather
    names = Names(master_view(played.turn.before))
    followed = [step.ruling for step in played.turn.steps if isinstance(step, Ruled)]
    unused = [entries.RulingMade(ruling) for ruling in played.draft.rulings.values() if ruling not in followed]
    for edit in (*played.draft.stranded, *unused):
        yield _("No longer applies. {ruling}", ruling=describe_edit(edit, names))


def describe_differences(old: World, new: World, names: Names) -> Iterator[str]:
    """Yield a line for each score, city, force and spy that differs between two outcomes of one turn."""
    label = _("Score:").lower()
    for code, state in new.states.items():
        old_state = old.states.get(code)
        if old_state and old_state.score != state.score:
            yield f"{names.state(code)}: {label} {format_number(old_state.score)} → {format_number(state.score)}"
    yield from _table_differences(old.cities, new.cities, names)
    yield from _table_differences(old.forces, new.forces, names)
    yield from _table_differences(old.spies, new.spies, names)


def _table_differences(old: Mapping[str, City | Mover], new: Mapping[str, City | Mover], names: Names) -> Iterator[str]:
    for code in {**old, **new}:
        old_text = _summarise(old.get(code), names)
        new_text = _summarise(new.get(code), names)
        if old_text != new_text:
            yield f"{names.thing(code)}: {old_text} → {new_text}"


def _summarise(record: City | Mover | None, names: Names) -> str:
    """Return a city's owner and people, or where a force or a spy is."""
    if record is None:
        return "—"
    if isinstance(record, City):
        return f"{names.state(record.owner)}, {names.goods({PEOPLE: record.people})}"
    return format_cell(record.at)
