"""Puts into words a turn's edits, and what a correction would change."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.tabletop.rules.table import Table
from voevoda.tabletop.text.sentences import describe_act
from voevoda.war.campaign.correction import Replay
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import (
    AtTable,
    CardDoubted,
    CardEntered,
    CardLeft,
    CardWithdrawn,
    ComputerCleared,
    DeedDone,
    Edit,
    HandedOver,
    MapRedrawn,
    Photo,
    PhotoDoubted,
    PhotoLeftOut,
    RulingMade,
    RulingWithdrawn,
    SecondCardSettled,
    Sender,
    computer_faction_of,
    sender_of,
)
from voevoda.war.campaign.references import missing_reference
from voevoda.war.campaign.seats import Seats
from voevoda.war.rules.computer.styles import style_names
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import Game, OperationCard, State, Unit
from voevoda.war.rules.model.steps import Overruled, Voided
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.rulings import describe_ruling
from voevoda.war.text.step_sentences import describe_step

_RECEIPT_SHOWN = 5  # characters


def describe_edit(edit: Edit, names: Names) -> str:
    """Return an edit in a few words, as the journal and the notice of an undo show it."""
    text = _describe_what_was_done(edit, names)
    if computer_faction_of(edit):
        return f"{text} · {_('computer')}"
    sender = sender_of(edit)
    return f"{text} · {describe_sender(sender)}" if sender else text


def describe_sender(sender: Sender) -> str:
    """Return who sent an entry by phone."""
    return _("by phone: {name}, receipt {receipt}", name=sender.name, receipt=short_receipt(sender.receipt))


def short_receipt(receipt: str) -> str:
    """Return as much of a receipt as people compare."""
    return receipt[:_RECEIPT_SHOWN]


def _describe_what_was_done(edit: Edit, names: Names) -> str:
    match edit:
        case SecondCardSettled():
            return _("{unit}: one of two cards is chosen", unit=names.head(edit.head))
        case CardEntered(late=True):
            return f"{names.card(edit.card)} · {_('late')}"
        case CardLeft():
            return f"{names.card(edit.card)} · {_('late, left out')}"
        case CardEntered():
            return names.card(edit.card)
        case CardDoubted():
            return _("{unit}: to come back to", unit=names.head(edit.head))
        case CardWithdrawn():
            return _("{unit}: card withdrawn", unit=names.head(edit.head))
        case PhotoDoubted():
            return _describe_doubt(edit)
        case PhotoLeftOut():
            return _("{unit}: a tick card is left out", unit=edit.unit or "?")
        case HandedOver():
            return _describe_handover(edit, names)
        case ComputerCleared():
            return _("the computer's cards and purchases")
        case MapRedrawn():
            return _("the change of map")
        case DeedDone():
            return describe_deed(edit.deed, names)
        case AtTable():
            return _("At the table: {what}", what=describe_act(edit.act, Table()))
        case RulingMade():
            return describe_ruling(edit.ruling, names)
        case RulingWithdrawn():
            return _("Withdrawn. {ruling}", ruling=describe_ruling(edit.ruling, names))


def _describe_doubt(doubt: PhotoDoubted) -> str:
    if doubt.reasons:
        return _("{unit}: a doubtful tick card", unit=doubt.unit or "?")
    return _("{unit}: a tick card that was read after the deadline", unit=doubt.unit)


def _describe_handover(handover: HandedOver, names: Names) -> str:
    styles = handover.styles.items()
    handed = [f"{names.faction(key)} ({style_names().get(style, style)})" for key, style in styles if style]
    taken_back = [names.faction(key) for key, style in styles if not style]
    sentences = []
    if handed:
        sentences.append(_("Handed to the computer: {factions}.", factions=comma_list(handed)))
    if taken_back:
        sentences.append(_("Taken back from the computer: {factions}.", factions=comma_list(taken_back)))
    return " ".join(sentences)


def describe_unplayed_seats(seats: Seats, draft: Draft, game: Game) -> list[str]:
    """Return a sentence on the computer's factions that have no cards of its writing, if there are any."""
    factions = [str(game.state.factions[faction].name) for faction in seats.without_cards(draft, game)]
    if not factions:
        return []
    return [_("Handed to the computer, but it has no cards in for: {factions}.", factions=comma_list(factions))]


def describe_photo(photo: Photo) -> str:
    """Return how a tick card came in."""
    sources = {
        "file": _("from the picture {file}", file=photo.file),
        "folder": _("from the watched folder, {file}", file=photo.file),
        "camera": _("from the camera"),
        "phone": _("from a phone's camera"),
    }
    source = sources[photo.source]
    return _("{source}, settled by the master", source=source) if photo.is_settled else source


def describe_doubted_photos(draft: Draft) -> list[str]:
    """Return a sentence on the tick cards that still wait for the master, if there are any."""
    count = len(draft.doubted_photos)
    if not count:
        return []
    return [ngettext("{n} doubtful tick card waits at the desk.", "{n} doubtful tick cards wait at the desk.", count)]


def describe_second_cards(draft: Draft, names: Names) -> list[str]:
    """Return a sentence on the units whose cards came from two sources, if the master has not looked at them."""
    heads = dict.fromkeys(names.head(second.head) for second in draft.sources.second_cards())
    if not heads:
        return []
    return [_("Two cards came for: {units}. The later counts, unless you choose at the desk.", units=comma_list(heads))]


