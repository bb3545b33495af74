"""Edits, and what a correction would change, in words."""

from collections.abc import Iterable, Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.tabletop.rules.table import Table
from voevoda.tabletop.text.sentences import tell_act
from voevoda.war.campaign.correction import Replay
from voevoda.war.campaign.draft import Draft, head_of
from voevoda.war.campaign.entries import (
    AtTable,
    CardDoubted,
    CardEntered,
    CardWithdrawn,
    DeedDone,
    Edit,
    MapRedrawn,
    RulingMade,
)
from voevoda.war.campaign.prepared import missing_from
from voevoda.war.rules.deeds.apply_deed import perform
from voevoda.war.rules.model.state import Game, State, Unit
from voevoda.war.rules.model.steps import Voided
from voevoda.war.rules.orders import write_card
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.deeds import tell_deed
from voevoda.war.text.names import Names
from voevoda.war.text.rulings import tell_ruling
from voevoda.war.text.sentences import tell


def tell_edit(edit: Edit, names: Names) -> str:
    match edit:
        case CardEntered():
            return write_card(edit.card)
        case CardDoubted():
            return _("{unit}: to come back to", unit=edit.head)
        case CardWithdrawn():
            return _("{unit}: card withdrawn", unit=edit.head)
        case MapRedrawn():
            return _("the change of map")
        case DeedDone():
            return tell_deed(edit.deed, names)
        case AtTable():
            return _("At the table: {what}", what=tell_act(edit.act, Table()))
        case RulingMade():
            return tell_ruling(edit.ruling, names)
    return _("Withdrawn. {ruling}", ruling=tell_ruling(edit.ruling, names))


def tell_stranded(draft: Draft, game: Game, edits: Iterable[Edit] | None = None) -> list[str]:
    told = []
    for edit in draft.stranded if edits is None else edits:
        if isinstance(edit, MapRedrawn):
            told.append(_("This turn's change of map no longer applies: it was made to another map."))
        elif isinstance(edit, DeedDone):
            deed, cause = tell_deed(edit.deed, Names(master_view(game))), _why_not(game, edit)
            told.append(_("No longer applies: {deed}. {cause}", deed=deed, cause=cause).strip())
        elif isinstance(edit, CardEntered) and head_of(edit) not in draft.cards and (gone := missing_from(game, edit)):
            told.append(_("The card “{card}” no longer applies: {unit} is not in play.", card=edit.text, unit=gone))
    return told


def _why_not(game: Game, edit: DeedDone) -> str:
    try:
        perform(game, edit.deed)
    except RefusalError as refusal:
        return " ".join(refusal.problems)
    return ""


def no_longer_applying(replay: Replay, names: Names) -> list[str]:
    was, now = replay.was, replay.now
    stranded = [edit for edit in now.draft.stranded if edit not in was.draft.stranded]
    unused = (ruling for ruling in now.turn.unused_rulings if ruling not in was.turn.unused_rulings)
    were_void = {(step.box, step.action) for step in was.turn.steps if isinstance(step, Voided)}
    voided = (step for step in now.turn.steps if isinstance(step, Voided) and (step.box, step.action) not in were_void)
    return [
        *tell_stranded(now.draft, now.turn.before, stranded),
        *(tell(step, names) for step in voided),
        *(_("No longer applies. {ruling}", ruling=tell_ruling(ruling, names)) for ruling in unused),
    ]


def differences(was: State, now: State, names: Names) -> Iterator[str]:
    def change(subject: str, before: str, after: str) -> Iterator[str]:
        if before != after:
            yield _("{subject}: {after} (was: {before})", subject=subject, before=before, after=after)

    for code in in_code_order(was.units.keys() | now.units.keys()):
        yield from change(code, _fate(was.units.get(code)), _fate(now.units.get(code)))
    for code, county in now.counties.items():
        if county != (old := was.counties.get(code, county)):
            sector = names.sector(code)
            yield from change(sector, names.faction(old.holder), names.faction(county.holder))
            if (old.enterprises, old.pillage_due) != (county.enterprises, county.pillage_due):
                yield _("{county}: its enterprises fare differently", county=sector)
    for key in (key for key in now.estates if key in was.estates):
        money = (str(state.estates[key].treasury) for state in (was, now))
        yield from change(f"{names.faction(key)}, {_('Treasury').lower()}", *money)
        energy = (str(state.estates[key].energy) for state in (was, now))
        yield from change(f"{names.faction(key)}, {_('Energy').lower()}", *energy)
    for code in in_code_order(now.items.keys() & was.items.keys()):
        yield from change(code, *(state.items[code].bearer or state.items[code].at for state in (was, now)))
    for serial in in_code_order(now.cards.keys() & was.cards.keys()):
        spent = (_("spent") if state.cards[serial].spent else _("unspent") for state in (was, now))
        yield from change(f"#{serial}", *spent)


def _fate(unit: Unit | None) -> str:
    if unit is None:
        return _("destroyed")
    notes = [_("in {sector}", sector=unit.at), _("hidden") * unit.hidden]
    return ", ".join(filter(None, [*notes, unit.aboard and _("aboard {fleet}", fleet=unit.aboard)]))
