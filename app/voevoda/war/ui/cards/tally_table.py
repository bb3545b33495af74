"""The table of which cards are in: a row for each faction, which opens to its people."""

from collections import defaultdict
from collections.abc import Callable, Container
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from voevoda.base.errors import excerpt
from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Shield, Styled, Switch, joined
from voevoda.ui.scale import scaled
from voevoda.ui.table_page import Cell, Column, Row, TablePage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import call_soon
from voevoda.war.rules.model.cards import form_head_of, is_form
from voevoda.war.ui.session import WarSession

_MOST_LINKS = 20
_MOST_OWNERS = 60
_LONGEST_NAME = 22
_WIDTH_BESIDE_LINKS = 325  # what the other columns take
_LINK_WIDTH = 32
_INDENT = "\N{NO-BREAK SPACE}" * 5  # past a faction's shield

CardCommand = Callable[[str], object]  # it is given the card's head


class _Count(NamedTuple):
    """The cards of one faction, or of one owner."""

    units: list[str]
    missing: list[str]

    @property
    def rank(self) -> tuple[bool, bool]:
        """Those who owe cards come first, and those with no units last. A row moves only when its last card is in."""
        return not self.missing, not self.units

    @property
    def cell(self) -> Part:
        if not self.units:
            return Styled("—", "faint")
        text = _("{count} of {total}", count=len(self.units) - len(self.missing), total=len(self.units))
        return Styled(text, "bold" if self.missing else "good")


