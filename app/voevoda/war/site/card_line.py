"""Reads a card as it is typed or tapped on one line, and works out how the line could go on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import _, fold_by_look
from voevoda.war.entry.completions import Completion, box_completions, head_completions
from voevoda.war.files.card_batch import reading_warnings
from voevoda.war.rules.model.cards import Card, Play, faction_of_form
from voevoda.war.rules.model.facts import SectorFinding
from voevoda.war.rules.orders.reader import Reading
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.site.desks import Desk

LONGEST_LINE = 300

_MOST_OFFERS = 200  # an operation on the global form may have the whole map in reach

# The last box begins after the last comma or colon or, if there is none, after the unit.
_LAST_BOX = re.compile(r"(.*[,:]|[^@\s]\S*\s)(.*)", re.DOTALL)


class Offer(NamedTuple):
    """Something to tap, and the line that then stands."""

    text: str
    caption: str
    line: str
    sector: str | None


class ReadBox(NamedTuple):
    """One action, as it is read."""

    words: str
    line_before: str  # the line without it and those after it


class LineReading(NamedTuple):
    """All that is shown under the line."""

    head: str = ""
    title: str = ""
    boxes: tuple[ReadBox, ...] = ()
    error: str = ""
    warnings: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()


def read_card(desk: Desk, line: str) -> Reading | None:
    """Return what a line says, or None if it is blank. One that the guest may not write raises `UnreadableError`."""
    if len(line) > LONGEST_LINE:
        raise UnreadableError(_("The line is longer than {limit} characters.", limit=LONGEST_LINE), 0, len(line))
    reading = desk.model.reader_of_pastes.read_line(line)
    if reading and (problem := desk.problem_with(reading.card)):
        raise UnreadableError(problem, 0, len(line))
    return reading


def read_line_so_far(desk: Desk, line: str) -> LineReading:
    """Return how a line is read, what would fail on it, and what could come next."""
    line = line.lstrip()
    try:
        reading = read_card(desk, line)
    except UnreadableError as error:
        offers = tuple(_offers_for_last_word(desk, line)) if len(line) <= LONGEST_LINE else ()
        # A word that can still be finished is no error as yet.
        return LineReading(error="" if offers else error.cause, offers=offers)
    if reading is None:
        return LineReading()
    card = reading.card
    model = desk.model
    boxes = [
        ReadBox(model.describe_actions(card.head, [action]), open_line(desk, Card(card.head, card.actions[:index])))
        for index, action in enumerate(card.actions)
    ]
    warnings = [*reading_warnings(reading), *(desk.warnings(card) if card.actions else ())]
    all_offers = (*_offers_for_last_word(desk, line), *_enterprises(desk, card), *_offers_for_next_box(desk, card))
    by_line = {offer.line: offer for offer in all_offers}
    title = model.names.head(card.head) if card.is_form else f"{card.head} · {model.describe_head(card.head)}"
    return LineReading(card.head, title, tuple(boxes), warnings=tuple(warnings), offers=tuple(by_line.values()))


def open_line(desk: Desk, card: Card) -> str:
    """Return a card's line, ready for its next box. A global form goes by its faction's name, if that can be read."""
    head = card.head
    if card.is_form:
        named = f"@{desk.model.names.faction(faction_of_form(head))}"
        head = named if _card_in(desk, f"{named}:") == Card(head) else head
    return f"{head}: " + "".join(f"{write_action(action)}, " for action in card.actions)


def _offers_for_last_word(desk: Desk, line: str) -> Iterator[Offer]:
    """Yield what the last word of a line may be the beginning of."""
    model = desk.model
    last_box = _LAST_BOX.fullmatch(line)
    before = _card_in(desk, last_box[1]) if last_box else None
    if last_box is None or before is None:
        if not model.is_complete(line, model.read_head(line, keys_first=False)):
            yield from _heads(desk, line)
        return
    start, typed = last_box.groups()
    if typed.strip() and not model.is_complete(typed, model.read_box(before.head, typed, keys_first=False)):
        for completion in _actions(desk, before, typed.lstrip()):
            if completion.text != typed.strip():
                yield _offer(completion, f"{start.rstrip()} {completion.text}")


def _card_in(desk: Desk, line: str) -> Card | None:
    try:
        reading = read_card(desk, line)
    except UnreadableError:
        return None
    return reading.card if reading else None


def _heads(desk: Desk, typed: str) -> Iterator[Offer]:
    completions = head_completions(desk.model, typed, entered=desk.entries)
    beginning = fold_by_look(typed.strip())
    for completion in sorted(completions, key=lambda found: not fold_by_look(found.text).startswith(beginning)):
        if _card_in(desk, completion.text):
            yield _offer(completion, f"{completion.text}: ")


def _enterprises(desk: Desk, card: Card) -> Iterator[Offer]:
    """Yield the enterprises that a card's last operation could be aimed at, as far as the guest knows of them."""
    play = card.actions[-1] if card.actions else None
    if not isinstance(play, Play) or not play.sector:
        return
    if not desk.model.game.operation_of(play.serial).target_slots(play.price).enterprise:
        return
    county = desk.model.view.counties.get(play.sector)
    names = [enterprise.name for enterprise in county.enterprises] if county else []
    for finding in desk.holdings.report.findings if desk.holdings else ():
        if isinstance(finding, SectorFinding) and finding.sector == play.sector:
            names += [name for name, _kind in finding.enterprises]
    start = open_line(desk, Card(card.head, card.actions[:-1]))
    for name in map(str, names):
        if name != play.enterprise and fold_by_look(name).startswith(fold_by_look(play.enterprise or "")):
            yield Offer(name, "", start + write_action(replace(play, enterprise=name)), None)


def _offers_for_next_box(desk: Desk, card: Card) -> Iterator[Offer]:
    """Yield what could go into a card's next box."""
    if _has_room(desk, card):
        for completion in _actions(desk, card, ""):
            yield _offer(completion, open_line(desk, card) + completion.text)


def _actions(desk: Desk, before: Card, typed: str) -> Iterator[Completion]:
    for completion in box_completions(desk.model, before, typed, _MOST_OFFERS):
        if not before.is_form or _card_in(desk, f"{before.head}: {completion.text}"):
            yield completion


def _has_room(desk: Desk, card: Card) -> bool:
    """Return whether a card has a box left, and no operation that still waits for its target."""
    model = desk.model
    last = card.actions[-1] if card.actions else None
    if isinstance(last, Play) and _lacks_its_target(desk, last):
        return False
    if card.is_form:
        return True
    added = [model.actions_added_by(card.head, action) for action in card.actions]
    allowance = 1 if model.game.state.units[card.head].aboard else model.allowance(card.head)
    return added.count(None) < allowance + sum(filter(None, added))


def _lacks_its_target(desk: Desk, play: Play) -> bool:
    is_bare = play == Play(play.serial)
    return is_bare and any(desk.model.game.operation_of(play.serial).target_slots(None))


def _offer(completion: Completion, line: str) -> Offer:
    return Offer(completion.text, str(completion.caption), line, completion.sector)
