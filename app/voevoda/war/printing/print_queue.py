"""What there is to print, and what the master has chosen of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from voevoda.base import progress
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError, excerpt, with_suggestions
from voevoda.base.language import LANGUAGES, _, current_language, fold_by_look, using_language
from voevoda.documents.model import Document
from voevoda.storage.store import encode
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Guest
from voevoda.war.campaign.links import stored_site
from voevoda.war.printing.paper_content import USUAL_POSTER, content_of, own_order_cards, paper_exists
from voevoda.war.printing.print_history import PaperKey, PrintHistory
from voevoda.war.printing.ticks.register import TickCard, remember_tick_cards
from voevoda.war.printing.turn_sources import SourceCache, TurnSources
from voevoda.war.rules.model.people import Person
from voevoda.war.rules.model.rulings import SentBack
from voevoda.war.rules.visibility.secrecy import faction_view
from voevoda.war.text.ability_papers import return_slip
from voevoda.war.text.content import Content, Deck, TickDeck, title_for_turn
from voevoda.war.text.dispute_slip import dispute_slip, units_that_played
from voevoda.war.text.paper_kinds import FOR_A_PERSON, PAPER_KINDS, REPORTS, WITH_DEADLINE, PaperKind, paper_title
from voevoda.war.text.wall_papers import wall_checklist
from voevoda.war.text.was_now import Change, change_note, with_changes, with_mark

# In pages.
WIDEST_POSTER = 8
_NARROWEST_POSTER = 2

# These have no room for words, so a note of their changes follows them.
_MAPS: tuple[PaperKind, ...] = ("map", "poster")
# A note can stand in for these. It cannot for order cards, which are written on, or for the wall's checklist.
_TOLD_BY_NOTE: tuple[PaperKind, ...] = (*REPORTS, FOR_A_PERSON, "chronicle", *_MAPS)


class Choices(Struct, frozen=True):
    """How the master prints. This record is stored in the campaign: add fields with defaults, never change one."""

    cycle: tuple[PaperKind, ...] = ("short", "orders", "checklist")  # what is printed after each turn
    paper: Literal["a4", "letter"] = "a4"
    mono: bool = True
    duplex: bool = False
    strength: bool = True  # whether order cards show it
    across: int = USUAL_POSTER  # the poster's width in pages
    wanted: dict[str, bool] = {}  # whether each faction gets papers; by default all but the wild do
    languages: dict[str, str] = {}  # by faction
    roll: Literal["", "roll58", "roll80"] = ""  # a receipt printer's, which is used in place of the sheets
    sheets_too: bool = False  # whether the roll takes only cards and slips
    roll_printer: str = ""  # the name of the printer that a roll was last sent to
    numbered: bool = True  # whether a job's sheets are numbered through
    one_page: bool = False  # whether the master's sheet is in its one-page form


def choices_for_paper(size: str) -> dict[str, str]:
    """Return the fields of the choices that pick a paper. A roll leaves the size of the sheets as it was."""
    return {"roll": size} if size.startswith("roll") else {"paper": size, "roll": ""}


class PrintItem(NamedTuple):
    """One thing to print, which begins on a sheet of its own unless it is cards or a person's slip."""

    kind: PaperKind
    turn: int  # 0 is the opening position
    owner: str  # a faction, or empty if it is for everyone or for the master
    language: str
    content: Content
    stands_for: tuple[PaperKey, ...] = ()  # the papers that a note of changes brings up to date
    person: str = ""  # the one of the owner's people whom it is for


