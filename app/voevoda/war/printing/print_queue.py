"""What there is to print, what the master has chosen of it, and what has been printed."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from voevoda.base import progress
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError, excerpt, with_suggestions
from voevoda.base.language import LANGUAGES, _, current_language, fold_by_look, using_language
from voevoda.storage.log import timestamp
from voevoda.storage.store import Row, encode
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing.digests import digest_of_content, digest_of_wall
from voevoda.war.printing.turn_sources import TurnSources
from voevoda.war.rules.model.rulings import SentBack
from voevoda.war.rules.visibility.secrecy import faction_view, make_bulletin, make_dossier, opening_report
from voevoda.war.rules.visibility.view import Wall
from voevoda.war.text import printed_cards, wall_papers
from voevoda.war.text.ability_papers import return_slip
from voevoda.war.text.chronicle import chronicle
from voevoda.war.text.content import Content, Deck
from voevoda.war.text.dispute_slip import dispute_slip, units_that_played
from voevoda.war.text.master_sheet import master_sheet
from voevoda.war.text.paper_kinds import FOR_A_FACTION, FOR_PAST_TURNS, PAPER_KINDS, PaperKind
from voevoda.war.text.report import compose_report
from voevoda.war.text.rules_sheet import rules_sheet

# In pages.
WIDEST_POSTER = 8
_NARROWEST_POSTER = 2

# After a correction these are offered again, and marked, if they have changed.
_CORRECTABLE: tuple[PaperKind, ...] = ("short", "packet", "orders", "map", "poster", "chronicle", "checklist")


class Choices(Struct, frozen=True):
    """How the master prints. This record is stored in the campaign: add fields with defaults, never change one."""

    cycle: tuple[PaperKind, ...] = ("short", "orders", "checklist")  # what is printed after each turn
    paper: Literal["a4", "letter"] = "a4"
    mono: bool = True
    duplex: bool = False
    strength: bool = True  # whether order cards show it
    across: int = 3  # the poster's width in pages
    wanted: dict[str, bool] = {}  # whether each faction gets papers; by default all but the wild and the retired do
    languages: dict[str, str] = {}  # by faction


class PrintItem(NamedTuple):
    """One thing to print, which begins on a sheet of its own."""

    kind: PaperKind
    turn: int  # 0 is the opening position
    owner: str  # a faction, or empty if it is for everyone or for the master
    language: str
    content: Content


class _Printed(Struct, frozen=True):
    """What is stored of a paper that has been printed."""

    opening: int  # the commit that it tells of
    digest: str
    wall: Wall | None = None  # as a checklist left it


class _PaperKey(NamedTuple):
    turn: int
    owner: str
    kind: PaperKind


class PrintQueue:
    """Composes a campaign's papers, and remembers what was printed. It lays nothing out, and so needs no Qt.

    Wherever a turn is None, it is the last committed one.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._store = campaign.log.store
        self._sources_by_turn: dict[int, TurnSources] = {}
        self._head_of_sources = 0  # they are dropped whenever the campaign changes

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

    def factions(self, choices: Choices) -> list[str]:
        """Return the factions that get papers."""
        return [
            key
            for key, faction in self._campaign.game.state.factions.items()
            if choices.wanted.get(key, not (faction.wild or faction.retired))
        ]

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
        sources = self._sources(turn)
        asked = set(kinds)
        if "master" in asked and len(asked) > 1:
            raise RefusalError(_("The master's sheet holds every secret, so it is always a job of its own."))
        if factions is None:
            factions = self.factions(choices)
        papers = _papers_to_compose(sources, asked, factions)
        items = [self._compose(sources, kind, owner, choices) for kind, owner in progress.track(papers)]
        return [item for item in items if not isinstance(item.content, Deck) or item.content.faces]

    def units_with_slips(self, turn: int | None, faction: str) -> list[str]:
        """Return those of a faction's units for which there can be a dispute slip."""
        sources = self._sources(turn)
        if sources.played and faction in sources.after.state.factions:
            return in_code_order(units_that_played(sources.report(faction)))
        return []

    def compose_dispute_slip(self, unit: str, choices: Choices, turn: int | None = None) -> PrintItem:
        """Compose the dispute slip for a unit, whose code is as it was typed."""
        sources = self._sources(turn)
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
        elif "orders" in choices.cycle:
            kind = "orders"
        else:
            kind = "reusable"
        (item,) = self.compose_items([kind], choices, factions=[faction])
        deck = item.content
        assert isinstance(deck, Deck)
        faces = [face for face in deck.faces if face.title == title]
        single_card = deck._replace(heading=deck.heading._replace(mark=""), faces=faces)
        return [item._replace(kind="card", content=single_card)]

    def compose_corrected(self, choices: Choices) -> list[PrintItem]:
        """Compose afresh what was printed, and has changed since through a correction."""
        campaign = self._campaign
        last_prints = self._last_correctable_prints()
        openings = campaign.log.openings(campaign.opening_of(campaign.turn))
        # Faction by faction, and then what is for everyone.
        keys = sorted(last_prints, key=lambda key: (not key.owner, key.owner, key.turn))
        items = []
        for key in progress.track(keys):
            printed = last_prints[key]
            if printed.opening == openings[key.turn + 1]:
                continue  # the turn is as it was, so there is no need to read it
            sources = self._sources(key.turn)
            if self._has_changed(sources, key.kind, key.owner, printed):
                items.append(self._compose(sources, key.kind, key.owner, choices))
        return items

    def remember_printed(self, items: Iterable[PrintItem]) -> list[str]:
        """Remember that the items have been printed, or saved to be handed out.

        If that fails they are printed all the same, so the problems are returned as warnings.
        """
        try:
            self._store_prints(items)
        except RefusalError as refusal:
            return [_("It is not remembered as printed."), *refusal.problems]
        return []

    def has_printed_reports(self, turn: int) -> bool:
        """Return whether any faction's report of a turn has been printed."""
        return bool(list(self._store.rows("prints", "turn = ? AND kind IN ('short', 'packet')", turn)))

    def _sources(self, turn: int | None) -> TurnSources:
        if turn is None:
            turn = self._campaign.turn - 1
        if self._head_of_sources != self._campaign.head:
            self._head_of_sources = self._campaign.head
            self._sources_by_turn = {}
        if turn not in self._sources_by_turn:
            self._sources_by_turn[turn] = TurnSources(self._campaign, turn)
        return self._sources_by_turn[turn]

    def _language_for(self, owner: str, choices: Choices) -> str:
        return self.language_of(owner, choices) or current_language()

    def _compose(self, sources: TurnSources, kind: PaperKind, owner: str, choices: Choices) -> PrintItem:
        """Compose one paper in its owner's language, with a mark if it corrects a copy that was printed."""
        language = self._language_for(owner, choices)
        with using_language(language):
            content = self._content(sources, kind, owner, choices)
            earlier_prints = self._correctable_prints(sources.number, kind, owner)
            if any(self._has_changed(sources, kind, owner, printed) for printed in earlier_prints):
                content = content._replace(heading=content.heading._replace(mark=_("CORRECTED")))
        return PrintItem(kind, sources.number, owner, language, content)

    def _content(self, sources: TurnSources, kind: PaperKind, owner: str, choices: Choices) -> Content:
        if owner:
            return _faction_content(sources, kind, owner, choices)
        match kind:
            case "map":
                return wall_papers.public_map(sources.public_view, 1)
            case "poster":
                pages_across = min(max(choices.across, _NARROWEST_POSTER), WIDEST_POSTER)
                return wall_papers.public_map(sources.public_view, pages_across)
            case "checklist":
                return wall_papers.wall_checklist(sources.public_view, *self._wall_before(sources))
            case "tokens":
                return wall_papers.wall_tokens(sources.public_view)
            case "chronicle":
                return chronicle(make_bulletin(sources.before, sources.after))
            case "rules":
                return rules_sheet(sources.public_view)
            case "master":
                return master_sheet(make_dossier(sources.next_game, sources.played, sources.next_cards))
        # The master's sheet holds every secret, so it must never be what an unknown kind falls through to.
        raise ValueError(kind)

    def _wall_before(self, sources: TurnSources) -> tuple[Wall, int | None]:
        """Return the wall map as the last checklist left it, and that checklist's turn.

        If the last is this very checklist, which is being printed again, then the one before it counts.
        """
        wall = Wall.of(sources.public_view)
        for row in reversed(list(self._store.rows("prints", "kind = 'checklist'"))):
            earlier_wall = self._decode_print(row).wall or Wall()
            if earlier_wall != wall or row["turn"] != sources.number:
                return earlier_wall, row["turn"]
        return Wall(), None

    def _decode_print(self, row: Row) -> _Printed:
        printed: _Printed = self._store.decode("prints", row, "body", _Printed)
        return printed

    def _correctable_prints(self, turn: int, kind: PaperKind, owner: str) -> list[_Printed]:
        """Return every time that a paper was printed, if it is of a kind that can be corrected."""
        if kind not in _CORRECTABLE:
            return []
        rows = self._store.rows("prints", "turn = ? AND kind = ? AND owner = ?", turn, kind, owner)
        return [self._decode_print(row) for row in rows]

    def _last_correctable_prints(self) -> dict[_PaperKey, _Printed]:
        """Return the last time that each paper was printed, of those that could be printed again, corrected."""
        current_turn = self._campaign.turn
        last_prints = {}
        for row in self._store.rows("prints", "turn < ?", current_turn):
            key = _PaperKey(row["turn"], row["owner"], row["kind"])
            is_still_printable = key.kind in FOR_PAST_TURNS or key.turn == current_turn - 1
            if key.kind in _CORRECTABLE and is_still_printable:
                last_prints[key] = self._decode_print(row)
        return last_prints

    def _has_changed(self, sources: TurnSources, kind: PaperKind, owner: str, printed: _Printed) -> bool:
        """Return whether a correction has changed a paper since it was printed.

        Only what its reader sees counts, or the mark would tell of a change to another faction's secrets.
        """
        return printed.opening != sources.commit and printed.digest != self._digest(sources, kind, owner)

    def _digest(self, sources: TurnSources, kind: PaperKind, owner: str) -> str:
        if kind == "checklist":
            return digest_of_wall(Wall.of(sources.public_view))
        # Neither the language nor the master's choices may count as a change.
        with using_language("en"):
            content = self._content(sources, kind, owner, Choices())
        return digest_of_content(content)

    def _store_prints(self, items: Iterable[PrintItem]) -> None:
        rows = [self._row_for(item) for item in items]
        with self._store.writing():
            first_id = self._store.next_id("prints")
            master = self._campaign.log.master
            numbered_rows = (row | {"id": first_id + index, "master": master} for index, row in enumerate(rows))
            self._store.append("prints", numbered_rows)

    def _row_for(self, item: PrintItem) -> dict[str, object]:
        sources = self._sources(item.turn)
        digest = self._digest(sources, item.kind, item.owner) if item.kind in _CORRECTABLE else ""
        wall = Wall.of(sources.public_view) if item.kind == "checklist" else None
        body = encode(_Printed(sources.commit, digest, wall))
        return {"time": timestamp(), "turn": item.turn, "kind": item.kind, "owner": item.owner, "body": body}


