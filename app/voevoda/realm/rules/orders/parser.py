"""Reads a letter's commands. What they name is looked for only when they are carried out."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

from voevoda.base.errors import excerpt
from voevoda.base.language import nearest_spellings
from voevoda.realm.rules.model.faults import Cause, Fault, FaultError
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.orders.lines import (
    LONGEST_LINE,
    LONGEST_WORD,
    MUCH_ALIKE,
    PASSWORD_WORD,
    Word,
    begins_with_word,
    command_lines,
    text_after,
    verb_named,
    words_in,
)
from voevoda.realm.rules.orders.slots import SlotReader, vocabularies_of
from voevoda.realm.rules.orders.words import HEADER, KEYWORDS, SUGGESTED_FOR, VERBS, Slot, folded, keys_by_spelling

MOST_COMMANDS = 2000

_KEYWORD_KEYS = keys_by_spelling(KEYWORDS)
# How many characters of a line, or of its verb alone, are repeated in a report.
_LINE_SHOWN = 200
_VERB_SHOWN = 20


class Command(NamedTuple):
    """One line of a letter: its verb with the values of its slots, or else its fault."""

    line: int
    text: str  # as it may be repeated, with any password left out
    verb: str = ""
    values: dict[str, Any] = {}  # noqa: RUF012
    fault: Fault | None = None


class Parser:
    """Reads letters under one game's rules, which give the names of its technologies, buildings and items."""

    def __init__(self, rules: Rules) -> None:
        self._vocabularies = vocabularies_of(rules)

    def read(self, body: str, password: str = "") -> list[Command]:
        """Return the commands in what follows a letter's header. The password is kept out of their text."""
        commands: list[Command] = []
        for line in command_lines(body):
            if len(commands) == MOST_COMMANDS:
                commands.append(Command(line.number, "…", fault=Fault.of(Cause.TOO_MANY_COMMANDS, MOST_COMMANDS)))
                break
            command = self._read_command(line.number, line.text)
            if not command.verb and commands and commands[-1].verb == "password":
                command = command._replace(text="…")  # it may be the new password, on a line of its own
            elif password:
                command = command._replace(text=command.text.replace(password, "…"))
            if line.may_be_comment:
                command = command._replace(fault=Fault.of(Cause.WRAPPED_COMMENT))
            commands.append(command)
        return commands

    def _read_command(self, number: int, line: str) -> Command:
        first, *words = words_in(line[:LONGEST_LINE])
        verb = verb_named(first.text)
        before_comment = line[:LONGEST_LINE].partition("#")[0]
        password_word = PASSWORD_WORD.search(before_comment)

        # What may be a header or a password is not repeated.
        if password_word and verb != "password":
            text = f"{excerpt(line[: password_word.end()], _LINE_SHOWN)} …"
        elif verb and verb != "password":
            text = excerpt(line, _LINE_SHOWN)
        elif verb or first.text.isalpha():
            text = f"{excerpt(first.text, _VERB_SHOWN)} …"
        else:
            text = "…"

        try:
            if len(line) > LONGEST_LINE:
                raise FaultError(Cause.LINE_TOO_LONG, LONGEST_LINE)
            if not verb:
                cause = Cause.STRAY_HEADER if begins_with_word(line, HEADER) else Cause.UNKNOWN_COMMAND
                raise FaultError(cause, nearest=_verbs_to_suggest(first.text))
            slots = VERBS[verb].slots
            if slots[-1].kind == "message":
                words = _with_whole_message(words, line, slots)
            return Command(number, text, verb, self._read_forgivingly(slots, words))
        except FaultError as error:
            # The usual fault might repeat a word, and so show a password.
            if verb == "password":
                fault = Fault.of(Cause.BAD_PASSWORD)
            elif password_word:
                fault = Fault.of(Cause.PASSWORD_NEEDS_OWN_LINE)
            else:
                fault = error.fault
            return Command(number, text, verb, fault=fault)

    def _read_forgivingly(self, slots: tuple[Slot, ...], words: list[Word]) -> dict[str, Any]:
        """Read the words as they stand, and only if that fails, without a closing full stop."""
        try:
            return self._read_values(slots, words)
        except FaultError:
            if not words or words[-1].is_quoted or not words[-1].text.endswith("."):
                raise
        *earlier, last = words
        bare = last.text.removesuffix(".")
        return self._read_values(slots, [*earlier, Word(bare)] if bare else earlier)

    def _read_values(self, slots: tuple[Slot, ...], words: list[Word]) -> dict[str, Any]:
        parts = _split_at_keywords(words, {slot.after for slot in slots if slot.after})
        readers = {keyword: SlotReader(part, self._vocabularies) for keyword, part in parts.items()}
        values = {}
        for slot in slots:
            reader = readers.get(slot.after)
            # A keyword calls for its slot, even if nothing follows it.
            if reader and (reader.words or slot.after):
                values[slot.key] = reader.read(slot)
            elif not slot.optional:
                raise FaultError(Cause.MISSING_WORD, slot.key)
        for reader in readers.values():
            if reader.words:
                raise FaultError(Cause.EXTRA_WORD, excerpt(reader.words[0], LONGEST_WORD))
        return values


def _with_whole_message(words: list[Word], line: str, slots: tuple[Slot, ...]) -> list[Word]:
    """Return the words of the other slots, one for each, and then the rest of the line as a single word."""
    # A colon after the addressee is natural.
    leading = [Word(word.text.removesuffix(":")) for word in words[: len(slots) - 1]]
    message = text_after(line, len(slots))
    return [*leading, Word(message, is_quoted=True)] if message else leading


def _split_at_keywords(words: list[Word], keywords: set[str]) -> dict[str, list[str]]:
    """Return the words that follow each keyword, and under "" those before any. A keyword counts only once."""
    part: list[str] = []
    parts = {"": part}
    for word in words:
        keyword = "" if word.is_quoted else _KEYWORD_KEYS.get(folded(word.text), "")
        if keyword in keywords and keyword not in parts:
            part = []
            parts[keyword] = part
        else:
            part.append(word.text)
    return parts


def _verbs_to_suggest(typed: str) -> Iterable[str]:
    if usual_mistakes := get_close_matches(typed[:LONGEST_WORD].upper(), SUGGESTED_FOR, n=1, cutoff=MUCH_ALIKE):
        return [SUGGESTED_FOR[usual_mistakes[0]]]
    spellings = (spelling for verb in VERBS.values() for spelling in verb.word.spellings)
    return nearest_spellings(typed, (spelling for spelling in spellings if spelling.isascii() == typed.isascii()))
