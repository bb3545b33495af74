"""Splits a letter into lines and words, undoing what a mail program has done to it."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from voevoda.base.language import Name
from voevoda.realm.rules.orders.words import END, VERBS, folded, keys_by_spelling

LONGEST_LINE = 2000  # characters
LONGEST_WORD = 30  # characters of a word that are compared with others, or repeated in a fault
# The word "password" in either language, even if it is mistyped.
PASSWORD_WORD = re.compile(r"pas+w\w?r?d|парол", re.IGNORECASE)

_VERB_KEYS = keys_by_spelling({key: verb.word for key, verb in VERBS.items()})
_TOKEN = re.compile(
    r'"([^"]*)"|«([^»]*)»|[“„]([^”“]*)[”“]'  # text in any kind of quotes
    r"|(?P<comment>#.*)"
    r"|(?P<bare>\(?\d+\s*,\s*\d+\)?|[^\s,;]+)"  # a cell, with its comma, or else a plain word
)
_LINE_START = 200  # characters, within which a line's first word is looked for
_FIRST_BODY_LINE = 2  # the header is line 1
# Mail programs wrap lines at a width between these.
_NARROWEST_WRAP = 62
_WIDEST_WRAP = 80
# How alike two words must be, as `difflib` measures it.
_SOMEWHAT_ALIKE = 0.6
MUCH_ALIKE = 0.8


class Word(NamedTuple):
    text: str
    is_quoted: bool = False


class Line(NamedTuple):
    """The text of one command, which may have been wrapped over several lines of a letter."""

    number: int  # of its first line
    text: str
    may_be_comment: bool  # it looks like the wrapped end of the comment above


def words_in(line: str) -> list[Word]:
    """Return a line's words, up to any comment. Text in quotes is one word."""
    words = []
    for token in _TOKEN.finditer(unicodedata.normalize("NFKC", line)):
        if token.lastgroup != "comment":
            words.append(Word(token[token.lastindex or 0], is_quoted=token.lastgroup != "bare"))
    return words


def text_after(line: str, count: int) -> str:
    """Return what follows so many words of a line, up to any comment, with its commas and its inner quotes."""
    tokens = list(_TOKEN.finditer(line))
    end = next((token.start() for token in tokens if token.lastgroup == "comment"), len(line))
    rest = [token for token in tokens[count:] if token.lastgroup != "comment"]
    if not rest:
        return ""
    if len(rest) == 1:
        return rest[0][rest[0].lastindex or 0]
    return line[rest[0].start() : end].strip()


def _first_word(line: str) -> str:
    words = words_in(line[:_LINE_START])
    return words[0].text if words else ""


def begins_with_word(line: str, word: Name) -> bool:
    """Return whether a line begins with this word, in either language."""
    return folded(_first_word(line)) in map(folded, word.spellings)


def is_end(line: str) -> bool:
    """Return whether a line is the END of a letter."""
    return begins_with_word(line, END) and len(words_in(line[:_LINE_START])) == 1


def verb_named(word: str) -> str:
    """Return the key of the verb that this word is, or nothing."""
    return _VERB_KEYS.get(folded(word), "")


def verb_of(line: str) -> str:
    """Return the key of the verb that a line begins with, or nothing."""
    return verb_named(_first_word(line))


def _verb_like(word: str, likeness: float) -> str:
    """Return the key of the verb that is most like this word, or nothing if none is so much alike."""
    spelling = folded(word[:LONGEST_WORD])
    if spelling in _VERB_KEYS:
        return _VERB_KEYS[spelling]
    nearest = get_close_matches(spelling, _VERB_KEYS, n=1, cutoff=likeness)
    return _VERB_KEYS[nearest[0]] if nearest else ""


def may_set_password(line: str) -> bool:
    """Return whether a line may be a PASSWORD command, even a mistyped one."""
    return bool(PASSWORD_WORD.search(line)) or _verb_like(_first_word(line), _SOMEWHAT_ALIKE) == "password"


def comment_tails(lines: list[str]) -> set[int]:
    """Return the indices of the lines that look like the wrapped ends of comments.

    Such a line goes on in small letters from a full line of comment. That shows only where commands are in capitals.
    """
    first_words = [next(iter(line.split(maxsplit=1)), "") for line in lines]
    if not any(word.isupper() and (verb_named(word) or begins_with_word(word, END)) for word in first_words):
        return set()
    tails = set()
    for index in range(1, len(lines)):
        above = lines[index - 1]
        word = first_words[index]
        was_wrapped = len(above) + len(word) >= _NARROWEST_WRAP and len(above) <= _WIDEST_WRAP
        if "#" in above and word.islower() and was_wrapped:
            tails.add(index)
    return tails


def command_lines(body: str) -> Iterator[Line]:
    """Yield a letter's commands, up to its END. A line that a mail program has wrapped is put together again."""
    lines = body.split("\n")
    tails = comment_tails(lines)
    pending: Line | None = None
    for index, line in enumerate(lines):
        words = words_in(line[:LONGEST_LINE])
        if len(words) == 1 and begins_with_word(line, END) and index not in tails:
            break
        if pending and words and _goes_on(pending.text, lines[index - 1], words[0].text):
            # One character too many is kept, so that the line is still known to be too long.
            pending = pending._replace(text=f"{pending.text} {line.strip()}"[: LONGEST_LINE + 1])
            continue
        if pending:
            yield pending
        pending = Line(index + _FIRST_BODY_LINE, line.strip(), may_be_comment=index in tails) if words else None
    if pending:
        yield pending


def _goes_on(command: str, line_above: str, first_word: str) -> bool:
    """Return whether a line that begins with this word is the wrapped rest of the command."""
    was_wrapped = len(line_above.rstrip()) + len(first_word) >= _NARROWEST_WRAP and "#" not in line_above
    if not was_wrapped:
        return False
    has_open_quote = command.count('"') % 2 == 1 or command.count("«") > command.count("»")
    if verb_of(command) == "letter" and (has_open_quote or _first_word(command).isupper()):
        # Prose may go on with any word, so there only capitals begin a command. A password is never taken for prose.
        verb = verb_named(first_word)
        return not verb or not (first_word.isupper() or verb == "password")
    if has_open_quote:
        return True
    # A short word, such as a step of a route, is too easily like some verb.
    is_mistyped_verb = len(first_word) > 3 and _verb_like(first_word, MUCH_ALIKE)
    return not (verb_named(first_word) or is_mistyped_verb)
