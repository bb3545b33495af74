"""Reads what is typed on the desk, and works out what will come of it. It knows no widgets.

A card's head is its first field: a unit's code, or @ and a faction for a global form.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple, Self

from msgspec.structs import replace

from voevoda.base.errors import excerpt
from voevoda.base.language import _, fold_by_key, fold_by_look, words_of
from voevoda.war.entry.ability_targets import has_all_targets
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.abilities.travel import moves_by_zone
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Action, Card, Embark, Load, Move, Nonsense, Play, Unload, is_form
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.kinds import USUAL_KIND
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.rules.turn.intention import EmptyWorld, Intention
from voevoda.war.rules.turn.resolve import resolve_until_battles, spells_at_turn_start
from voevoda.war.rules.visibility.public_game import make_public_game
from voevoda.war.rules.visibility.reported_game import game_as_reported
from voevoda.war.rules.visibility.view import Report, Token, View
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.step_sentences import action_as_written

FailedBoxes = list[steps.Voided | steps.Skipped]

_CACHE_SIZE = 64
# The public game has no passengers, so an unloading fails in it, and spoils the later boxes, when it may well succeed.
_FAULTS_THAT_NEED_SECRETS = (Fault.NO_PASSENGER, Fault.SPOILED)


class FieldReading(NamedTuple):
    """What the text of one field means, or why it cannot be read. An empty field has neither."""

    reading: Reading | None = None
    error: UnreadableError | None = None
    card_by_key: Card | None = None  # only if look and key differ, and the master has not said which counts

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions that are written in the field."""
        return self.reading.card.actions if self.reading else ()


class FoldedToken(NamedTuple):
    """A unit on show, with what is needed to tell quickly whether typed text may mean it."""

    token: Token
    is_named: bool
    code_by_look: str
    code_by_key: str


