"""Matches the names in a roster's rows with the game's people (L1).

Only a name that is spelt as a person's is taken for that person unasked. Of any that is merely like one, the master is
asked, so that one person does not become two, nor two people one.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.war.rules.model.people import NO_NAME, differ_by_title, folded_name
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.person_names import namesakes, people_named
from voevoda.war.text.names import comma_list

# An answer is a person's id, or one of these, which no id can be.
NEW_PERSON = "(new)"
NOBODY = "(nobody)"

_MOST_NAMES_LISTED = 8

Answers = Mapping[str, str]  # by the question's key


class NameQuestion(NamedTuple):
    """Asks the master who is meant by a name."""

    key: str
    text: str
    choices: dict[str, str]  # the words for each answer
    likely: str  # the answer to offer first, if one is safe enough


class NamesError(RefusalError):
    """The refusal of rows that are right, but for some names of which the master must say who is meant."""

    def __init__(self, questions: Sequence[NameQuestion]) -> None:
        super().__init__(_("Say who is meant by these names, and take the rows."))
        self.questions = questions


class NameMatcher:
    """Says whom each name of one paste means, and keeps what there is to ask and to tell."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.questions: dict[str, NameQuestion] = {}  # those that have no answer yet, by key
        self._taken: dict[str, str] = {}  # by what was written, the id of the person whom it was taken for

    def owner(self, game: Game, typed: str, faction: str | None) -> Name:
        """Return the name to store for the owner of a faction's thing."""
        if not typed or not faction:
            return Name(typed) if typed else NO_NAME
        return self._stored_name(game, typed, self.person(game, typed, faction, _("No owner")))

    def ruler(self, game: Game, typed: str, holder: str | None) -> Name:
        """Return the name to store for a county's ruler, who may be of another faction than its holder."""
        if not typed:
            return NO_NAME
        people = game.state.people
        key = game.roll.ruler(holder, Name(typed))
        if not key:
            candidates = people_named(typed, people, holder) or people_named(typed, people)
            key = self._ask(game, typed, holder, candidates) if candidates else NEW_PERSON
        return self._stored_name(game, typed, self._note(typed, key))

    def person(self, game: Game, typed: str, faction: str | None, nobody: str, unlike: Collection[str] = ()) -> str:
        """Return the id of the person whom a name means in a faction, or in any; or else `NEW_PERSON` or `NOBODY`.

        `nobody` is the words for that last answer. The people in `unlike` are meant only by their very names.
        """
        people = game.state.people
        same = namesakes(typed, people)
        own = [key for key in same if faction in (None, people[key].faction)]
        if len(own) == 1:
            return self._note(typed, own[0])
        candidates = [key for key in people_named(typed, people, faction) if key not in unlike]
        strangers = [key for key in same if key not in unlike and key not in candidates]
        if not candidates and not strangers:
            return NEW_PERSON
        aside = ""
        if strangers:
            factions = comma_list(game.state.factions[people[key].faction].name for key in strangers)
            aside = _("This name is in another faction: {faction}.", faction=factions)
        return self._note(typed, self._ask(game, typed, faction, candidates, nobody, aside))

    def _ask(
        self, game: Game, typed: str, faction: str | None, candidates: list[str], nobody: str = "", aside: str = ""
    ) -> str:
        """Return the master's answer. Until there is one, the rows are read on as though the person were new."""
        state = game.state
        choices = {}
        for key in candidates:
            person = state.people[key]
            is_mate = person.faction == faction
            choices[key] = str(person.name) if is_mate else f"{person.name} ({state.factions[person.faction].name})"
        choices[NEW_PERSON] = _("A new person")
        if aside:
            choices[NOBODY] = nobody
        question_key = f"{faction or ''} {folded_name(typed)}"
        if (answer := self._answers.get(question_key, "")) in choices:
            return answer

        text = f"{excerpt(typed)} ({state.factions[faction].name})" if faction else excerpt(typed)
        is_plain = len(candidates) == 1 and not aside and differ_by_title(Name(typed), state.people[candidates[0]].name)
        likely = candidates[0] if is_plain else ""
        self.questions.setdefault(question_key, NameQuestion(question_key, f"{text}\n{aside}".strip(), choices, likely))
        return NEW_PERSON

    def _note(self, typed: str, key: str) -> str:
        if key not in (NEW_PERSON, NOBODY):
            self._taken[typed] = key
        return key

    def _stored_name(self, game: Game, typed: str, key: str) -> Name:
        if key == NOBODY:
            return NO_NAME
        return Name(typed) if key == NEW_PERSON else game.state.people[key].name

    def describe(self, before: Game, after: Game) -> list[str]:
        """Return a line on the names that were taken for known people, and one on the people whom the rows added."""
        people = after.state.people
        new = [person.name for key, person in people.items() if key not in before.state.people]
        known: list[str] = []
        for typed, key in self._taken.items():
            name = people[key].name
            if folded_name(typed) not in map(folded_name, name.spellings):
                known.insert(0, f"{typed} → {name}")
            elif key in before.state.people:
                known.append(str(name))
        lines = []
        if known := list(dict.fromkeys(known)):
            lines.append(_("Taken for known people ({count}): {names}.", count=len(known), names=_short_list(known)))
        if new:
            lines.append(_("New people ({count}): {names}.", count=len(new), names=_short_list(new)))
        return lines


def _short_list(names: Sequence[object]) -> str:
    """List the first few names, since a whole cast would crowd the table out of the window."""
    listed = comma_list(names[:_MOST_NAMES_LISTED])
    left_out = len(names) - _MOST_NAMES_LISTED
    return _("{first} and {n} more", first=listed, n=left_out) if left_out > 0 else listed
