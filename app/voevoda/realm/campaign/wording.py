"""A Realm campaign's entries, in words."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.realm.campaign import entries
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model.steps import Ruled
from voevoda.realm.rules.model.world import City, Mover, World
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.deeds import tell_deed, tell_ruling
from voevoda.realm.text.names import Names, cell, number
from voevoda.storage.draft import AnyPlayedTurn


def tell_edit(edit: entries.Edit, names: Names) -> str:
    match edit:
        case entries.LetterReceived():
            return _("Orders from {state}.", state=names.state(edit.letter.state))
        case entries.LetterWithdrawn():
            return _("The orders from {state} are withdrawn.", state=names.state(edit.state))
        case entries.DeedDone():
            return tell_deed(edit.deed, names)
        case entries.RulingMade():
            return tell_ruling(edit.ruling, names)
    return _("Withdrawn. {ruling}", ruling=tell_ruling(edit.ruling, names))


def tell_awaited(world: World, draft: RealmDraft) -> Iterator[str]:
    silent = (one for one in world.states.values() if not (one.is_out or one.steward or one.code in draft.letters))
    if states := ", ".join(f"{one.name} ({one.code})" for one in silent):
        yield _("No orders yet from: {states}.", states=states)


def tell_left_out(played: AnyPlayedTurn[RealmDraft, Turn]) -> Iterator[str]:
    """Entries that a correction has stranded, and rulings whose subjects do not arise."""
    names = Names(master_view(played.turn.before))
    followed = [step.ruling for step in played.turn.steps if isinstance(step, Ruled)]
    unused = [entries.RulingMade(one) for one in played.draft.rulings.values() if one not in followed]
    for edit in (*played.draft.stranded, *unused):
        yield _("No longer applies. {ruling}", ruling=tell_edit(edit, names))


def differences(was: World, now: World, names: Names) -> Iterator[str]:
    """Between two ends of one turn."""
    for code, state in now.states.items():
        if code in was.states and was.states[code].score != state.score:
            yield f"{names.state(code)}: {_('Score:').lower()} {number(was.states[code].score)} → {number(state.score)}"
    for table in ("cities", "forces", "spies"):
        old, new = getattr(was, table), getattr(now, table)
        for code in old | new:
            one, other = (_standing(records.get(code), names) for records in (old, new))
            yield from [f"{names.thing(code)}: {one} → {other}"] * (one != other)


def _standing(record: City | Mover | None, names: Names) -> str:
    if isinstance(record, City):
        return f"{names.state(record.owner)}, {names.goods({PEOPLE: record.people})}"
    return cell(record.at) if record else "—"