class TallyTable(TablePage):
    """Gives each faction one line, so that all are in sight. Those that still owe cards come first."""

    second_card_picked = Signal(object)  # the SecondCard

    def __init__(self, session: WarSession, theme: Theme, pick: CardCommand, pick_left: CardCommand) -> None:
        super().__init__(theme)
        self._session = session
        self._pick = pick
        self._pick_left = pick_left  # for a late card that was left out
        self._opened: set[str] = set()  # the factions whose people are shown
        self._links_shown = 0
        self.warned: Container[str] = ()  # the heads of the cards that have warnings
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the typing goes on after a click
        self.document().setDocumentMargin(scaled(4))

    @property
    def _links_in_a_line(self) -> int:
        room = self.width() - scaled(_WIDTH_BESIDE_LINKS)
        return min(max(room // scaled(_LINK_WIDTH), 1), _MOST_LINKS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._links_shown not in (0, self._links_in_a_line):
            call_soon(self, self.refresh)

    def refresh(self) -> None:
        """Write the table for the session's audience."""
        self._links_shown = self._links_in_a_line
        with self:
            if self._session.audience.master:
                self._write_for_master()
            elif self._session.learner:
                from voevoda.war.ui.computer.lesson import write_learners_cards

                write_learners_cards(self, self._session, self._pick)
            else:
                self._write_for_public()

    def _playing_factions(self) -> list[Faction]:
        return [faction for faction in self._session.view.factions.values() if not faction.retired]

    def _write_for_public(self) -> None:
        """Say only which factions have handed in cards. A code or a count would tell of hidden units."""
        session = self._session
        tokens = session.view.tokens
        public_heads = (head for head in session.campaign.draft.cards if is_form(head) or head in tokens)
        with_cards = set(map(session.game.faction_of, public_heads))
        come_in = Styled(_("cards have come in"), "good")
        rows = [
            Row([faction, come_in if faction.id in with_cards else _("no cards yet")])
            for faction in sorted(self._playing_factions(), key=lambda faction: faction.id in with_cards)
        ]
        self.rows([Column(_("Faction")), Column(_("Handed in"))], rows)

    def _write_for_master(self) -> None:
        draft = self._session.campaign.draft
        if draft.stranded:
            self._write_stranded()
        self._write_second_cards()
        self._write_late()
        self._write_computer()
        factions = self._playing_factions()
        units: dict[str, list[str]] = defaultdict(list)
        for token in self._session.view.tokens.values():
            units[token.faction].append(token.code)
        counts = {faction.id: self._count(units[faction.id]) for faction in factions}

        rows = []
        doubted: list[str] = []
        warned: list[str] = []
        for faction in sorted(factions, key=lambda faction: counts[faction.id].rank):
            heads = [*units[faction.id], form_head_of(faction.id)]
            own_doubted = [head for head in heads if head in draft.doubts]
            own_warned = [head for head in heads if head in self.warned]
            rows.append(self._faction_row(faction, counts[faction.id], own_doubted, own_warned))
            if faction.id in self._opened:
                rows += self._opened_rows(counts[faction.id], own_doubted, own_warned)
                rows += self._computer_rows(faction.id, heads)
            doubted += own_doubted
            warned += own_warned

        missing = sum(len(count.missing) for count in counts.values())
        columns = [
            Column(_("Faction"), "code"),
            Column(_("Handed in"), "number"),
            Column(_("Missing: {count}", count=missing) if missing else _("All are in")),
            Column(_("Form"), "number"),
        ]
        self.rows(columns, rows)
        for caption, heads in self._marked(doubted, warned):
            self.line(Styled(f"{caption}: ", "warning"), *self._links(heads))

    def _write_stranded(self) -> None:
        from voevoda.war.campaign.wording import describe_stranded  # few turns need it, and the start does without

        for warning in describe_stranded(self._session.campaign.draft, self._session.game):
            self.line(Styled(warning, "warning"))

    def _write_second_cards(self) -> None:
        names = self._session.names
        links: list[Part] = [
            Link(names.head(second.head), partial(self.second_card_picked.emit, second))
            for second in self._session.campaign.draft.sources.second_cards()
        ]
        if links:
            self.line(Styled("⚠ " + _("Two cards:") + " ", "warning"), *joined(links, _MOST_LINKS))

    def _write_late(self) -> None:
        draft = self._session.campaign.draft
        names = self._session.names
        if draft.late:
            taken = [head for head in draft.cards if head in draft.late]
            self.line(Styled(_("Taken late:") + " ", "warning"), *self._links(taken))
        if draft.left:
            links: list[Part] = [Link(names.head(head), partial(self._pick_left, head)) for head in draft.left]
            self.line(Styled(_("Late, and left out:") + " ", "warning"), *joined(links, _MOST_LINKS))

    def _write_computer(self) -> None:
        if self._session.campaign.seats.styles:
            from voevoda.war.ui.computer.desk_line import write_computer_line  # most campaigns do without

            write_computer_line(self, self._session)

    def _computer_rows(self, faction: str, heads: list[str]) -> list[Row]:
        """Return a row for the cards that the computer has written for a faction, and one for each of its purchases."""
        draft = self._session.campaign.draft
        rows = []
        if written := [head for head in heads if draft.computer_faction(head)]:
            rows.append(Row([_INDENT + _("computer's cards"), "", self._links(written), ""], "detail"))
        if purchases := draft.computer_purchases.get(faction):
            from voevoda.war.text.deeds import describe_deed

            for number, deed in enumerate(purchases):
                caption = "" if number else _INDENT + _("computer's purchases")
                rows.append(Row([caption, "", describe_deed(deed, self._session.names), ""], "detail"))
        return rows

    def _count(self, units: list[str]) -> _Count:
        cards = self._session.campaign.draft.cards
        return _Count(units, [code for code in units if code not in cards])

    def _faction_row(self, faction: Faction, count: _Count, doubted: list[str], warned: list[str]) -> Row:
        toggle = partial(self._toggle, faction.id)
        arrow = "↓" if faction.id in self._opened else "›"
        name: list[Part] = [Shield(faction), Switch(f"{excerpt(faction.name, _LONGEST_NAME)} {arrow}", toggle)]
        marks = [Styled(f" {mark}", "warning") for mark, heads in (("?", doubted), ("⚠", warned)) if heads]

        missing: Cell = Styled("✓" if count.units else "", "good")
        if len(count.missing) > self._links_shown + 1:
            rest = Switch(f"+{len(count.missing) - self._links_shown}", toggle, "faint")
            missing = [*self._links(count.missing[: self._links_shown]), " ", rest]
        elif count.missing:
            missing = self._links(count.missing)
        elif any(map(self._session.campaign.draft.computer_faction, count.units)):
            missing = [Styled("✓ ", "good"), Switch(_("computer"), toggle, "faint")]

        form_head = form_head_of(faction.id)
        has_form = form_head in self._session.campaign.draft.cards
        form = Link(_("yes"), partial(self._pick, form_head)) if has_form else ""
        return Row([[*name, *marks], count.cell, missing, form])

    def _opened_rows(self, count: _Count, doubted: list[str], warned: list[str]) -> list[Row]:
        """Return a row for each owner of a faction's units, and then one for each kind of marked card."""
        tokens = self._session.view.tokens
        units: dict[str, list[str]] = defaultdict(list)
        for code in count.units:
            units[str(tokens[code].owner)].append(code)
        counts = {owner: self._count(owned) for owner, owned in units.items()}
        rows = []
        for owner in sorted(counts, key=lambda owner: (counts[owner].rank, owner.casefold()))[:_MOST_OWNERS]:
            name = _INDENT + excerpt(owner or _("no owner"), _LONGEST_NAME)
            missing: Cell = self._links(counts[owner].missing) or Styled("✓", "good")
            rows.append(Row([name, counts[owner].cell, missing, ""], "detail"))
        for caption, heads in self._marked(doubted, warned):
            rows.append(Row([Styled(_INDENT + caption, "warning"), "", self._links(heads), ""], "detail"))
        return rows

    def _marked(self, doubted: list[str], warned: list[str]) -> list[tuple[str, list[str]]]:
        captioned = [(f"? {_('to come back to')}", doubted), (f"⚠ {_('with warnings')}", warned)]
        return [(caption, heads) for caption, heads in captioned if heads]

    def _links(self, heads: list[str]) -> list[Part]:
        names = self._session.names
        return joined([Link(names.head(head), partial(self._pick, head)) for head in heads], _MOST_LINKS)

    def _toggle(self, faction: str) -> None:
        self._opened ^= {faction}
        self.refresh()