class CardEntryModel:
    """Answers the desk's questions about the cards of one game, for one audience.

    With secrets off, it works everything out from a stand-in for the game that holds only what is public.
    """

    def __init__(self, game: Game, view: View, *, secrets_off: bool) -> None:
        self.game = game
        self.view = view
        self.secrets_off = secrets_off
        self.names = Names(view)
        shown_units = view.tokens if secrets_off else None
        self.reader_by_look = Reader(game, on_show=shown_units)
        self.reader_of_pastes = Reader(game, on_show=shown_units, checks_doubts=True)
        self._reader_by_key = Reader(game, keys_first=True, on_show=shown_units)
        self._public_game_for = cache(partial(make_public_game, game))
        self._spells_at_turn_start = cache(partial(spells_at_turn_start, game))
        self._empty_worlds: dict[int, EmptyWorld] = {}  # by the id of the game
        # The same texts are asked about at every key.
        self.read_head = lru_cache(_CACHE_SIZE)(self._read_head)
        self.read_box = lru_cache(_CACHE_SIZE)(self._read_box)
        self.intention = lru_cache(_CACHE_SIZE)(self._intention)

    @classmethod
    def of_report(cls, report: Report) -> Self:
        """Return the model for a player. It works on a game that is made from their report, so it tells no more."""
        stand_in = game_as_reported(report)
        return cls(stand_in, replace(report.view, rules=stand_in.rules), secrets_off=False)

    @cached_property
    def folded_tokens(self) -> list[FoldedToken]:
        """The units on show, folded once and not at every key."""
        return [
            FoldedToken(token, bool(token.name), fold_by_look(token.code), fold_by_key(token.code))
            for token in self.view.tokens.values()
        ]

    def warm_up(self) -> None:
        """Have the readers index the game's codes and names, so that no key waits for that.

        It may run in another thread. At worst, a key that comes meanwhile builds the same index again.
        """
        unit = next(iter(self.view.tokens), None)
        if unit is not None:
            self._read_head(unit, keys_first=None)
            self._read_box(unit, self.view.tokens[unit].at, keys_first=None)

    def _read_head(self, text: str, keys_first: bool | None) -> FieldReading:
        return self._read(lambda reader: reader.read_head(text), keys_first)

    def _read_box(self, head: str, text: str, keys_first: bool | None) -> FieldReading:
        return self._read(lambda reader: reader.read_box(head, text), keys_first)

    def _read(self, read_with: Callable[[Reader], Reading], keys_first: bool | None) -> FieldReading:
        """Read a field in the master's way of typing, or in both ways if `keys_first` is None."""
        # A master who types by look cannot be taken to mean the keys, any more than the writer of a paste.
        reader = {None: self.reader_by_look, False: self.reader_of_pastes, True: self._reader_by_key}[keys_first]
        try:
            reading = read_with(reader)
        except UnreadableError as error:
            return FieldReading(error=error)
        if keys_first is not None:
            return FieldReading(reading)
        try:
            card_by_key = read_with(self._reader_by_key).card
        except UnreadableError:
            return FieldReading(reading)
        if card_by_key == reading.card:
            return FieldReading(reading)
        return FieldReading(reading, card_by_key=card_by_key)

    def known_game(self, head: str) -> Game:
        """Return the game as the desk may know it while this card is on it."""
        if self.secrets_off:
            return self._public_game_for(self.game.faction_of(head))
        return self.game

    def empty_world(self, head: str) -> EmptyWorld:
        """Return the world in which this card is tried by itself."""
        game = self.known_game(head)
        if id(game) not in self._empty_worlds:
            self._empty_worlds[id(game)] = EmptyWorld(game)
        return self._empty_worlds[id(game)]

    def _intention(self, card: Card) -> Intention | None:
        """Return what a card means to do, or None for a global form or a unit that is out of sight."""
        if card.head not in self.view.tokens:
            return None
        return self.empty_world(card.head).intention_of(card)

    def allowance(self, head: str) -> int:
        """Return how many actions a unit has this turn, before any side operation."""
        game = self.known_game(head)
        unit = game.state.units.get(head)
        kind = unit.kind if unit else USUAL_KIND  # a unit that is out of sight gets the usual boxes, whatever it is
        spells = () if self.secrets_off else self._spells_at_turn_start()
        added = sum(spell.effect.amount for spell in spells if spell.effect.kind == "actions" and head in spell.units)
        return game.rules.kinds[kind].actions + added

    def zone(self, before: Card, actions: Iterable[Action]) -> set[str]:
        """Return the zone of the ability card in a box, or else the one by which the unit may move.

        It is counted from where the boxes before it will have taken the unit.
        """
        game = self.known_game(before.head)
        intention = self.intention(before)
        unit_sector = intention.at if intention else None
        for action in actions:
            if not isinstance(action, Play):
                continue
            ability = game.operation_of(action.serial)
            centre = action.sector if before.is_form else unit_sector
            return zone_around(game, ability, before.head, centre) if centre else set()
        return self.moves_by_zone(before)

    def moves_by_zone(self, before: Card) -> set[str]:
        """Return the sectors to which a zone lets the unit move, in the box that follows those of this card (X14)."""
        game = self.known_game(before.head)
        intention = self.intention(before)
        if intention is None or game.state.units[before.head].aboard:
            return set()
        return moves_by_zone(game, before.head, intention.at, intention.zones)

    def actions_added_by(self, head: str, action: Action) -> int | None:
        """Return how many actions a side operation adds, or None if the action is not one."""
        if not isinstance(action, Play) or self._is_secret(head, action):
            return None
        operation = self.game.operation_of(action.serial)
        if not operation.tags.side:
            return None
        price = action.price or operation.tags.price[0]
        effects = (effect.at_price(price) for effect in operation.effects)
        return sum(effect.amount for effect in effects if effect.kind == "actions" and effect.target == "self")

    def _is_secret(self, head: str, play: Play) -> bool:
        """Return whether secrets are off and the operation card is another faction's."""
        return self.secrets_off and self.game.state.cards[play.serial].faction != self.game.faction_of(head)

    def is_complete(self, text: str, field: FieldReading) -> bool:
        """Return whether a space after this text can only mean "next box"."""
        words = words_of(text)
        if field.reading is None or not words:
            return False
        head = field.reading.card.head
        if not field.actions:
            return is_same_word(words[-1], head.removeprefix("@"))
        last_action = field.actions[-1]
        if self._may_go_on(head, last_action):
            return False
        return is_same_word(words[-1], words_of(write_action(last_action))[-1])

    def _may_go_on(self, head: str, action: Action) -> bool:
        """Return whether more words may belong to this action."""
        if isinstance(action, Play):
            return self._is_secret(head, action) or not has_all_targets(self.game.operation_of(action.serial), action)
        return action in (Embark(), Load(), Unload()) or isinstance(action, Nonsense)

    def describe_actions(self, head: str, actions: Iterable[Action]) -> str:
        """Return the words that stand beside a box, to show how it was read."""
        return comma_list(self._describe_action(head, action) for action in actions)

    def _describe_action(self, head: str, action: Action) -> str:
        match action:
            case Move():
                return "→ " + self.names.sector(action.to)
            case Embark(str(sector)):
                return f"{write_action(Embark())} {self.names.sector(sector)}"
            case Unload(str(sector)):
                return f"{write_action(Unload())} {self.names.sector(sector)}"
            case Nonsense():
                return _("“{text}”, as written", text=excerpt(action.text))
            case Play() if self._is_secret(head, action):
                return write_action(action)
            case Play():
                card = self.game.state.cards[action.serial]
                state = _("spent") if card.spent else _("unspent")
                facts = [self.names.operation(card.operation), self.names.faction(card.faction), state]
                return f"{write_action(action)} ({comma_list(facts)})"
        return action_as_written(action)

    def describe_head(self, head: str) -> str:
        """Return what a unit is and where it stands, as far as the audience can see."""
        token = self.view.tokens.get(head)
        if token is None:
            return _("Global form") if is_form(head) else ""
        return f"{self.names.token(token)} · {self.names.sector(token.at)}"

    def friendly_cards(self, card: Card, others: Iterable[Card]) -> list[Card]:
        """Return those of the other cards that belong to this card's faction or to its allies."""
        faction = self.game.faction_of(card.head)
        friendly = []
        for other in others:
            other_faction = self.game.faction_of(other.head)
            if other_faction == faction or self.game.stances.allied(other_faction, faction):
                friendly.append(other)
        return friendly

    def failed_boxes(self, card: Card, others: Sequence[Card], rulings: Sequence[Ruling]) -> FailedBoxes:
        """Play the turn, and return the steps at which a box of this card fails. It may run in another thread."""
        game = self.known_game(card.head)
        if not card.is_form and card.head not in game.state.units:
            return []
        if self.secrets_off:
            faction = self.game.faction_of(card.head)
            in_sight = (other for other in others if other.is_form or other.head in game.state.units)
            others = [other for other in in_sight if game.faction_of(other.head) == faction]
            rulings = []
        failed: FailedBoxes = []
        cut_off = set()
        for step in resolve_until_battles(game, [*others, card], rulings):
            if not isinstance(step, steps.Voided | steps.Skipped) or step.box.head != card.head or not step.box.number:
                continue
            if isinstance(step, steps.Voided) or step.cause == "allowance":
                failed.append(step)
            elif step.cause in ("stopped", "destroyed"):
                cut_off.add(step.box)
        if cut_off:
            # A box that an enemy would cut off may still be a slip of the finger.
            failed += [step for step in self.empty_world(card.head).intention_of(card).voided if step.box in cut_off]
        if self.secrets_off:
            return [step for step in failed if not _needs_secrets(step)]
        return failed


def _needs_secrets(step: steps.Voided | steps.Skipped) -> bool:
    return isinstance(step, steps.Voided) and step.fault in _FAULTS_THAT_NEED_SECRETS


def is_same_word(typed: str, word: str) -> bool:
    """Return whether what was typed is this word, by the look of its letters or by the keys struck."""
    return fold_by_look(typed) == fold_by_look(word) or fold_by_key(typed) == fold_by_key(word)
