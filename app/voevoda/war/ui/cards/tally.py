"""The tally of which cards are in, and the read-back for checking them against the stack of paper."""

from collections import defaultdict
from collections.abc import Callable, Container
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QTabWidget

from voevoda.base.factions import Faction
from voevoda.base.language import _, fold_by_look
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Part, Styled, TextPage, joined
from voevoda.ui.theme import Theme
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.rules.model.cards import form_head_of, is_form
from voevoda.war.rules.orders import write_card
from voevoda.war.ui.session import WarSession

_TALLY_TAB = 0
_READ_BACK_TAB = 1

_MOST_LINKS = 20
_MOST_OWNERS = 20
_MOST_READ_BACK = 300
_INDENT = 17  # past a faction's shield

CardCommand = Callable[[str], object]  # it is given the card's head


class TallyTabs(QTabWidget):
    """The two lists of stored cards. Only the one that is on show is written."""

    def __init__(self, session: WarSession, theme: Theme, *, pick: CardCommand, withdraw: CardCommand) -> None:
        super().__init__()
        self._session = session
        self._pick = pick
        self._withdraw = withdraw
        self.warned: Container[str] = ()  # the heads of the cards that have warnings
        self.tally = TextPage(theme)
        self.read_back = TextPage(theme)
        self.addTab(self.tally, _("Tally"))
        self.addTab(self.read_back, _("Read-back ({key})", key=key_name("F7")))
        self.currentChanged.connect(self.refresh)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def allow_read_back(self, is_allowed: bool) -> None:
        """Show or hide the tab of the read-back, which is for the master alone."""
        if is_allowed != self.isTabVisible(_READ_BACK_TAB):  # or Qt would lay out and paint both lists at every card
            self.setTabVisible(_READ_BACK_TAB, is_allowed)

    def switch(self) -> None:
        """Go to the other list, if the audience may see it."""
        if self._session.audience.master and self.currentIndex() == _TALLY_TAB:
            self.setCurrentIndex(_READ_BACK_TAB)
        else:
            self.setCurrentIndex(_TALLY_TAB)

    def refresh(self) -> None:
        """Write the list that is on show."""
        is_master = self._session.audience.master
        if is_master and self.currentWidget() is self.read_back:
            with self.read_back:
                self._write_read_back()
            scroll_bar = self.read_back.verticalScrollBar()
            scroll_bar.setValue(scroll_bar.maximum())
            return
        with self.tally:
            if is_master:
                self._write_tally()
            else:
                self._write_public_tally()
        self.read_back.clear()

    def _playing_factions(self) -> dict[str, Faction]:
        return {key: faction for key, faction in self._session.view.factions.items() if not faction.retired}

    def _write_public_tally(self) -> None:
        """Say only which factions have handed in cards. A code or a count would tell of hidden units."""
        session = self._session
        tokens = session.view.tokens
        public_heads = (head for head in session.campaign.draft.cards if is_form(head) or head in tokens)
        factions_with_cards = set(map(session.game.faction_of, public_heads))
        for key, faction in self._playing_factions().items():
            if key in factions_with_cards:
                self.tally.line(faction, ": ", _("cards have come in"))
            else:
                self.tally.line(faction, ": ", Styled(_("no cards yet"), "faint"))

    def _write_tally(self) -> None:
        session = self._session
        if session.campaign.draft.stranded:
            self._write_stranded()
        units: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))  # by faction, then by owner
        for token in session.view.tokens.values():
            units[token.faction][str(token.owner)].append(token.code)
        for key, faction in self._playing_factions().items():
            self._write_faction(faction, form_head_of(key), units[key])

    def _write_stranded(self) -> None:
        from voevoda.war.campaign.wording import describe_stranded  # few turns need it, and the start does without

        for warning in describe_stranded(self._session.campaign.draft, self._session.game):
            self.tally.line(Styled(warning, "warning"))

    def _write_faction(self, faction: Faction, form_head: str, units_by_owner: dict[str, list[str]]) -> None:
        draft = self._session.campaign.draft
        units: list[str] = []
        for owned_units in units_by_owner.values():
            units += owned_units

        parts: list[Part] = [faction, *self._count_cards(units)]
        if form_head in draft.cards:
            parts += [" · ", Link(_("global form"), partial(self._pick, form_head)), Styled(" ✓", "good")]
        self.tally.line(*parts)

        if len(units_by_owner) > 1 and not all(code in draft.cards for code in units):
            self._write_owners(units_by_owner)
        heads = [*units, form_head]
        self._write_marked("?", _("to come back to"), [head for head in heads if head in draft.doubts])
        self._write_marked("⚠", _("with warnings"), [head for head in heads if head in self.warned])

    def _write_owners(self, units_by_owner: dict[str, list[str]]) -> None:
        parts: list[Part] = []
        for owner, units in list(units_by_owner.items())[:_MOST_OWNERS]:
            if parts:
                parts.append(" · ")
            parts += [Styled(owner or _("no owner"), "faint"), *self._count_cards(units)]
        self.tally.line(*parts, indent=_INDENT)

    def _write_marked(self, mark: str, caption: str, heads: list[str]) -> None:
        if heads:
            self.tally.line(Styled(f"{mark} {caption}: ", "warning"), *self._links(heads), indent=_INDENT)

    def _count_cards(self, units: list[str]) -> list[Part]:
        """Return how many of these units' cards are in, with links to the units whose cards are not."""
        cards = self._session.campaign.draft.cards
        missing = [code for code in units if code not in cards]
        count = _("{count} of {total}", count=len(units) - len(missing), total=len(units))
        if not missing:
            return [Styled(f" {count} ✓", "good")]
        return [f" {count}: ", *self._links(missing)]

    def _links(self, heads: list[str]) -> list[Part]:
        return joined([Link(head, partial(self._pick, head)) for head in heads], _MOST_LINKS)

    def _write_read_back(self) -> None:
        draft = self._session.campaign.draft
        if not draft.typed:
            self.read_back.line(Styled(_("Cards are listed here in the order typed."), "faint"))
        numbered = list(enumerate(draft.typed, start=1))
        last_number_by_head = {entry.card.head: number for number, entry in numbered}
        for number, entry in numbered[-_MOST_READ_BACK:]:
            head = entry.card.head
            if head not in draft.cards:
                self._write_dropped_entry(number, entry, _("withdrawn"))
            elif entry.card.is_form or last_number_by_head[head] == number:  # a global form's entries add up
                self._write_entry(number, entry)
            else:
                self._write_dropped_entry(number, entry, _("replaced"))

    def _write_dropped_entry(self, number: int, entry: CardEntered, reason: str) -> None:
        self.read_back.line(Styled(f"{number}. {write_card(entry.card)} ({reason})", "faint"))

    def _write_entry(self, number: int, entry: CardEntered) -> None:
        head = entry.card.head
        written = write_card(entry.card)
        boxes = written[len(head) :]
        parts: list[Part] = [Styled(f"{number}. ", "faint"), Link(head, partial(self._pick, head)), boxes]
        if head in self.warned:
            parts.append(Styled(" ⚠", "warning"))
        if fold_by_look(entry.text) != fold_by_look(written):
            parts.append(Styled(" · " + _("typed: {text}", text=entry.text), "faint"))
        if entry.note:
            parts.append(Styled(" · " + _("note: {text}", text=entry.note), "warning"))
        self.read_back.line(*parts, " · ", Link(_("withdraw"), partial(self._withdraw, head)))
