"""A Realm campaign's entries, in words."""

from collections.abc import Iterator

from voevoda.campaign.core.draft import AnyPlayedTurn
from voevoda.campaign.realm import entries
from voevoda.campaign.realm.draft import RealmDraft
from voevoda.language import _
from voevoda.narration.realm.hand import tell_deed, tell_ruling
from voevoda.narration.realm.names import Names
from voevoda.realm.resolve import Turn
from voevoda.realm.secrecy import master_view
from voevoda.realm.steps import Ruled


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


def tell_left_out(played: AnyPlayedTurn[RealmDraft, Turn]) -> Iterator[str]:
    """Entries that a correction has stranded, and rulings whose subjects do not arise."""
    names = Names(master_view(played.turn.before))
    followed = [step.ruling for step in played.turn.steps if isinstance(step, Ruled)]
    unused = [entries.RulingMade(one) for one in played.draft.rulings.values() if one not in followed]
    for edit in (*played.draft.stranded, *unused):
        yield _("No longer applies. {ruling}", ruling=tell_edit(edit, names))