class PrintQueue:
    """Composes a campaign's papers, and remembers what was printed. It lays nothing out, and so needs no Qt.

    Wherever a turn is None, it is the last committed one.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._store = campaign.log.store
        self._sources = SourceCache(campaign)
        self._history = PrintHistory(campaign, self._sources)

    @property
    def choices(self) -> Choices:
        """The master's stored choices, or else the defaults."""
        rows = list(self._store.rows("choices", "id = 1"))
        if not rows:
            return Choices()
        choices: Choices = self._store.decode("choices", rows[0], "body", Choices)
        return choices

    def choose(self, **changes: object) -> None:
        """Store new values for some fields of the choices."""
        with self._store.writing():
            choices = msgspec.structs.replace(self.choices, **changes)
            self._store.put("choices", {"id": 1, "body": encode(choices)})

    def factions_in_play(self, turn: int | None = None) -> list[str]:
        """Return the factions that have any paper after a turn: those that played it, or that play the next."""
        sources = self._sources.of_turn(turn)
        return [key for key in sources.next_game.state.factions if sources.has_played(key) or sources.plays_on(key)]

    def check_faction(self, faction: str, turn: int | None = None) -> None:
        """Refuse an id that is not that of a faction in play."""
        factions = self.factions_in_play(turn)
        if faction not in factions:
            problem = _("No faction “{typed}” has papers in that turn.", typed=excerpt(faction))
            raise RefusalError(with_suggestions(problem, faction, factions))

    def factions(self, choices: Choices, turn: int | None = None) -> list[str]:
        """Return those of the factions in play that get papers."""
        factions = self._sources.of_turn(turn).next_game.state.factions
        return [key for key in self.factions_in_play(turn) if choices.wanted.get(key, not factions[key].wild)]

    def language_of(self, faction: str, choices: Choices) -> str:
        """Return the language of a faction's papers, or an empty text if they are in the master's own."""
        default = self._campaign.game.state.factions[faction].language if faction else ""
        language = choices.languages.get(faction, default)
        return language if language in LANGUAGES else ""

    def compose_items(
        self,
        kinds: Iterable[PaperKind],
        choices: Choices,
        turn: int | None = None,
        factions: Sequence[str] | None = None,
    ) -> list[PrintItem]:
        """Compose these kinds of paper: faction by faction, and then what is for everyone.

        Cards and the matters of the wall map are only for the turn to come. A deck with no cards is left out.
        """
        sources = self._sources.of_turn(turn)
        asked = set(kinds)
        if "master" in asked and len(asked) > 1:
            raise RefusalError(_("The master's sheet holds every secret, so it is always a job of its own."))
        if factions is None:
            factions = self.factions(choices, turn)
        papers = _papers_to_compose(sources, asked, factions)
        items = [self._compose(sources, kind, owner, choices) for kind, owner in progress.track(papers)]
        return [item for item in items if not isinstance(item.content, Deck | TickDeck) or item.content.faces]

    def people_with_slips(self, turn: int | None = None) -> dict[str, Person]:
        """Return the people who have a slip of a turn, by id."""
        return self._sources.of_turn(turn).people

    def compose_person_slip(self, person: str, choices: Choices, turn: int | None = None) -> PrintItem:
        """Compose the slip of the person with this id."""
        sources = self._sources.of_turn(turn)
        if person not in sources.people:
            problem = _("No person “{typed}” took part in turn {turn}.", typed=excerpt(person), turn=sources.number)
            raise RefusalError(with_suggestions(problem, person, sources.people))
        return self._compose(sources, FOR_A_PERSON, person, choices)

    def cards_to_enclose(self, report: PrintItem, choices: Choices) -> Content | None:
        """Return the order cards that go in the ZIP of a faction's report or of a person's slip, if there are any."""
        if report.person:
            sources = self._sources.of_turn(report.turn)
            deadline = self._deadline_after(sources)
            with using_language(report.language):
                return own_order_cards(sources, report.person, strength=choices.strength, deadline=deadline)
        cards = self.compose_items(["orders"], choices, report.turn, [report.owner])
        return cards[0].content if cards else None

    def units_with_slips(self, turn: int | None, faction: str) -> list[str]:
        """Return those of a faction's units for which there can be a dispute slip."""
        sources = self._sources.of_turn(turn)
        if sources.played and sources.has_played(faction):
            return in_code_order(units_that_played(sources.report(faction)))
        return []

    def compose_dispute_slip(self, unit: str, choices: Choices, turn: int | None = None) -> PrintItem:
        """Compose the dispute slip for a unit, whose code is as it was typed."""
        sources = self._sources.of_turn(turn)
        units = sources.played.before.state.units if sources.played else {}
        code = next((code for code in units if fold_by_look(code) == fold_by_look(unit)), None)
        if code is None:
            problem = _("No unit “{typed}” played in turn {turn}.", typed=excerpt(unit), turn=sources.number)
            raise RefusalError(with_suggestions(problem, unit, units))
        faction = units[code].faction
        language = self._language_for(faction, choices)
        with using_language(language):
            slip = dispute_slip(sources.report(faction), code)
        return PrintItem("slip", sources.number, faction, language, slip)

    def compose_return_slips(self, choices: Choices) -> list[PrintItem]:
        """Compose a slip for each card of the current turn that a forgiving ban sends back."""
        turn = self._campaign.preview()
        boxes = [question.box for question in turn.questions if isinstance(question, SentBack)]
        if not boxes:
            raise RefusalError(_("No card is sent back."))
        items = []
        for box in boxes:
            faction = turn.before.faction_of(box.head)
            language = self._language_for(faction, choices)
            with using_language(language):
                slip = return_slip(faction_view(turn.before, None), faction, turn.cards[box.head], box.number)
            items.append(PrintItem("return", turn.number - 1, faction, language, slip))
        return sorted(items, key=lambda item: item.owner)

    def compose_new_card(self, faction: str, title: str, choices: Choices) -> list[PrintItem]:
        """Compose the card of something that has just been bought. Its title is a unit's code, or # and a serial."""
        kind: PaperKind
        if title.startswith("#"):
            kind = "operations"
        elif "ticks" in choices.cycle:
            kind = "ticks"
        elif "orders" in choices.cycle:
            kind = "orders"
        else:
            kind = "reusable"
        (item,) = self.compose_items([kind], choices, factions=[faction])
        deck = item.content
        assert isinstance(deck, Deck | TickDeck)
        faces = [face for face in deck.faces if face.title == title]
        with using_language(item.language):  # one card tells of no other, so it is not only for the leader
            what = title_for_turn(paper_title(kind), self._sources.of_turn(None).public_view)
        single_card = deck._replace(heading=deck.heading._replace(what=what, mark=""), faces=faces)  # type: ignore[arg-type]
        return [item._replace(kind="card", content=single_card)]

    def compose_corrected(self, choices: Choices) -> list[PrintItem]:
        """Compose afresh what was printed, and has changed since through a correction."""
        with progress.stage(0, 0.5):
            papers = self._history.outdated_papers()
        with progress.stage(0.5, 1):
            items = [
                self._compose(self._sources.of_turn(turn), kind, owner, choices)
                for turn, owner, kind in progress.track(papers)
            ]
        if maps := [paper for paper in papers if paper.kind in _MAPS]:
            items.append(self._compose_note(maps, choices))
        return items

    def compose_change_notes(self, choices: Choices) -> list[PrintItem]:
        """Compose, for each reader of a paper that a correction has changed, one note of what was and what is now."""
        with progress.stage(0, 0.5):
            papers = self._history.outdated_papers()
        papers_by_reader: dict[tuple[str, bool], list[PaperKey]] = defaultdict(list)
        for paper in papers:
            if paper.kind in _TOLD_BY_NOTE:
                papers_by_reader[paper.owner, paper.kind == FOR_A_PERSON].append(paper)
        with progress.stage(0.5, 1):
            readers = progress.track(list(papers_by_reader))
            return [self._compose_note(papers_by_reader[reader], choices) for reader in readers]

    def describe_nothing_to_correct(self) -> str:
        """Return what to tell a master who has asked for corrected papers or for notes, and got none."""
        if self._history.outdated_papers():
            return _("Only order cards or the wall checklist have changed. Print them with --corrected.")
        return _("Nothing that was printed has changed.")

    def remember_printed(self, items: Iterable[PrintItem], tick_cards: Iterable[TickCard] = ()) -> list[str]:
        """Remember that the items have been printed, or saved to be handed out.

        If that fails they are printed all the same, so the problems are returned as warnings.
        """
        try:
            remember_tick_cards(self._store, tick_cards)
            self._history.remember(_papers_given(items))
        except RefusalError as refusal:
            return [_("It is not remembered as printed."), *refusal.problems]
        return []

    def has_printed_reports(self, turn: int) -> bool:
        """Return whether any faction's report of a turn has been printed."""
        return self._history.has_reports(turn)

    def has_printed_for_deadline(self) -> bool:
        """Return whether any paper has been printed that tells, or would have told, the current turn's deadline."""
        printed = self._store.values("SELECT DISTINCT kind FROM prints WHERE turn = ?", self._campaign.turn - 1)
        return any(kind in WITH_DEADLINE for (kind,) in printed)

    def _language_for(self, owner: str, choices: Choices) -> str:
        return self.language_of(owner, choices) or current_language()

    def _deadline_after(self, sources: TurnSources) -> datetime | None:
        """Return the deadline that a turn's papers print. Those of an earlier turn print none."""
        return self._campaign.clock.deadline() if sources.is_last else None

    def _compose(self, sources: TurnSources, kind: PaperKind, owner: str, choices: Choices) -> PrintItem:
        """Compose one paper in its owner's language. If it corrects a copy that was printed, it says how."""
        faction, person = _reader_of(sources, kind, owner)
        language = self._language_for(faction, choices)
        with using_language(language):
            content: Content
            if kind == "checklist":
                content = wall_checklist(sources.public_view, *self._history.wall_before(sources))
            else:
                across = min(max(choices.across, _NARROWEST_POSTER), WIDEST_POSTER)
                deadline = self._deadline_after(sources)
                content = content_of(
                    sources,
                    kind,
                    owner,
                    strength=choices.strength,
                    across=across,
                    deadline=deadline,
                    one_page=choices.one_page,
                )
            if isinstance(content, TickDeck):
                content = content._replace(secret=self._campaign.log.secret)
            changes = self._history.changes_to(PaperKey(sources.number, owner, kind), strength=choices.strength)
            if changes is not None:
                content = with_mark(content) if kind == "checklist" else with_changes(content, changes)
        if person and isinstance(content, Document):
            content = content._replace(link=self._link_for_slip(person, faction))
        return PrintItem(kind, sources.number, faction, language, content, person=person)

    def _link_for_slip(self, person: str, faction: str) -> str:
        """Return the link for a slip that goes to this faction, if the master wants one and the person is in it."""
        record = stored_site(self._store)
        now = self._campaign.game.state.people.get(person)
        if not (record and record.links_on_slips and record.host and now) or now.gone or now.faction != faction:
            return ""
        return record.link_of(Guest("person", person)) or ""

    def _compose_note(self, papers: Sequence[PaperKey], choices: Choices) -> PrintItem:
        """Compose the note of the changes to one reader's papers, which are in the order of their turns."""
        last_turn, owner, kind = papers[-1]
        sources = self._sources.of_turn(last_turn)
        faction, person = _reader_of(sources, kind, owner)
        language = self._language_for(faction, choices)
        changes_by_turn: dict[int, list[Change]] = defaultdict(list)
        with using_language(language):
            for paper in papers:
                listed = changes_by_turn[paper.turn]
                # Two papers of one turn, such as the map and the poster, may have the same changes.
                listed += [change for change in self._history.changes_to(paper) or [] if change not in listed]
            # A person may have gone over since the turn, so the heading is taken from the turn itself.
            view = sources.report(faction).view if person else sources.public_view
            note = change_note(view, faction, changes_by_turn, person)
        return PrintItem("changes", last_turn, faction, language, note, stands_for=tuple(papers), person=person)