def _papers_to_compose(
    sources: TurnSources, asked: set[PaperKind], factions: Sequence[str]
) -> list[tuple[PaperKind, str]]:
    """Return the kind and the owner of each paper that is asked for and exists in this turn, in printing order."""
    kinds = [kind for kind in PAPER_KINDS if kind in asked and (sources.is_last or kind in FOR_PAST_TURNS)]
    papers = []
    for faction in factions:
        if faction not in sources.next_game.state.factions:
            continue
        # A faction that has joined since the turn gets its cards, but has no report of that turn.
        took_part = faction in sources.after.state.factions
        for kind in kinds:
            if kind in FOR_A_FACTION and (took_part or kind not in FOR_PAST_TURNS):
                papers.append((kind, faction))
    for kind in kinds:
        if kind not in FOR_A_FACTION and kind != "slip":  # a slip needs its unit
            papers.append((kind, ""))
    return papers


def _faction_content(sources: TurnSources, kind: PaperKind, faction: str, choices: Choices) -> Content:
    if kind in ("short", "packet"):
        return compose_report(sources.report(faction), short=kind == "short")
    next_turn = opening_report(sources.next_game, faction)
    match kind:
        case "orders":
            return printed_cards.order_cards(next_turn, strength=choices.strength)
        case "reusable":
            return printed_cards.reusable_cards(next_turn, strength=choices.strength)
        case "blank":
            return printed_cards.blank_cards(next_turn)
        case "forms":
            return printed_cards.global_forms(next_turn)
        case "operations":
            return printed_cards.operation_cards(next_turn)
    raise ValueError(kind)
