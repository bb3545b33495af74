"""Says how a corrected paper differs from the copy that its reader was given.

It is given only the two papers, so it can tell nothing that neither of them tells. It knows nothing of the correction
itself: not the card that was changed, nor the turn, nor the master's reason.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, Table
from voevoda.war.rules.visibility.view import KnownCounty, View
from voevoda.war.text.content import (
    CardFace,
    Content,
    Deck,
    Figure,
    TickDeck,
    WarDocument,
    heading_for,
    heading_for_person,
)
from voevoda.war.text.names import Names, comma_list

_LONGEST_WHOLE_TEXT = 120  # characters; of a longer text only the stretch that differs is quoted
_AFTER_ITEM = re.compile(r"(?<=[,;.] )|(?<=\n)")


class Change(NamedTuple):
    """One thing that reads differently."""

    subject: str
    was: str
    now: str


class _Detail(NamedTuple):
    """One thing that a paper says of a subject, such as one cell of a table."""

    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


_Statement = tuple[str, _Detail]  # a subject, and what is said of it


# Comparing two papers


def list_changes(was: Content, now: Content) -> list[Change]:
    """Return what differs between two papers of one kind and one reader, in the order of the new paper."""
    old_details = _details_by_subject(was)
    new_details = _details_by_subject(now)
    changes = []
    for subject in new_details | old_details:
        old = old_details.get(subject, Counter())
        new = new_details.get(subject, Counter())
        if old != new:
            changes.append(_change(subject, list(old - new), list(new - old)))
    return changes


def without_old_text(changes: Iterable[Change]) -> list[Change]:
    """Return the changes for a reader whose copy cannot be made again word for word, and so must not be quoted."""
    return [change._replace(was=_("see the earlier copy")) for change in changes]


def _details_by_subject(content: Content) -> dict[str, Counter[_Detail]]:
    details: dict[str, Counter[_Detail]] = defaultdict(Counter)
    for subject, detail in _statements(content):
        details[subject][detail] += 1
    return details


def _change(subject: str, old: list[_Detail], new: list[_Detail]) -> Change:
    if len(old) == len(new) == 1 and old[0].label == new[0].label:
        old_text, new_text = _without_common_ends(old[0].text, new[0].text)
        old = [old[0]._replace(text=old_text)]
        new = [new[0]._replace(text=new_text)]
    nothing = _("not listed")
    return Change(subject, "\n".join(map(str, old)) or nothing, "\n".join(map(str, new)) or nothing)


def _without_common_ends(old: str, new: str) -> tuple[str, str]:
    """Cut two long lists down to the stretch in which they differ, with one item on either side of it."""
    if min(len(old), len(new)) <= _LONGEST_WHOLE_TEXT:
        return old, new
    old_items = _AFTER_ITEM.split(old)
    new_items = _AFTER_ITEM.split(new)
    alike_at_start = _count_alike(old_items, new_items)
    alike_at_end = _count_alike(old_items[alike_at_start:][::-1], new_items[alike_at_start:][::-1])
    cut_from_start = max(alike_at_start - 1, 0)
    cut_from_end = max(alike_at_end - 1, 0)

    def shortened(items: list[str]) -> str:
        kept = "".join(items[cut_from_start : len(items) - cut_from_end])
        return f"{'… ' if cut_from_start else ''}{kept}{'…' if cut_from_end else ''}"

    return shortened(old_items), shortened(new_items)


def _count_alike(one: Sequence[str], other: Sequence[str]) -> int:
    """Return how many items two lists begin with in common."""
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


# What a paper says


def _statements(content: Content) -> Iterator[_Statement]:
    if isinstance(content, Deck | TickDeck):
        for face in content.faces:
            yield from ((face.title, _Detail("", fact)) for fact in face.facts)
        return
    if isinstance(content, Document):
        yield from _line_statements(content.summary, _("Summary"))
        for section in content.sections:
            if section.title != _("Other factions"):  # it only repeats the map
                yield from _section_statements(section)
    if content.figure:
        yield from _map_statements(content.figure)


def _line_statements(lines: Iterable[Line], title: str) -> Iterator[_Statement]:
    for line in lines:
        subject = f"{title}: {line.lead.rstrip(':.')}" if line.lead else title
        yield subject, _Detail("", line.text)


def _section_statements(section: Section) -> Iterator[_Statement]:
    yield from _line_statements(section.lines, section.title)
    if table := section.table:
        for row_title, *cells in table.rows:
            for column, cell in zip(table.columns[1:], cells, strict=True):
                if cell:
                    yield f"{section.title}: {row_title}", _Detail(column, cell)


def _map_statements(figure: Figure) -> Iterator[_Statement]:
    """Yield what a map shows. A token that is gone is only gone, since whether it fell or hid may be a secret."""
    view = figure.view
    names = Names(view)
    for code, county in view.counties.items():
        for detail in _county_details(county, names):
            yield _("Map: county {county}", county=names.sector(code)), detail
    for code, token in view.tokens.items():
        if token.faction != figure.faction:  # the reader's own units have their table
            subject = _("Map: unit {unit} ({faction})", unit=code, faction=names.faction(token.faction))
            yield subject, _Detail("", f"{names.token(token)}, {names.sector(token.at)}")
    for code, item in view.items.items():
        yield _("Map: item {item}", item=f"{code} ({item.name})"), _Detail("", item.bearer or names.sector(item.at))


def _county_details(county: KnownCounty, names: Names) -> Iterator[_Detail]:
    holder = names.faction(county.holder)
    if county.seen == 0:
        holder = _("never seen")
    elif county.seen:
        holder = _("{county} (as of turn {turn})", county=holder, turn=county.seen)
    yield _Detail(_("Holder"), holder)
    if county.fort:
        yield _Detail(_("Fort"), str(county.fort))


# Putting the changes on paper


def with_mark(content: Content) -> Content:
    """Return a paper with the mark that says that it is corrected."""
    return content._replace(heading=content.heading._replace(mark=_("CORRECTED")))


def with_changes(content: Content, changes: Sequence[Change]) -> Content:
    """Return a paper with its mark and, if it has room for words, with what has changed in it."""
    content = with_mark(content)
    if isinstance(content, Deck) and changes:
        return content._replace(faces=[_changes_card(changes), *content.faces])
    if isinstance(content, TickDeck):  # the heading is cut off, so each card says it
        faces = [face._replace(name=f"{_('CORRECTED')} {face.name}") for face in content.faces]
        return content._replace(faces=faces)
    if isinstance(content, Document):
        pointer = Line(_("It replaces the earlier copy: see “What has changed”."), _("Corrected."))
        sections = [_changes_section(_("What has changed"), changes), *content.sections]
        return content._replace(summary=[pointer, *content.summary], sections=sections)
    return content


def change_note(
    view: View, reader: str, changes_by_turn: Mapping[int, Sequence[Change]], person: str = ""
) -> WarDocument:
    """Return a paper that has only the changes, turn by turn. The reader is a faction, or empty for everyone.

    If a person is given, it is that person's alone.
    """
    title = _("What has changed")
    heading = heading_for_person(view, title, person) if person else heading_for(view, title, reader)
    heading = heading._replace(mark=_("CORRECTED"))
    if person:
        summary = [Line(_("This corrects the slips that you were given. All else in them still holds."))]
    elif reader:
        summary = [Line(_("This corrects the reports that you were given. All else in them still holds."))]
    else:
        summary = [Line(_("This corrects the chronicles and maps that were given out. All else in them still holds."))]
    sections = [_changes_section(_("Turn {turn}", turn=turn), changes) for turn, changes in changes_by_turn.items()]
    return Document(heading, summary, figure=None, sections=sections)


def _changes_section(title: str, changes: Sequence[Change]) -> Section:
    if not changes:
        return Section(title, [Line(_("Only the drawing of the map, or the order of the lines, has changed."))])
    return Section(title, table=Table((_("What"), _("Was"), _("Now")), widths=(24, 38, 38), rows=changes))


def _changes_card(changes: Sequence[Change]) -> CardFace:
    in_full = [
        Line(_("was: {was}; now: {now}", was=change.was, now=change.now).replace("\n", ", "), change.subject)
        for change in changes
    ]
    in_brief = [Line(comma_list(change.subject for change in changes), _("These cards are new, changed or gone:"))]
    return CardFace(title=_("What has changed"), name="", facts=[], notes=[in_full, in_brief])