def has_change_notes(corrected: Iterable[PrintItem]) -> bool:
    """Return whether a note of changes can stand in for any of these corrected papers."""
    return any(item.kind in _TOLD_BY_NOTE for item in corrected)


def _papers_to_compose(
    sources: TurnSources, asked: set[PaperKind], factions: Sequence[str]
) -> list[tuple[PaperKind, str]]:
    """Return the kind and the owner of each paper that is asked for and exists in this turn, in printing order."""
    kinds = [kind for kind in PAPER_KINDS if kind in asked and kind != "slip"]  # a slip needs its unit
    papers: list[tuple[PaperKind, str]] = []
    for faction in (*factions, ""):
        for kind in kinds:
            if kind == FOR_A_PERSON:
                papers += [(kind, key) for key, person in sources.people.items() if person.faction == faction]
            elif paper_exists(sources, kind, faction):
                papers.append((kind, faction))
    return papers


def _reader_of(sources: TurnSources, kind: PaperKind, owner: str) -> tuple[str, str]:
    """Return the faction and the person whom a paper is for. Either may be empty."""
    return (sources.people[owner].faction, owner) if kind == FOR_A_PERSON else (owner, "")


def _papers_given(items: Iterable[PrintItem]) -> Iterator[tuple[PaperKey, PaperKind]]:
    """Yield each paper that the items give their readers, with the kind of the item that gives it."""
    for item in items:
        for paper in item.stands_for or [PaperKey(item.turn, item.person or item.owner, item.kind)]:
            yield paper, item.kind
