"""A turn's cards and rulings as they stand, worked out from its entries."""

from collections.abc import Iterable, Sequence

from voevoda.storage.draft import AnyDraft
from voevoda.tabletop.rules.acts import Act
from voevoda.war.campaign.entries import (
    AtTable,
    CardDoubted,
    CardEntered,
    CardWithdrawn,
    DeedDone,
    Edit,
    Entry,
    MapRedrawn,
    RulingMade,
    RulingWithdrawn,
)
from voevoda.war.rules.deeds.apply_deed import attempt
from voevoda.war.rules.deeds.redraw import Redrawing, redraw, sectors_named
from voevoda.war.rules.model.cards import Card, on_top_of, stack
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.turn.resolve import Turn, resolve
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.rules.visibility.view import Report


class Draft(AnyDraft[Edit, Game, Turn]):
    def _clear(self) -> None:
        self.cards: dict[str, Card] = {}  # by head, in the order entered
        self.typed: list[CardEntered] = []  # replaced ones too
        self.notes: dict[str, str] = {}
        self.doubts: dict[str, CardDoubted] = {}
        self.rulings: list[Ruling] = []
        self.changes: list[Redrawing | Deed] = []
        self.tables: dict[str, list[Act]] = {}

    def _apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            match edit:
                case CardEntered(card=card):
                    self.cards[card.head] = on_top_of(self.cards.pop(card.head, None), card)
                    self.typed.append(edit)
                    self.doubts.pop(card.head, None)
                    if edit.note or not card.is_form:
                        self.notes[card.head] = edit.note
                case CardDoubted():
                    self.doubts[edit.head] = edit
                case CardWithdrawn():
                    for table in (self.cards, self.doubts, self.notes):
                        table.pop(edit.head, None)
                case RulingMade():
                    self.rulings.append(edit.ruling)
                case RulingWithdrawn():
                    self.rulings = [ruling for ruling in self.rulings if ruling != edit.ruling]
                case MapRedrawn():
                    self.changes.append(edit.change)
                case DeedDone():
                    self.changes.append(edit.deed)
                case AtTable():
                    self.tables.setdefault(edit.table, []).append(edit.act)

    @property
    def deeds(self) -> list[Deed]:
        return [change for change in self.changes if not isinstance(change, Redrawing)]

    def prepared(self, game: Game, done: int = 0) -> Game:
        for change in self.changes[done:]:
            game = redraw(game, change) if isinstance(change, Redrawing) else attempt(game, change).game
        return game

    def resolve(self, game: Game) -> Turn:
        return resolve(game, self.cards.values(), self.rulings)

    def stored(self, before: Game, steps: tuple[Step, ...], after: Game) -> Turn:
        return Turn(before, stack(self.cards.values()), steps, after.state)

    @staticmethod
    def replayed(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
        from voevoda.war.campaign.prepared import replayed

        return replayed(acts, game)

    @staticmethod
    def reports(turn: Turn) -> dict[str, Report]:
        return {faction: turn_report(turn, faction) for faction in turn.state.factions}


def head_of(edit: Edit) -> str | None:
    if isinstance(edit, CardEntered):
        return edit.card.head
    return edit.head if isinstance(edit, CardDoubted | CardWithdrawn) else None


def sectors_of(subject: Card | Ruling) -> set[str]:
    """Those that it names."""
    if isinstance(subject, Card):
        return sectors_named(subject.actions)
    actions = (getattr(subject, field) for field in ("written", "action") if hasattr(subject, field))
    return set(filter(None, (*getattr(subject, "place", ()), getattr(subject, "county", "")))) | sectors_named(actions)
