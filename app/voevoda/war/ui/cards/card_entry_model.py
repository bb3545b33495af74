"""Reads what is typed on the desk, and works out what will come of it. It knows no widgets.

With secrets off, everything here is worked out from the onlookers' stand-in for the game.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from voevoda.base.errors import excerpt
from voevoda.base.language import _, by_key, by_look, words_of
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Action, Card, Embark, Load, Move, Nonsense, Play, Unload, is_form
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders import Reader, Reading, UnreadableError, write_action
from voevoda.war.rules.turn.intention import EmptyWorld, Intention
from voevoda.war.rules.turn.resolve import resolve_cards, spells_at_dawn
from voevoda.war.rules.visibility.public_game import onlooker_game
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names, describe_token, listed
from voevoda.war.text.sentences import as_written
from voevoda.war.ui.cards.targets import is_full

Faults = list[steps.Voided | steps.Skipped]


class Typed(NamedTuple):
    """The reading of one field."""

    reading: Reading | None = None
    error: UnreadableError | None = None
    rival: Card | None = None  # what it is by key, where look and key differ and the master has not said which

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.reading.card.actions if self.reading else ()


class Clerk:
    def __init__(self, game: Game, view: View, *, discreet: bool) -> None:
        self.game = game
        self.view = view
        self.discreet = discreet
        self.names = Names(view)
        on_show = view.tokens if discreet else None
        self.by_look = Reader(game, on_show=on_show)
        self._by_key = Reader(game, keys_first=True, on_show=on_show)
        self._stand_in = cache(partial(onlooker_game, game))
        self._at_dawn = cache(partial(spells_at_dawn, game))
        # The same texts are asked about at every key.
        self.head, self.box = lru_cache(64)(self._head), lru_cache(64)(self._box)
        self.intention = lru_cache(64)(self._intention)
        self._worlds: dict[int, EmptyWorld] = {}

    def _read(self, read: Callable[[Reader], Reading], keys_first: bool | None) -> Typed:
        try:
            reading = read(self._by_key if keys_first else self.by_look)
        except UnreadableError as error:
            return Typed(error=error)
        try:
            other = read(self._by_key).card if keys_first is None else reading.card
        except UnreadableError:
            other = reading.card
        return Typed(reading, rival=None if other == reading.card else other)

    def _head(self, text: str, keys_first: bool | None) -> Typed:
        return self._read(lambda reader: reader.head(text), keys_first)

    def _box(self, head: str, text: str, keys_first: bool | None) -> Typed:
        return self._read(lambda reader: reader.box(head, text), keys_first)

    def known_game(self, head: str) -> Game:
        """The game as the desk may know it while this card is on it."""
        return self._stand_in(self.game.faction_of(head)) if self.discreet else self.game

    def world(self, head: str) -> EmptyWorld:
        game = self.known_game(head)
        if id(game) not in self._worlds:
            self._worlds[id(game)] = EmptyWorld(game)
        return self._worlds[id(game)]

    def _intention(self, card: Card) -> Intention | None:
        return self.world(card.head).intention(card) if card.head in self.view.tokens else None

    def allowance(self, head: str) -> int:
        units = self.known_game(head).state.units
        # A unit that is out of sight gets an army's boxes, whatever it is.
        usual = self.known_game(head).rules.kinds[units[head].kind if head in units else "army"].actions
        spells = () if self.discreet else self._at_dawn()
        return usual + sum(one.effect.amount for one in spells if one.effect.kind == "actions" and head in one.units)

    def zone(self, before: Card, actions: Iterable[Action]) -> set[str]:
        """Of the ability card in a box, from where the boxes before it will have taken the unit."""
        game, intention = self.known_game(before.head), self.intention(before)
        for play in (one for one in actions if isinstance(one, Play)):
            centre = play.sector if before.is_form else intention and intention.at
            if game.operation_of(play.serial).zone and centre:
                return zone_around(game, game.operation_of(play.serial), before.head, centre)
        return set()

    def side_actions(self, head: str, action: Action) -> int | None:
        """How many actions a side operation adds. None for anything else."""
        if not isinstance(action, Play) or (self.discreet and self._is_foreign(head, action)):
            return None
        operation = self.game.operation_of(action.serial)
        effects = (one.at_price(action.price or operation.tags.price[0]) for one in operation.effects)
        added = sum(one.amount for one in effects if (one.kind, one.target) == ("actions", "self"))
        return added if operation.tags.side else None

    def _is_foreign(self, head: str, play: Play) -> bool:
        return self.game.state.cards[play.serial].faction != self.game.faction_of(head)

    def is_complete(self, text: str, typed: Typed) -> bool:
        """Whether a space after this text can only mean "next box"."""
        words = words_of(text)
        if typed.reading is None or not words:
            return False
        if not typed.actions:
            return is_same_word(words[-1], typed.reading.card.head.removeprefix("@"))
        last = typed.actions[-1]
        if isinstance(last, Play):
            if self.discreet and self._is_foreign(typed.reading.card.head, last):
                return False
            if not is_full(self.game.operation_of(last.serial), last):
                return False
        elif last in (Embark(), Load(), Unload()) or isinstance(last, Nonsense):
            return False
        return is_same_word(words[-1], words_of(write_action(last))[-1])

    def show(self, head: str, actions: Iterable[Action]) -> str:
        return listed(self._show(head, action) for action in actions)

    def _show(self, head: str, action: Action) -> str:
        match action:
            case Move():
                return "→ " + self.names.sector(action.to)
            case Embark(str(sector)) | Unload(str(sector)):
                return f"{write_action(type(action)())} {self.names.sector(sector)}"
            case Nonsense():
                return _("“{text}”, as written", text=excerpt(action.text))
            case Play() if self.discreet and self._is_foreign(head, action):
                return write_action(action)
            case Play():
                card = self.game.state.cards[action.serial]
                facts = [self.names.operation(card.operation), self.names.faction(card.faction)]
                return f"{write_action(action)} ({listed([*facts, _('spent') if card.spent else _('unspent')])})"
        return as_written(action)

    def describe(self, head: str) -> str:
        token = self.view.tokens.get(head)
        if token is None:
            return _("Global form") if is_form(head) else ""
        return f"{describe_token(token)} · {self.names.sector(token.at)}"

    def friendly(self, card: Card, others: Iterable[Card]) -> list[Card]:
        game, own = self.game, self.game.faction_of(card.head)
        return [one for one in others if (key := game.faction_of(one.head)) == own or game.stances.allied(key, own)]

    def faults(self, card: Card, others: Sequence[Card], rulings: Sequence[Ruling]) -> Faults:
        """What the engine finds wrong with this card when it plays the turn. It may run in another thread."""
        game = self.known_game(card.head)
        if not card.is_form and card.head not in game.state.units:
            return []
        if self.discreet:
            faction = self.game.faction_of(card.head)
            known = (one for one in others if one.is_form or one.head in game.state.units)
            others, rulings = [one for one in known if game.faction_of(one.head) == faction], []
        done = resolve_cards(game, [*others, card], rulings)
        own = [
            s for s in done if isinstance(s, steps.Voided | steps.Skipped) and s.box.head == card.head and s.box.number
        ]
        found = [step for step in own if isinstance(step, steps.Voided) or step.cause == "allowance"]
        # A box that an enemy would cut off may still be a slip of the finger.
        if cut_off := {step.box for step in own if isinstance(step, steps.Skipped) and step.cause == "stopped"}:
            found += [step for step in self.world(card.head).intention(card).voided if step.box in cut_off]
        unknowable = (Fault.NO_PASSENGER, Fault.SPOILED) if self.discreet else ()
        return [step for step in found if getattr(step, "fault", None) not in unknowable]


def is_same_word(typed: str, word: str) -> bool:
    return by_look(typed) == by_look(word) or by_key(typed) == by_key(word)
