"""Keeps the orders that the master has typed, but not stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from voevoda.realm.rules.orders.letter import masked, unmasked
from voevoda.realm.ui.session import RealmSession


class LetterKey(NamedTuple):
    turn: int
    state: str


class TypedLetter(NamedTuple):
    text: str  # with passwords masked
    began_from: str  # the letter that was stored when the typing began


@dataclass
class TypedOrders:
    """The typing for each turn and state, and how it stands to the stored letters."""

    session: RealmSession
    letters: dict[LetterKey, TypedLetter] = field(default_factory=dict)

    def stored_body(self, state: str) -> str:
        """Return the text of a state's stored letter, which is empty if it has none."""
        letter = self.session.draft.letters.get(state)
        return letter.body if letter else ""

    def text_to_edit(self, key: LetterKey) -> str:
        """Return what is typed or else what is stored, with dots in place of passwords."""
        if key in self.letters:
            return self.letters[key].text
        return self._masked_body(key.state)

    def note_edit(self, key: LetterKey, text: str) -> None:
        """Keep the editor's text, unless it is the same as the stored letter."""
        began_from = self._began_from(key)
        self.drop(key)
        if text != self._masked_body(key.state):
            self.letters[key] = TypedLetter(text, began_from)

    def with_passwords(self, key: LetterKey, text: str) -> str:
        """Return the editor's text with the passwords put back."""
        return unmasked(text, self._began_from(key), self._password(key.state))

    def drop(self, key: LetterKey) -> None:
        """Forget whatever is typed for this letter."""
        self.letters.pop(key, None)

    def states_in_turn(self, turn: int) -> list[str]:
        """Return the codes of the states that have typing for this turn."""
        return [key.state for key in self.letters if key.turn == turn]

    def is_overtaken(self, key: LetterKey) -> bool:
        """Return whether the stored letter has changed since the typing began."""
        return self._began_from(key) != self.stored_body(key.state)

    def stranded(self, turn: int) -> list[LetterKey]:
        """Return the typing that cannot be edited in this turn, because its own turn or its state is gone."""
        states = self.session.game.world.states
        return [key for key in self.letters if key.turn != turn or key.state not in states]

    def _began_from(self, key: LetterKey) -> str:
        if key in self.letters:
            return self.letters[key].began_from
        return self.stored_body(key.state)

    def _masked_body(self, state: str) -> str:
        return masked(self.stored_body(state), self._password(state))

    def _password(self, state: str) -> str:
        return self.session.game.world.states[state].password
