"""What there is to print, what the master has chosen of it, and what has been printed."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from voevoda.base import progress
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError, excerpt, with_nearest
from voevoda.base.language import LANGUAGES, _, by_look, current_language, speaking
from voevoda.storage.log import now
from voevoda.storage.store import encode
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.model.rulings import SentBack
from voevoda.war.rules.visibility.secrecy import bulletin, dossier, faction_view, opening_report, turn_report
from voevoda.war.rules.visibility.view import Report, View, Wall
from voevoda.war.text import decks, public
from voevoda.war.text.ability_papers import return_slip
from voevoda.war.text.content import Content, Deck, Figure
from voevoda.war.text.dispute_slip import dispute_slip, units_of
from voevoda.war.text.master_sheet import master_sheet
from voevoda.war.text.paper_kinds import FOR_A_FACTION, KINDS, OF_THE_PAST, PaperKind
from voevoda.war.text.report import compose
from voevoda.war.text.rules_sheet import rules_sheet

WIDEST_POSTER = 8

_CORRECTABLE = ("short", "packet", "orders", "map", "poster", "chronicle", "checklist")


class Choices(Struct, frozen=True):
    """They are stored in the campaign: add fields with defaults, never change one."""

    cycle: tuple[PaperKind, ...] = ("short", "orders", "checklist")
    paper: Literal["a4", "letter"] = "a4"
    mono: bool = True
    duplex: bool = False
    strength: bool = True  # on order cards
    across: int = 3  # the poster's pages
    wanted: dict[str, bool] = {}  # by faction; by default all but the wild
    languages: dict[str, str] = {}


class Item(NamedTuple):
    """One thing to print, which begins on a sheet of its own."""

    kind: PaperKind
    turn: int  # 0 is the opening position
    owner: str  # a faction, or empty
    language: str
    content: Content


class _Printed(Struct, frozen=True):
    opening: int  # the commit that it tells of
    digest: str
    wall: Wall | None = None


class _Turn:
    """One committed turn's sources, each read when it is first needed."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        self.number, self.is_last = number, number == campaign.turn - 1
        self.played = campaign.played(number).turn if number else None
        self.opening = campaign.opening_of(number + 1)
        self.after = self.played.after if self.played else campaign.game_at(1)
        self.next = campaign.game if self.is_last else self.after  # with what has changed since
        self.cards = list(campaign.draft.cards.values()) if self.is_last else []
        self._reports: dict[str, Report] = {}

    def report(self, faction: str) -> Report:
        if faction not in self._reports:
            made = turn_report(self.played, faction) if self.played else opening_report(self.after, faction)
            self._reports[faction] = made
        return self._reports[faction]

    @cached_property
    def public(self) -> View:
        return faction_view(self.next, None)