def describe_stranded(draft: Draft, game: Game, edits: Iterable[Edit] | None = None) -> list[str]:
    """Return a warning for each edit that no longer applies, by default for all of the draft's."""
    if edits is None:
        edits = draft.stranded
    warnings = []
    for edit in edits:
        match edit:
            case MapRedrawn():
                warnings.append(_("This turn's change of map no longer applies: it was made to another map."))
            case DeedDone():
                deed = describe_deed(edit.deed, Names(master_view(game)))
                cause = _why_refused(game, edit.deed)
                warnings.append(_("No longer applies: {deed}. {cause}", deed=deed, cause=cause).strip())
            case CardEntered() if edit.card.head not in draft.cards:
                if missing := missing_reference(game, edit):
                    warnings.append(
                        _("The card “{card}” no longer applies: {unit} is not in play.", card=edit.text, unit=missing)
                    )
    return warnings


def _why_refused(game: Game, deed: Deed) -> str:
    """Return why a deed cannot be done, or an empty text if it can."""
    try:
        apply_deed(game, deed)
    except RefusalError as refusal:
        return " ".join(refusal.problems)
    return ""


def describe_no_longer_applying(replay: Replay, names: Names) -> list[str]:
    """Return a warning for each edit, action and ruling of a turn that a correction newly puts out of effect."""
    old = replay.was
    new = replay.now
    newly_stranded = [edit for edit in new.draft.stranded if edit not in old.draft.stranded]
    warnings = describe_stranded(new.draft, new.turn.before, newly_stranded)
    already_void = {(step.box, step.action) for step in old.turn.steps if isinstance(step, Voided)}
    for step in new.turn.steps:
        if isinstance(step, Voided) and (step.box, step.action) not in already_void:
            warnings.append(describe_step(step, names))
    # A stored turn has no list of its unused rulings, so they are told by its steps.
    applied = {step.ruling for step in old.turn.steps if isinstance(step, Overruled)}
    already_unused = [ruling for ruling in old.draft.rulings if ruling not in applied]
    for ruling in new.turn.unused_rulings:
        if ruling not in already_unused:
            warnings.append(_("No longer applies. {ruling}", ruling=describe_ruling(ruling, names)))
    return warnings


class _Comparison(NamedTuple):
    """One fact in two states, in words."""

    subject: str
    before: str
    after: str


def describe_differences(was: State, now: State, names: Names) -> Iterator[str]:
    """Yield a line for each thing in which two endings of a turn differ."""
    yield from _describe_changes(_compare_units(was, now))
    yield from _county_differences(was, now, names)
    yield from _describe_changes(_compare_estates(was, now, names))
    yield from _describe_changes(_compare_items(was, now))
    yield from _describe_changes(_compare_cards(was, now))


def _describe_changes(comparisons: Iterable[_Comparison]) -> Iterator[str]:
    for subject, before, after in comparisons:
        if before != after:
            yield _("{subject}: {after} (was: {before})", subject=subject, before=before, after=after)


def _compare_units(old: State, new: State) -> Iterator[_Comparison]:
    for code in in_code_order(old.units.keys() | new.units.keys()):
        yield _Comparison(code, _describe_fate(old.units.get(code)), _describe_fate(new.units.get(code)))
        if code in old.units and code in new.units:
            strengths = (_("strength {strength}", strength=state.units[code].strength) for state in (old, new))
            yield _Comparison(code, *strengths)


def _describe_fate(unit: Unit | None) -> str:
    if unit is None:
        return _("destroyed")
    facts = [_("in {sector}", sector=unit.at)]
    if unit.hidden:
        facts.append(_("hidden"))
    if unit.aboard:
        facts.append(_("aboard {fleet}", fleet=unit.aboard))
    return ", ".join(facts)


def _county_differences(old: State, new: State, names: Names) -> Iterator[str]:
    for code, new_county in new.counties.items():
        old_county = old.counties.get(code, new_county)
        if old_county == new_county:
            continue
        sector = names.sector(code)
        holders = _Comparison(sector, names.faction(old_county.holder), names.faction(new_county.holder))
        yield from _describe_changes([holders])
        if old_county.enterprises != new_county.enterprises or old_county.pillage_due != new_county.pillage_due:
            yield _("{county}: its enterprises fare differently", county=sector)


def _compare_estates(old: State, new: State, names: Names) -> Iterator[_Comparison]:
    for key, new_estate in new.estates.items():
        if old_estate := old.estates.get(key):
            faction = names.faction(key)
            treasury = _("Treasury").lower()
            energy = _("Energy").lower()
            yield _Comparison(f"{faction}, {treasury}", names.goods(old_estate.goods), names.goods(new_estate.goods))
            yield _Comparison(f"{faction}, {energy}", str(old_estate.energy), str(new_estate.energy))
    for key, person in new.people.items():
        account = Account(person.faction, key)
        was = names.goods(old.purse(account).goods)
        yield _Comparison(f"{person.name}, {_('Purse').lower()}", was, names.goods(new.purse(account).goods))


def _compare_items(old: State, new: State) -> Iterator[_Comparison]:
    for code in in_code_order(new.items.keys() & old.items.keys()):
        yield _Comparison(code, _whereabouts(old.items[code]), _whereabouts(new.items[code]))


def _whereabouts(item: Item) -> str:
    return item.bearer or item.at


def _compare_cards(old: State, new: State) -> Iterator[_Comparison]:
    for serial in in_code_order(new.cards.keys() & old.cards.keys()):
        yield _Comparison(f"#{serial}", _describe_spent(old.cards[serial]), _describe_spent(new.cards[serial]))


def _describe_spent(card: OperationCard) -> str:
    return _("spent") if card.spent else _("unspent")