class Press:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._store = campaign.log.store
        self._turns: dict[int, _Turn] = {}
        self._head = 0

    @property
    def choices(self) -> Choices:
        rows = list(self._store.rows("choices", "id = 1"))
        choices: Choices = self._store.decode("choices", rows[0], "body", Choices) if rows else Choices()
        return choices

    def choose(self, **changes: object) -> None:
        with self._store.writing():
            self._store.put("choices", {"id": 1, "body": encode(msgspec.structs.replace(self.choices, **changes))})

    def factions(self, choices: Choices) -> list[str]:
        return [
            key
            for key, one in self._campaign.game.state.factions.items()
            if choices.wanted.get(key, not (one.wild or one.retired))
        ]

    def language_of(self, faction: str, choices: Choices) -> str:
        """Empty for the master's own."""
        own = self._campaign.game.state.factions[faction].language if faction else ""
        return language if (language := choices.languages.get(faction, own)) in LANGUAGES else ""

    def _turn(self, number: int | None) -> _Turn:
        number = self._campaign.turn - 1 if number is None else number
        if self._head != self._campaign.head:
            self._head, self._turns = self._campaign.head, {}
        if number not in self._turns:
            self._turns[number] = _Turn(self._campaign, number)
        return self._turns[number]

    def items(
        self,
        kinds: Iterable[PaperKind],
        choices: Choices,
        turn: int | None = None,
        factions: Sequence[str] | None = None,
    ) -> list[Item]:
        """Faction by faction, and then what is for everyone. Cards and wall matters are only for the turn to come."""
        source, asked = self._turn(turn), set(kinds)
        if "master" in asked and len(asked) > 1:
            raise RefusalError(_("The master's sheet holds every secret, so it is always a job of its own."))
        wanted = [kind for kind in KINDS if kind in asked and (source.is_last or kind in OF_THE_PAST)]
        owners = self.factions(choices) if factions is None else factions
        owners = [key for key in owners if key in source.next.state.factions]
        pairs = [(kind, owner) for owner in owners for kind in wanted if kind in FOR_A_FACTION]
        pairs = [
            (kind, owner) for kind, owner in pairs if kind not in OF_THE_PAST or owner in source.after.state.factions
        ]
        pairs += [(kind, "") for kind in wanted if kind not in (*FOR_A_FACTION, "slip")]
        items = [self._item(source, kind, owner, choices) for kind, owner in progress.track(pairs)]
        return [item for item in items if not isinstance(item.content, Deck) or item.content.faces]

    def units(self, turn: int | None, faction: str) -> list[str]:
        """Those for which there can be a dispute slip."""
        source = self._turn(turn)
        played = source.played and faction in source.after.state.factions
        return in_code_order(units_of(source.report(faction))) if played else []

    def slip(self, unit: str, choices: Choices, turn: int | None = None) -> Item:
        source = self._turn(turn)
        units = source.played.before.state.units if source.played else {}
        found = next((one for code, one in units.items() if by_look(code) == by_look(unit)), None)
        if found is None:
            cause = _("No unit “{typed}” played in turn {turn}.", typed=excerpt(unit), turn=source.number)
            raise RefusalError(with_nearest(cause, unit, units))
        with speaking(language := self.language_of(found.faction, choices) or current_language()):
            slip = dispute_slip(source.report(found.faction), found.code)
        return Item("slip", source.number, found.faction, language, slip)

    def sent_back(self, choices: Choices) -> list[Item]:
        """A slip for each card of the current turn that a forgiving ban sends back."""
        turn, items = self._campaign.preview(), []
        for box in (question.box for question in turn.questions if isinstance(question, SentBack)):
            faction = turn.before.faction_of(box.head)
            with speaking(language := self.language_of(faction, choices) or current_language()):
                slip = return_slip(faction_view(turn.before, None), faction, turn.cards[box.head], box.number)
            items.append(Item("return", turn.number - 1, faction, language, slip))
        if not items:
            raise RefusalError(_("No card is sent back."))
        return sorted(items, key=lambda item: item.owner)

    def card(self, faction: str, title: str, choices: Choices) -> list[Item]:
        """The one card of a unit or an operation that has just been bought."""
        (item,) = self.items(
            ["operations" if title[0] == "#" else "reusable" if "orders" not in choices.cycle else "orders"],
            choices,
            factions=[faction],
        )
        assert isinstance(item.content, Deck)
        heading, faces = (
            item.content.heading._replace(mark=""),
            [one for one in item.content.faces if one.title == title],
        )
        return [item._replace(kind="card", content=item.content._replace(heading=heading, faces=faces))]

    def _item(self, source: _Turn, kind: PaperKind, owner: str, choices: Choices) -> Item:
        with speaking(language := self.language_of(owner, choices) or current_language()):
            content = self._content(source, kind, owner, choices)
            if any(self._differs(source, kind, owner, one) for one in self._printed(source.number, kind, owner)):
                content = content._replace(heading=content.heading._replace(mark=_("CORRECTED")))
        return Item(kind, source.number, owner, language, content)

    def _content(self, source: _Turn, kind: PaperKind, owner: str, choices: Choices) -> Content:
        if kind in ("short", "packet"):
            return compose(source.report(owner), short=kind == "short")
        if kind in ("orders", "reusable"):
            cards = decks.order_cards if kind == "orders" else decks.reusable_cards
            return cards(opening_report(source.next, owner), strength=choices.strength)
        if owner:
            deck = {"blank": decks.blank_cards, "forms": decks.global_forms, "operations": decks.operation_cards}[kind]
            return deck(opening_report(source.next, owner))
        match kind:
            case "map" | "poster":
                return public.public_map(
                    source.public, 1 if kind == "map" else min(max(choices.across, 2), WIDEST_POSTER)
                )
            case "checklist":
                return public.checklist(source.public, *self._wall_before(source))
            case "tokens":
                return public.wall_tokens(source.public)
            case "chronicle":
                return public.chronicle(bulletin(source.played.before if source.played else source.after, source.after))
            case "rules":
                return rules_sheet(source.public)
            case "master":
                return master_sheet(dossier(source.next, source.played, source.cards))
        raise ValueError(kind)  # and never the master's sheet in its place

    def _wall_before(self, source: _Turn) -> tuple[Wall, int | None]:
        """As the last checklist left it. If this is that very checklist, printed again, then as the one before did."""
        wall = Wall.of(source.public)
        for row in reversed(list(self._store.rows("prints", "kind = 'checklist'"))):
            was = self._store.decode("prints", row, "body", _Printed).wall or Wall()
            if (was, row["turn"]) != (wall, source.number):
                return was, row["turn"]
        return Wall(), None

    def _printed(self, turn: int, kind: PaperKind, owner: str) -> list[_Printed]:
        rows = self._store.rows("prints", "turn = ? AND kind = ? AND owner = ?", turn, kind, owner)
        return [self._store.decode("prints", row, "body", _Printed) for row in rows] if kind in _CORRECTABLE else []

    def _differs(self, source: _Turn, kind: PaperKind, owner: str, printed: _Printed) -> bool:
        """Only by what its reader sees, or the mark would tell of a change to another faction's secrets."""
        return printed.opening != source.opening and printed.digest != self._digest(source, kind, owner)

    def _digest(self, source: _Turn, kind: PaperKind, owner: str) -> str:
        if kind == "checklist":
            return hashlib.sha256(msgspec.json.encode(Wall.of(source.public))).hexdigest()
        with speaking("en"):
            content = self._content(source, kind, owner, Choices())
        seen = _as_printed(content) if isinstance(content, Deck) else content._replace(figure=None)  # type: ignore[arg-type]
        figure = None if isinstance(content, Deck) else content.figure
        return hashlib.sha256(msgspec.json.encode([seen, figure and _as_drawn(figure)])).hexdigest()

    def note(self, items: Iterable[Item]) -> list[str]:
        """They have been printed, or saved to be handed out. Gives what went wrong, which does not unprint them."""
        try:
            self._note(items)
        except RefusalError as refusal:
            return [_("It is not remembered as printed."), *refusal.problems]
        return []

    def _note(self, items: Iterable[Item]) -> None:
        rows = []
        for kind, turn, owner, _language, _content in items:
            source = self._turn(turn)
            digest = self._digest(source, kind, owner) if kind in _CORRECTABLE else ""
            body = _Printed(source.opening, digest, Wall.of(source.public) if kind == "checklist" else None)
            rows.append({"time": now(), "turn": turn, "kind": kind, "owner": owner, "body": encode(body)})
        with self._store.writing():
            first, master = self._store.next_id("prints"), self._campaign.log.master
            self._store.append(
                "prints", (row | {"id": first + number, "master": master} for number, row in enumerate(rows))
            )

    def has_printed_reports(self, turn: int) -> bool:
        return bool(list(self._store.rows("prints", "turn = ? AND kind IN ('short', 'packet')", turn)))

    def corrected(self, choices: Choices) -> list[Item]:
        """What was printed, and has changed since through a correction."""
        campaign, last = self._campaign, {}
        for row in self._store.rows("prints", "turn < ?", campaign.turn):
            if row["kind"] in _CORRECTABLE and (row["kind"] in OF_THE_PAST or row["turn"] == campaign.turn - 1):
                last[row["turn"], row["owner"], row["kind"]] = self._store.decode("prints", row, "body", _Printed)
        openings = campaign.log.openings(campaign.opening_of(campaign.turn))
        return [
            self._item(self._turn(turn), kind, owner, choices)
            for (turn, owner, kind), printed in progress.track(
                sorted(last.items(), key=lambda one: (not one[0][1], one[0][1], one[0][0]))
            )
            if printed.opening != openings[turn + 1] and self._differs(self._turn(turn), kind, owner, printed)
        ]


def _as_printed(deck: Deck) -> Deck:
    """Without the field for a diagram, which order cards do not use and stored digests do not have."""
    return deck._replace(faces=[face[:-1] for face in deck.faces])  # type: ignore[misc]


def _as_drawn(figure: Figure) -> object:
    view = figure.view
    counties = {code: (one.holder, one.fort, one.seen, one.pillage_due) for code, one in view.counties.items()}
    return view.board.edition, counties, view.tokens, figure.routes, figure.battles, *view.items.items()
